"""Take turns with other processes. The lock is the operating system's, and ends with its process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def locked(path: Path, on_busy: Callable[[], None]) -> Iterator[None]:
    """`on_busy` is called before waiting for another process, and may raise."""
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_busy()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
