"""Pair the sentences of a text with those of its English translation."""
