"""Store weights as small whole numbers, which compress well. `yakugo.numeric` reads them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yakugo.numeric import STEP


def stored(weights: Mapping[str, NDArray[Any]], levels: float = 5) -> dict[str, Any]:
    """With so many levels to a standard deviation."""
    arrays: dict[str, Any] = {}
    for name, weight in weights.items():
        step = arrays[name + STEP] = max(weight.std() / levels, np.abs(weight).max() / 127)
        arrays[name] = np.rint(weight / step).astype(np.int8)
    return arrays
