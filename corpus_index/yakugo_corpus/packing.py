"""Make a segment out of new sentences and of blocks of older segments."""

import zlib
from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yakugo_corpus import arrays, tokens
from yakugo_corpus.arrays import Array
from yakugo_corpus.segment import BUCKET_SHIFT, DRAFT_SUFFIX, SIGNPOST_SPACING, TOKEN_BYTES, WORDS_SUFFIX, Segment
from yakugo_corpus.tags import UNTAGGED


class Blocks(NamedTuple):
    """The stuff of a segment, before it is sorted."""

    vocabulary: Sequence[str]  # A spelling may stand twice, or have no token.
    tokens: Array
    tags: Array
    lengths: Array  # This and the rest have an item for each block.
    documents: Array
    texts: Sequence[bytes]

    @classmethod
    def of(cls, segment: Segment) -> Blocks:
        file = segment.file
        vocabulary = [spelling.decode() for spelling in _parts(file["spellings"], file["spellings_bounds"])]
        texts = _parts(file["text"], file["text_bounds"])
        lengths = np.diff(file["token_bounds"])
        return cls(vocabulary, segment.tokens, segment.tags_so_far(), lengths, file["documents"], texts)

    def only(self, documents: Array) -> Blocks:
        kept = np.isin(self.documents, documents)
        positions = np.repeat(kept, self.lengths)
        texts = [text for text, is_kept in zip(self.texts, kept, strict=True) if is_kept]
        return Blocks(
            self.vocabulary,
            self.tokens[positions],
            self.tags[positions],
            self.lengths[kept],
            self.documents[kept],
            texts,
        )


class _Numbers(dict[str, int]):
    def __missing__(self, token: str) -> int:
        number = self[token] = len(self)
        return number


class Batch:
    """New sentences, tokenised and compressed as they come."""

    def __init__(self) -> None:
        self._numbers = _Numbers()
        self._tokens = array("I")
        self._lengths: list[int] = []
        self._documents: list[int] = []
        self._texts: list[bytes] = []

    def __len__(self) -> int:
        return len(self._tokens)

    @property
    def spellings(self) -> int:
        return len(self._numbers)

    def add_block(self, document: int, text: str) -> None:
        """`text` is clean sentences, each with a line end."""
        found = tokens.TOKEN.findall(text)
        self._tokens.extend(map(self._numbers.__getitem__, found))
        self._lengths.append(len(found))
        self._documents.append(document)
        self._texts.append(zlib.compress(text.encode()))

    def blocks(self) -> Blocks:
        return Blocks(
            list(map(tokens.fold, self._numbers)),
            np.asarray(self._tokens),
            np.full(len(self), UNTAGGED, np.uint8),
            np.array(self._lengths, np.uint32),
            np.array(self._documents, np.uint64),
            self._texts,
        )


def pack(parts: Sequence[Blocks], stem: Path) -> None:
    """Write a segment's words, and as a draft the tags that its parts already have."""
    keys, vocabulary, words = _merged(parts)
    counts = np.bincount(words, minlength=len(keys)).astype(np.uint32)
    byte_order = np.arange(len(keys), dtype=np.uint32).byteswap().argsort()
    firsts = np.empty_like(counts)
    firsts[byte_order] = arrays.bounds(counts[byte_order])[:-1]
    suffixes = _sorted_suffixes(words)
    next_two = words.take(suffixes[::SIGNPOST_SPACING, None] + np.arange(1, 3), mode="clip")
    arrays.save(
        stem.with_suffix(WORDS_SUFFIX),
        {
            "tokens": words,
            "suffixes": suffixes,
            "signposts": next_two.view(">u8").ravel().astype(np.uint64),
            "keys": keys,
            "buckets": (keys >> BUCKET_SHIFT).searchsorted(np.arange(2 ** (64 - BUCKET_SHIFT) + 1)).astype(np.uint32),
            "firsts": firsts,
            "counts": counts,
            "is_word": np.fromiter(map(tokens.is_word, vocabulary), bool),
            **_joined("spellings", [spelling.encode() for spelling in vocabulary]),
            **_joined("text", [text for part in parts for text in part.texts]),
            "token_bounds": arrays.bounds(np.concatenate([part.lengths for part in parts])),
            "documents": np.concatenate([part.documents for part in parts]),
        },
    )
    if any(part.tags.any() for part in parts):
        stem.with_suffix(DRAFT_SUFFIX).write_bytes(np.concatenate([part.tags for part in parts]).data)


def _merged(parts: Iterable[Blocks]) -> tuple[Array, list[str], Array]:
    """One vocabulary in the order of its keys, of only the tokens in use, and all the tokens by it."""
    numbers = _Numbers()
    renumbered = []
    for part in parts:
        used = np.flatnonzero(np.bincount(part.tokens))
        table = np.zeros(len(part.vocabulary), np.uint32)
        table[used] = [numbers[part.vocabulary[word]] for word in used.tolist()]
        renumbered.append(table[part.tokens])
    spellings = list(numbers)
    keys = np.fromiter(map(tokens.key, spellings), np.uint64)
    order = keys.argsort()
    ranks = order.argsort().astype(np.uint32)
    return keys[order], [spellings[at] for at in order.tolist()], ranks[np.concatenate(renumbered)]


def _sorted_suffixes(words: Array) -> Array:
    from pydivsufsort import divsufsort

    offsets = divsufsort(words.view(np.uint8))
    suffixes: Array = offsets[offsets.astype(np.uint8) % TOKEN_BYTES == 0].astype(np.uint32) // TOKEN_BYTES
    return suffixes


def _joined(name: str, parts: Sequence[bytes]) -> dict[str, Array]:
    return {name: np.frombuffer(b"".join(parts), np.uint8), f"{name}_bounds": arrays.bounds(list(map(len, parts)))}


def _parts(joined: Array, bounds: Array) -> list[bytes]:
    data, offsets = joined.tobytes(), bounds.tolist()
    return [data[start:end] for start, end in pairwise(offsets)]
