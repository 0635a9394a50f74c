"""The learned scorer: a small network over the features. `training/scorer.py` makes its weights."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yakugo import folders
from yakugo.ranking.features import Features

WEIGHTS = {
    True: folders.SHIPPED_DATA / "scorer_with_model.npz",
    False: folders.SHIPPED_DATA / "scorer_without_model.npz",
}


class Scorer:
    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self._weights = weights
        self._columns = {str(name): column for column, name in enumerate(weights["features"])}

    def probabilities(self, rows: Sequence[Features]) -> list[float]:
        """Each form's chance of being the one that the writer wants."""
        features, weights = matrix(rows, self._columns), self._weights
        hidden = np.maximum(features @ weights["hidden"] + weights["bias"], 0)
        scores = hidden @ weights["output"] + features @ weights["direct"]
        odds = np.exp(scores - scores.max())
        return [float(probability) for probability in odds / odds.sum()]


@cache
def shipped_scorer(with_model: bool) -> Scorer:
    with np.load(WEIGHTS[with_model]) as weights:
        return Scorer(dict(weights))


def matrix(rows: Sequence[Features], columns: Mapping[str, int]) -> NDArray[np.float32]:
    """A row for each form. A feature that has no column is left out."""
    table = np.zeros((len(rows), len(columns)), np.float32)
    for cells, row in zip(table, rows, strict=True):
        for name, value in row.items():
            if value and name in columns:
                cells[columns[name]] = value
    return table
