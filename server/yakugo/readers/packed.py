"""Files that may be compressed, and what can go wrong in reading any."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO, Any

from yakugo.errors import InputError

_COMPRESSIONS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# zipfile raises the last for a password, and for a compression that it lacks.
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError)


def unpacked(raw: IO[bytes], name: str) -> IO[bytes]:
    return unpack(raw) if (unpack := _COMPRESSIONS.get(PurePath(name).suffix.lower())) else raw


def unpacked_name(path: PurePath) -> PurePath:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or "it cannot be unpacked, so it is damaged or needs a password"
        raise InputError(f"{name}: {cause}.") from error
