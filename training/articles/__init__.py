"""Tune the model to find the articles that a draft lacks: `python -m training.articles DATA WORK`."""
