"""Named arrays in one safetensors file, read through a memory map."""

import json
import mmap
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from yakugo_corpus.errors import CorpusError

Array = NDArray[Any]
_TYPES = {"BOOL": "?", "U8": "u1", "U16": "<u2", "U32": "<u4", "U64": "<u8"}
_LENGTH_BYTES = 8


def save(path: Path, arrays: Mapping[str, Array]) -> None:
    """The file is on the disk when this returns."""
    import safetensors.numpy

    with path.open("wb") as stream:
        stream.write(safetensors.numpy.save(dict(arrays)))
        stream.flush()
        os.fsync(stream.fileno())


class ArrayFile:
    """safetensors' own reader would copy each array into memory."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as stream:
                self.bytes = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            base = _LENGTH_BYTES + int.from_bytes(self.bytes[:_LENGTH_BYTES], "little")
            self.offsets: dict[str, int] = {}
            self.arrays: dict[str, Array] = {}
            for name, entry in json.loads(self.bytes[_LENGTH_BYTES:base]).items():
                self.offsets[name] = base + entry["data_offsets"][0]
                self.arrays[name] = np.frombuffer(
                    self.bytes, _TYPES[entry["dtype"]], entry["shape"][0], self.offsets[name]
                )
        except (FileNotFoundError, ValueError, KeyError) as error:
            raise CorpusError(f"{path} is missing or damaged.") from error

    def __getitem__(self, name: str) -> Array:
        return self.arrays[name]

    def view(self, name: str) -> memoryview:
        """For `bisect` and single items, where NumPy is slow."""
        array: Any = self.arrays[name]
        return cast("memoryview", array.data.cast("B").cast(array.dtype.char))


def ranges(starts: Array, ends: Array) -> Array:
    """The numbers of all the half-open ranges, one range after another."""
    lengths = ends.astype(np.int64) - starts
    numbers: Array = np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return numbers


def bounds(lengths: Array | list[int]) -> Array:
    """Where each of some consecutive parts starts, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.uint32)
