"""Read the weights that `training/quantised.py` stored as whole numbers, each array with its step."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

STEP = " step"


def restored(stored: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    names = (name.removesuffix(STEP) for name in stored if name.endswith(STEP))
    return {name: stored[name] * stored[name + STEP] for name in names}
