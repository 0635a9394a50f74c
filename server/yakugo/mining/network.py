"""The small networks that score links and terms. `training/mining.py` fits them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from yakugo import folders
from yakugo.numeric import Array, read_arrays

WEIGHTS = folders.SHIPPED_DATA / "mining.npz"
ROUNDS = 4

Network = Sequence[Array]  # Each layer's weights, and then its bias.


@cache
def shipped_networks() -> list[Network]:
    """One for each round of linking, and then the one for terms."""
    layers = sorted(read_arrays(WEIGHTS).items())
    return [[own.astype(np.float32) for name, own in layers if name[0] == str(at)] for at in range(ROUNDS + 1)]


def chances(first_product: Array, network: Network) -> Array:
    """From the inputs times the first layer's weights, which it overwrites."""
    values = first_product
    for bias, weights in zip(network[1:-1:2], network[2::2], strict=True):
        values += bias
        values = np.maximum(values, 0, out=values) @ weights
    result: Array = (1 + np.tanh((values[:, 0] + network[-1]) / 2)) / 2
    return result
