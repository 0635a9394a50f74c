"""Find many numbers in a large set at once. A binary search would miss the processor's cache at each of its steps."""

import numpy as np

from yakugo.mining.tokens import FACTOR
from yakugo.numeric import Array


class KeyTable:
    """Each key has a place below `missing`, which is the place of all other numbers."""

    def __init__(self, keys: Array) -> None:
        """No key may stand twice."""
        self.missing, bits = len(keys), len(keys).bit_length() + 1
        self._hashes = np.append(np.sort(_hashes(keys)), np.uint64(2**64 - 1))
        self._shift = np.uint64(64 - bits)
        sizes = np.bincount((self._hashes[:-1] >> self._shift).astype(np.intp), minlength=2**bits)
        self._firsts = (np.cumsum(sizes) - sizes).astype(np.int32)

    def places(self, keys: Array) -> Array:
        hashes = _hashes(keys).ravel()
        places = self._firsts.take((hashes >> self._shift).view(np.int64)).astype(np.intp)
        behind = np.flatnonzero(self._hashes.take(places) < hashes)
        while len(behind):
            places[behind] += 1
            behind = behind[self._hashes.take(places[behind]) < hashes[behind]]
        return np.where(self._hashes.take(places) == hashes, places, self.missing).reshape(keys.shape)


def _hashes(keys: Array) -> Array:
    """No two keys share one, since the factor is odd."""
    return keys.astype(np.uint64, copy=False) * np.uint64(FACTOR)
