"""What the small learned networks share: their weights' files, and a few operations on arrays."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
STEP = " step"


def read_arrays(path: Path) -> dict[str, Array]:
    with np.load(path) as stored:
        return dict(stored)


def restored(stored: Mapping[str, Array]) -> dict[str, Array]:
    """The weights that `training/quantised.py` stored as whole numbers, each array with its step."""
    names = (name.removesuffix(STEP) for name in stored if name.endswith(STEP))
    return {name: stored[name] * stored[name + STEP] for name in names}


def softmax(scores: Array, axis: int) -> Array:
    odds = np.exp(scores - scores.max(axis, keepdims=True))
    shares: Array = odds / odds.sum(axis, keepdims=True)
    return shares


def unit(vectors: Array) -> Array:
    """Scaled to length 1. A zero vector stays one."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def log_of_one_plus(values: Array) -> Array:
    """For large arrays. Without AVX-512, `np.log1p` takes four times as long, for a precision that we do not need."""
    logs: Array = np.log(1 + values)
    return logs
