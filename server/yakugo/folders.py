"""Where yakugo keeps things, and what a folder holds."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from yakugo.errors import InputError

SHIPPED_DATA = Path(__file__).parent / "data"
# A file's time moves in steps, so a second change right after the first may not show in it.
SETTLING_NS = 100_000_000
_SKIPPED_FOLDERS = ("node_modules", "site-packages", "venv")


def home() -> Path:
    """The folder for what the user made. Nothing in it can be built again."""
    return _folder("YAKUGO_HOME") or platformdirs.user_data_path("yakugo", appauthor=False)


@contextmanager
def taking_turns(name: str) -> Iterator[None]:
    """With the other processes that write to that part of the home, which is made if it is not there."""
    from filelock import FileLock

    try:
        home().mkdir(parents=True, exist_ok=True)
        with FileLock(home() / f"{name}.lock"):
            yield
    except OSError as error:
        raise InputError(f"{home()}: cannot write ({error.strerror}).") from error


def cache() -> Path:
    """The folder for what can be fetched or built again."""
    return _folder("YAKUGO_CACHE") or platformdirs.user_cache_path("yakugo", appauthor=False)


def version_of(path: Path | str) -> object:
    """Differs from an earlier one if the file or folder may have changed since. None if it is not there."""
    try:
        status = os.stat(path)  # noqa: PTH116 (a corpus count takes only microseconds)
    except OSError:
        return None
    is_settled = abs(time.time_ns() - status.st_mtime_ns) > SETTLING_NS
    return (status.st_mtime_ns, status.st_ino) if is_settled else object()


def files_in(folder: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """The files below a folder, but for hidden ones and installed packages."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _SKIPPED_FOLDERS)
        yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")


def _folder(variable: str) -> Path | None:
    return Path(value).expanduser().absolute() if (value := os.environ.get(variable)) else None
