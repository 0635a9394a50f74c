"""Build a folder of the cache once, even if processes race for it or die halfway."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from yakugo.errors import SetupError
from yakugo.progress import Progress


def build_once(folder: Path, build: Callable[[Path], None], progress: Progress) -> None:
    """Have `build` fill a draft folder, which then becomes `folder` in one step.

    So `folder` is whole if it exists. The lock is the operating system's and ends with its process.
    The draft of a killed build is handed to the next one, which can reuse its downloads.
    """
    draft = folder.with_name(f"{folder.name}.draft")
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress("Waiting for another yakugo process that is setting up", None)
            lock.acquire()
        try:
            if not folder.exists():
                draft.mkdir(exist_ok=True)
                build(draft)
                draft.rename(folder)
        finally:
            lock.release()
    except OSError as error:
        raise SetupError(
            f"cannot write to {folder.parent}: {error.strerror or error}. "
            "Make room there, or set YAKUGO_CACHE to another folder."
        ) from error
