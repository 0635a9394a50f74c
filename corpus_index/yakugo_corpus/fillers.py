"""Tell what most often stands in the open places of a query: its wildcards, tags, forms and choices."""

import numpy as np

from yakugo_corpus import tokens
from yakugo_corpus.arrays import Array
from yakugo_corpus.matching import Matches
from yakugo_corpus.query import Query, spell
from yakugo_corpus.results import Filler
from yakugo_corpus.segment import Segment

MAX_HITS = 5_000_000  # Each takes about 50 bytes while they are tallied.
SKIPPED = "…"  # Stands for the query's own words between two open places.


class Tally:
    def __init__(self) -> None:
        self._hits = 0
        self._seen: list[tuple[Segment, Matches]] = []

    def add(self, segment: Segment, matches: Matches) -> None:
        self._hits += len(matches.starts)
        self._seen = [*self._seen, (segment, matches)] if self._hits <= MAX_HITS else []

    def commonest(self, size: int) -> tuple[Filler, ...]:
        if not self._seen:
            return ()
        keys = [_keys(*each) for each in self._seen]
        _, firsts, counts = np.unique(np.concatenate(keys), return_index=True, return_counts=True)
        bounds = np.cumsum([0, *map(len, keys)])
        fillers = []
        for at in np.argsort(-counts, kind="stable")[:size]:
            part = int(bounds.searchsorted(firsts[at], "right")) - 1
            segment, (shape, starts) = self._seen[part]
            fillers.append(Filler(_text(segment, shape, int(starts[firsts[at] - bounds[part]])), int(counts[at])))
        return tuple(sorted(fillers, key=lambda filler: (-filler.hits, filler.text)))


def _keys(segment: Segment, matches: Matches) -> Array:
    """A key for each match's words, which is the same in any segment."""
    keys = np.zeros(len(matches.starts), np.uint64)
    for offset in range(len(matches.shape)):
        keys = keys * np.uint64(tokens.PHRASE_FACTOR) + segment.file["keys"][segment.tokens[matches.starts + offset]]
    return keys


def _text(segment: Segment, shape: Query, start: int) -> str:
    offsets = [offset for offset, term in enumerate(shape) if not isinstance(term, str)]
    words: list[str] = []
    for offset in offsets:
        if words and offset - 1 not in offsets:
            words.append(SKIPPED)
        words.append(segment.spelling(int(segment.tokens[start + offset])))
    return spell(tuple(words))
