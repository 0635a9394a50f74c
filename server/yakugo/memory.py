"""Keeping a long-lived process small and quick."""

import gc
from collections.abc import Callable

OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Recent[K, V](dict[K, V]):
    """Keeps only the entries that were added last."""

    def __init__(self, size: int) -> None:
        self._size = size

    def __setitem__(self, key: K, value: V) -> None:
        super().__setitem__(key, value)
        if len(self) > self._size:
            del self[next(iter(self))]

    def forget(self, is_outdated: Callable[[K, V], bool]) -> None:
        for key in [key for key, value in self.items() if is_outdated(key, value)]:
            del self[key]


def collect_seldom() -> None:
    """For yakugo's own processes. Python would go through all open documents for cycles every few keystrokes."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
