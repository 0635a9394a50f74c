"""The learned scorer: a small network over the features. `training/scorer.py` makes its weights.

It scores each form alone, and then again beside the other forms of its word and beside all its rivals.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yakugo import folders
from yakugo.numeric import Array, read_arrays, softmax
from yakugo.ranking.candidate import Features

WEIGHTS = {
    True: folders.SHIPPED_DATA / "scorer_with_model.npz",
    False: folders.SHIPPED_DATA / "scorer_without_model.npz",
}
TINY = 1e-12


class Scorer:
    """The mean of several networks, whose weights lie along the first axis."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.columns = {str(name): column for column, name in enumerate(weights["features"])}
        self._weights = {name: array.astype(np.float32) for name, array in weights.items() if name != "features"}

    def probabilities(self, features: Array, lemmas: Sequence[str]) -> list[float]:
        """Each form's chance of being the one that the writer wants. `features` is a `matrix` of our `columns`."""
        weights = self._weights
        own = np.maximum(features @ weights["own"] + weights["own_bias"], 0)
        first = own @ weights["first"] + features @ weights["direct"]
        shares = softmax(first, 1).swapaxes(1, 2)
        in_word = same_word(lemmas) * shares + TINY
        word_shares = in_word.sum(axis=2, keepdims=True)
        word = (in_word / word_shares) @ own
        beside = own @ weights["self"] + word @ weights["word"] + (shares @ own) @ weights["rivals"]
        beside += np.log(word_shares) * weights["word_share"] + weights["beside_bias"]
        scores = first + np.maximum(beside, 0) @ weights["second"]
        return [float(probability) for probability in softmax(scores, 1).mean(axis=0)[:, 0]]


@cache
def load_scorer(path: Path) -> Scorer:
    return Scorer(read_arrays(path))


def shipped_scorer(with_model: bool) -> Scorer:
    return load_scorer(WEIGHTS[with_model])


def matrix(rows: Sequence[Features], columns: Mapping[str, int]) -> NDArray[np.float32]:
    """A row for each form. A feature that has no column is left out."""
    table = np.zeros((len(rows), len(columns) + 1), np.float32)
    for cells, row in zip(table, rows, strict=True):
        cells[[columns.get(name, -1) for name in row]] = list(row.values())
    return table[:, :-1]


def same_word(lemmas: Sequence[str]) -> NDArray[np.bool]:
    words = np.array(lemmas)
    same: NDArray[np.bool] = words[:, None] == words
    return same
