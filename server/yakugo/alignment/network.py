"""The small network that scores a bead by its features. `training/alignment.py` fits it."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from yakugo import folders
from yakugo.alignment.features import PAIRS
from yakugo.numeric import Array, read_arrays

WEIGHTS = folders.SHIPPED_DATA / "alignment.npz"
# A section that is left out costs less than its sentences one by one.
OMISSIONS = tuple(shape for size in (1, 2, 3, 6) for shape in ((size, 0), (0, size)))
SHAPES = PAIRS + OMISSIONS

Weights = Mapping[str, Array]


@cache
def shipped_weights() -> Weights:
    return read_arrays(WEIGHTS)


def hidden_layer(features: Array, weights: Weights) -> Array:
    """From [shape, feature, bead] to [shape, unit, bead]."""
    hidden: Array = weights["in"] @ features
    hidden += weights["in bias"][:, :, None]
    return np.maximum(hidden, 0, out=hidden)


def bead_scores(features: Array, hidden: Array, weights: Weights) -> Array:
    """[shape, bead], for all `SHAPES`."""
    scores = np.repeat(weights["bias"][:, None], features.shape[-1], 1)
    scores[: len(PAIRS)] += weights["out"] @ hidden + weights["direct"] @ features
    return scores
