"""Draw example sentences from a query's matches."""

import heapq
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from yakugo_corpus import tokens
from yakugo_corpus.matching import Matches
from yakugo_corpus.results import Example
from yakugo_corpus.segment import Segment

DRAWN_PER_EXAMPLE = 3  # Some repeat a sentence, or are long.
HANDY_CHARACTERS = 200
_SCATTER = np.uint32(2654435761)  # Multiplying by it spreads positions evenly, and alike in every run.


class _Draw(NamedTuple):
    lot: int
    segment: Segment
    start: int
    length: int


class Sample:
    """An even sample of all the matches that it is shown."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._draws: list[_Draw] = []

    def add(self, segment: Segment, matches: Matches) -> None:
        wanted = min(self._size * DRAWN_PER_EXAMPLE, len(matches.starts))
        if wanted:
            lots = matches.starts.astype(np.uint32) * _SCATTER
            drawn = lots.argpartition(wanted - 1)[:wanted]
            self._draws += (_Draw(int(lots[at]), segment, int(matches.starts[at]), len(matches.shape)) for at in drawn)

    def examples(self, document_of: Callable[[int], tuple[str, str] | None]) -> tuple[Example, ...]:
        """`document_of` gives a document's name and corpus, unless it is gone or not yet whole."""
        found: dict[tuple[str, str], Example] = {}
        handy: set[tuple[str, str]] = set()
        for draw in heapq.nsmallest(self._size * DRAWN_PER_EXAMPLE, self._draws, key=lambda draw: draw.lot):
            document, text, before = draw.segment.sentence(draw.start)
            if origin := document_of(document):
                matched = list(tokens.TOKEN.finditer(text))[before : before + draw.length]
                found.setdefault((text, origin[0]), Example(text, *origin, matched[0].start(), matched[-1].end()))
                if len(text) <= HANDY_CHARACTERS:
                    handy.add((text, origin[0]))
            if len(handy) == self._size:
                break
        return tuple(sorted(found.values(), key=lambda example: max(len(example.text), HANDY_CHARACTERS))[: self._size])
