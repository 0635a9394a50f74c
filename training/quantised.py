"""Store weights as small whole numbers, which compress well. `yakugo.ranking.weights` reads them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def stored(weights: Mapping[str, NDArray[Any]], levels: float = 5) -> dict[str, Any]:
    """With so many levels to a standard deviation."""
    arrays: dict[str, Any] = {}
    for name, weight in weights.items():
        step = arrays[f"{name} step"] = max(weight.std() / levels, np.abs(weight).max() / 127)
        arrays[name] = np.rint(weight / step).astype(np.int8)
    return arrays
