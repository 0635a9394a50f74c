"""Counts of short, frequent phrases, without their text.

To be shipped, they are a tree, a level for each length: each phrase is a shorter one and a word. To be used, they
are unpacked into the sorted keys of the phrases.
"""

import lzma
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import safetensors.numpy

from yakugo_corpus import arrays, tokens
from yakugo_corpus.arrays import Array, ArrayFile
from yakugo_corpus.query import Query, Term

MAX_WORDS = 4
LEAST_HITS = 3


class PhraseCounts:
    """A `CountSource` for words alone. A phrase with fewer than `LEAST_HITS` counts as having none."""

    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        file = ArrayFile(path)
        self._keys, self._counts = file.view("keys"), file.view("counts")

    def can_answer(self, query: Query) -> bool:
        return self._count(query) is not None

    def counts(self, queries: Sequence[Query]) -> list[int | None]:
        return list(map(self._count, queries))

    def _count(self, query: Query) -> int | None:
        if len(query) > MAX_WORDS:
            return None
        key = 0
        for term in query:
            if (word_key := _word_key(term)) is None:
                return None
            key = (key * tokens.PHRASE_FACTOR + word_key) % 2**64
        at = bisect_left(self._keys, key)
        return self._counts[at] if at < len(self._keys) and self._keys[at] == key else 0


@lru_cache(maxsize=8192, typed=True)
def _word_key(term: Term) -> int | None:
    return tokens.key(term) if isinstance(term, str) and tokens.is_word(term) else None


def count_phrases(vocabulary: Sequence[str], text: Array) -> bytes:
    """The packed counts of a text, which is given as numbers into its vocabulary and ends with `tokens.END`."""
    hits = np.bincount(text, minlength=len(vocabulary)) * np.fromiter(map(tokens.is_word, vocabulary), bool)
    kept = np.argsort(-hits, kind="stable")[: np.count_nonzero(hits >= LEAST_HITS)]
    ranks = np.full(len(vocabulary), -1, np.int32)
    ranks[kept] = range(len(kept))
    words = ranks[text]
    levels = {"counts1": hits[kept]}
    starts = np.flatnonzero(words >= 0)
    shorter = words[starts].astype(np.int64)
    for length in range(2, MAX_WORDS + 1):
        goes_on = words[starts + length - 1] >= 0
        starts = starts[goes_on]
        pairs = shorter[goes_on] * len(kept) + words[starts + length - 1]
        phrases, inverse, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        is_frequent = counts >= LEAST_HITS
        starts, shorter = starts[is_frequent[inverse]], (np.cumsum(is_frequent) - 1)[inverse[is_frequent[inverse]]]
        parents, last_words = np.divmod(phrases[is_frequent], len(kept))
        # Steps are smaller than numbers, and compress better.
        is_sibling = np.diff(parents, prepend=-1) == 0
        levels[f"children{length}"] = np.bincount(parents, minlength=len(levels[f"counts{length - 1}"]))
        levels[f"steps{length}"] = np.where(is_sibling, np.diff(last_words, prepend=0), last_words)
        levels[f"counts{length}"] = counts[is_frequent]
    packed: dict[str, Array] = {
        name: level.astype("<u4").view(np.uint8).reshape(-1, 4).T.copy() for name, level in levels.items()
    }
    packed["words"] = np.frombuffer(tokens.END.join(vocabulary[word] for word in kept.tolist()).encode(), np.uint8)
    return lzma.compress(safetensors.numpy.save(packed))


def unpack(packed: bytes, path: Path) -> list[str]:
    """Write the file that `PhraseCounts` reads. Returns its words, which it keeps only as keys."""
    stored = safetensors.numpy.load(lzma.decompress(packed))
    vocabulary = stored.pop("words").tobytes().decode().split(tokens.END)
    words = np.fromiter(map(tokens.key, vocabulary), np.uint64)
    levels = {name: planes.T.copy().view("<u4").ravel() for name, planes in stored.items()}
    keys = [words]
    for length in range(2, MAX_WORDS + 1):
        children = levels[f"children{length}"]
        walked = np.insert(levels[f"steps{length}"].cumsum(dtype=np.int64), 0, 0)
        last_words = walked[1:] - np.repeat(walked[arrays.bounds(children)[:-1]], children)
        keys.append(np.repeat(keys[-1], children) * np.uint64(tokens.PHRASE_FACTOR) + words[last_words])
    all_keys = np.concatenate(keys)
    order = all_keys.argsort()
    counts = np.concatenate([levels[f"counts{length}"] for length in range(1, MAX_WORDS + 1)])
    arrays.save(path, {"keys": all_keys[order], "counts": counts[order]})
    return vocabulary
