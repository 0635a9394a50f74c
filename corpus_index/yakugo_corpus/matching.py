"""Find where a query matches in one segment.

The query's rarest words give the positions to try, from the suffix array. Each other term then thins them out.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from yakugo_corpus import arrays, tokens
from yakugo_corpus.arrays import Array
from yakugo_corpus.query import OneOf, Query, Tagged, Wildcard, shapes
from yakugo_corpus.segment import Segment
from yakugo_corpus.tags import TAG_CODES, TAGS


class Matches(NamedTuple):
    shape: Query  # The query with a term for each token.
    starts: Array


class _Condition(NamedTuple):
    offset: int  # In the shape.
    size: int  # At most so many positions meet it.
    positions: Callable[[], Array]
    holds: Callable[[Array], Array]


def matches(segment: Segment, query: Query) -> Iterator[Matches]:
    """Each place where a match starts comes once, with its shortest match."""
    all_shapes = shapes(query)
    is_taken = np.zeros(len(segment), bool) if len(all_shapes) > 1 else None
    for shape in all_shapes:
        starts = _starts(segment, shape, is_taken)
        if len(starts):
            yield Matches(shape, starts)
            if is_taken is not None:
                is_taken[starts] = True


def _starts(segment: Segment, shape: Query, is_taken: Array | None) -> Array:
    anchor, *others = sorted(_conditions(segment, shape), key=lambda condition: condition.size)
    starts: Array = anchor.positions().astype(np.int32) - anchor.offset
    starts = starts[(starts >= 0) & (starts <= len(segment) - len(shape))]
    if is_taken is not None:
        starts = starts[~is_taken[starts]]
    for condition in others:
        if len(starts):
            starts = starts[condition.holds(starts + condition.offset)]
    return starts


def _conditions(segment: Segment, shape: Query) -> Iterator[_Condition]:
    for is_phrase, group in groupby(enumerate(shape), key=lambda item: isinstance(item[1], str | OneOf)):
        terms = list(group)
        if is_phrase:
            yield _phrase(segment, terms[0][0], segment.words(tokens.key(str(term)) for _, term in terms))
        for offset, term in terms:
            if isinstance(term, Wildcard):
                yield _class(offset, len(segment) + 1, segment.file["is_word"], segment.tokens)
            elif isinstance(term, Tagged):
                yield _tagged(segment, offset, term)


def _phrase(segment: Segment, offset: int, words: Sequence[int]) -> _Condition:
    low, high = segment.suffix_range(words)

    def holds(positions: Array) -> Array:
        found: Array = np.logical_and.reduce([segment.tokens[at:].take(positions) == w for at, w in enumerate(words)])
        return found

    return _Condition(offset, high - low, lambda: segment.file["suffixes"][low:high], holds)


def _class(offset: int, size: int, is_member: Array, values: Array) -> _Condition:
    return _Condition(
        offset, size, lambda: np.flatnonzero(is_member[values]), lambda positions: is_member[values.take(positions)]
    )


def _tagged(segment: Segment, offset: int, term: Tagged) -> _Condition:
    assert segment.tags_file
    file, has_prefix = segment.tags_file, _tags_with(term.prefix)
    any_word = _class(offset, len(segment), has_prefix, file["tags"])
    if not term.lemma:
        return any_word
    key = np.uint64(tokens.key(term.lemma))
    inflected = file["forms"][file["lemma_keys"].searchsorted(key) : file["lemma_keys"].searchsorted(key, "right")]
    inflected = inflected[has_prefix[inflected % TAG_CODES]]
    (own,) = segment.words([int(key)]) or [0]
    words = np.setdiff1d([own, *(inflected // TAG_CODES).tolist()], [0])
    firsts, counts = segment.file["firsts"][words], segment.file["counts"][words]

    def holds(positions: Array) -> Array:
        found, tags = segment.tokens.take(positions), file["tags"].take(positions)
        is_form: Array = ((found == own) & has_prefix[tags]) | np.isin(found * TAG_CODES + tags, inflected)
        return is_form

    def positions() -> Array:
        spelled = segment.file["suffixes"][arrays.ranges(firsts, firsts + counts)]
        kept: Array = spelled[holds(spelled)]
        return kept

    return _Condition(offset, int(counts.sum()), positions, holds)


@cache
def _tags_with(prefix: str) -> Array:
    return np.array([tag.startswith(prefix) for tag in TAGS])
