"""How yakugo's own processes set Python's search for cycles. A program that imports yakugo keeps its own."""

import gc

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """By default, it would go through all open documents every few keystrokes, and through a large result likewise."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
