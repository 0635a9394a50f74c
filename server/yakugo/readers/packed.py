"""Files that may be compressed, and what can go wrong in reading any."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO, Any

from yakugo.errors import InputError

MAX_EXPANSION, FREE_BYTES = 200, 5_000_000  # Text shrinks up to ten times, and XML up to fifty.
READ_AT_ONCE = 1 << 20
PACKED_AT_ONCE = FREE_BYTES // MAX_EXPANSION  # What is read ahead counts as used, and would put a refusal off.
_COMPRESSIONS: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# zipfile raises the last two for a password or a compression that it lacks, and for a damaged name.
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError, UnicodeDecodeError)


class _Rationed(io.RawIOBase):
    """Reads a stream in small pieces, and tells `on_read` after each."""

    def __init__(self, stream: IO[bytes], at_once: int, on_read: Callable[[], None] = lambda: None) -> None:
        self._stream, self._at_once, self._on_read = stream, at_once, on_read

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), self._at_once))
        self._on_read()
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


def unpacked(raw: IO[bytes], name: str) -> IO[bytes]:
    if not (unpack := _COMPRESSIONS.get(PurePath(name).suffix.lower())):
        return raw
    stream = unpack(_Rationed(raw, PACKED_AT_ONCE))
    checked = _Rationed(stream, READ_AT_ONCE, lambda: _check(stream.tell(), raw.tell(), name))
    return io.BufferedReader(checked, READ_AT_ONCE)


def check_members(members: Sequence[zipfile.ZipInfo], name: str) -> None:
    """zipfile reads no more of a member than it declares."""
    if any(each.header_offset < 0 for each in members):
        raise zipfile.BadZipFile
    _check(sum(each.file_size for each in members), sum(each.compress_size for each in members), name)


def _check(size: int, packed_size: int, name: str) -> None:
    if size > max(FREE_BYTES, MAX_EXPANSION * packed_size):
        raise InputError(f"{name}: it unpacks to over {MAX_EXPANSION} times its size, which is the limit.")


def unpacked_name(path: PurePath) -> PurePath:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or "it cannot be unpacked, so it is damaged or needs a password"
        raise InputError(f"{name}: {cause}.") from error
