"""Measurements of the installed product. See docs/figures.md."""
