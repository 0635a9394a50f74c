"""Build a folder of the cache once, even if processes race for it or die halfway, and again if it is damaged."""

import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from yakugo.errors import SetupError
from yakugo.progress import Progress

SEAL_FILE = "seal.json"  # Each file's size, time and checksum.
READ_AT_ONCE = 1 << 20


def is_whole(folder: Path, reads_all: bool = False) -> bool:
    """Whether it is there as it was built. Without `reads_all`, a file that has its size and its time is trusted."""
    try:
        for name, (size, time_ns, checksum) in json.loads((folder / SEAL_FILE).read_bytes()).items():
            status = (folder / name).stat()
            if status.st_size != size:
                return False
            if reads_all or status.st_mtime_ns != time_ns:
                version = object() if reads_all else status.st_mtime_ns
                if _checksum(folder / name, version) != checksum:
                    return False
    except OSError, ValueError, TypeError, AttributeError:
        return False
    return True


def condemn(folder: Path) -> None:
    """It will be built again. Its files may be mapped, and Windows would not let go of those."""
    (folder / SEAL_FILE).unlink(missing_ok=True)


def build_once(folder: Path, build: Callable[[Path], None], progress: Progress) -> None:
    """Have `build` fill a draft folder, which then becomes `folder` in one step.

    The draft of a killed build is handed to the next one, which can reuse its downloads.
    """
    from yakugo_corpus.locks import locked

    draft = folder.with_name(f"{folder.name}.draft")
    lock = folder.with_name(f"{folder.name}.lock")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(lock, lambda: progress("Waiting for another yakugo process that is setting up", None)):
            if not is_whole(folder):
                draft.mkdir(exist_ok=True)
                condemn(draft)
                build(draft)
                _seal(draft)
                if folder.exists():
                    shutil.rmtree(folder)
                draft.rename(folder)
                _drop_outdated(folder)
    except OSError as error:
        raise SetupError(
            f"cannot write to {folder.parent}: {error.strerror or error}. "
            "Make room there, or set YAKUGO_CACHE to another folder."
        ) from error


def _drop_outdated(folder: Path) -> None:
    """Those of its kind but the last before it, which another installed release may still use."""
    seals = folder.parent.glob(f"{folder.name.partition('-')[0]}-*/{SEAL_FILE}")
    with suppress(OSError):
        others = [seal for seal in seals if seal.parent != folder and seal.parent.suffix != ".draft"]
        for seal in sorted(others, key=lambda seal: seal.stat().st_mtime_ns)[:-1]:
            shutil.rmtree(seal.parent)


def _seal(folder: Path) -> None:
    seal = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("r+b") as stream:
            os.fsync(stream.fileno())  # A power cut must not leave a file with the right size and no content.
        status = path.stat()
        seal[path.relative_to(folder).as_posix()] = status.st_size, status.st_mtime_ns, _checksum(path, object())
    (folder / SEAL_FILE).write_bytes(json.dumps(seal).encode())


@lru_cache(128)
def _checksum(path: Path, version: object) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while piece := stream.read(READ_AT_ONCE):
            checksum = zlib.crc32(piece, checksum)
    return checksum
