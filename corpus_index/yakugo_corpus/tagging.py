"""Give a segment its tags and lemmas. The tags go into a draft as they come, so a stopped run goes on from there."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from yakugo_corpus import arrays, tokens
from yakugo_corpus.arrays import Array
from yakugo_corpus.segment import DRAFT_SUFFIX, TAGS_SUFFIX, Segment
from yakugo_corpus.tags import INFLECTED, NO_TAG, TAG_CODES, TAGS, UNTAGGED

if TYPE_CHECKING:
    from yakugo_corpus.tagger import Tagger

BLOCKS_AT_ONCE = 32


def tag_segment(segment: Segment, tagger: Tagger) -> Iterator[int]:
    """Yield the position reached, now and then. At the end, the segment's tags file is whole."""
    tags, bounds = segment.tags_so_far(), segment.file["token_bounds"]
    waiting = np.flatnonzero(np.minimum.reduceat(tags, bounds[:-1]) == UNTAGGED)
    path = segment.stem.with_suffix(DRAFT_SUFFIX)
    path.touch()
    with path.open("r+b", buffering=0) as draft:
        for first in range(0, len(waiting), BLOCKS_AT_ONCE):
            blocks = waiting[first : first + BLOCKS_AT_ONCE]
            start, end = int(bounds[blocks[0]]), int(bounds[blocks[-1] + 1])
            yield start
            sentences = "".join(map(segment.block_text, blocks.tolist())).split(tokens.END)[:-1]
            positions = arrays.ranges(bounds[blocks], bounds[blocks + 1])
            is_end = segment.tokens[positions] == 0
            tags[positions[~is_end]] = tagger.tag_codes(sentences)
            tags[positions[is_end]] = NO_TAG
            draft.seek(start)
            draft.write(tags[start:end].data)
    arrays.save(segment.stem.with_suffix(TAGS_SUFFIX), {"tags": tags, **_lemmas(segment, tags, tagger)})
    yield len(segment)


def _lemmas(segment: Segment, tags: Array, tagger: Tagger) -> dict[str, Array]:
    """The forms that are not their own lemma, in the order of their lemmas' keys."""
    is_inflected = np.isin(TAGS, INFLECTED)[tags]
    forms = np.unique(segment.tokens[is_inflected] * np.uint32(TAG_CODES) + tags[is_inflected])
    words = [segment.spelling(word) for word in (forms // TAG_CODES).tolist()]
    lemmas = tagger.lemmas(words, [TAGS[code] for code in (forms % TAG_CODES).tolist()])
    differs = np.fromiter(map(str.__ne__, words, lemmas, strict=True), bool)
    keys = np.fromiter(map(tokens.key, lemmas), np.uint64)[differs]
    order = keys.argsort()
    return {"lemma_keys": keys[order], "forms": forms[differs][order]}
