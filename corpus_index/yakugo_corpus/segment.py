"""Read one immutable part of a corpus.

A position counts tokens from the segment's start, and a word is a token's number in the segment's vocabulary.
Word 0 ends each sentence. The text is kept in compressed blocks of whole sentences, each from one document.
"""

import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from yakugo_corpus import tokens
from yakugo_corpus.arrays import Array, ArrayFile
from yakugo_corpus.errors import CorpusError

WORDS_SUFFIX = ".words"
TAGS_SUFFIX = ".tags"
DRAFT_SUFFIX = ".draft"  # The tags so far, a byte for each position.
TOKEN_BYTES = 4
# Python's own `bisect` is quick without a key function. So two small tables bring it near first: where the
# keys with the same top bits start, and the second and third word of every so many suffixes.
BUCKET_SHIFT = 52
SIGNPOST_SPACING = 16
SIGNPOST_BYTES = 8


class Segment:
    def __init__(self, stem: Path, is_tagged: bool) -> None:
        self.stem = stem
        self.file = file = ArrayFile(stem.with_suffix(WORDS_SUFFIX))
        self.tags_file = ArrayFile(stem.with_suffix(TAGS_SUFFIX)) if is_tagged else None
        self.tokens = file["tokens"]
        self._keys, self._suffixes = file.view("keys"), file.view("suffixes")
        self._firsts, self._counts = file.view("firsts"), file.view("counts")
        self._buckets, self._signposts = file.view("buckets"), file.view("signposts")

    def __len__(self) -> int:
        return len(self.tokens)

    def words(self, keys: Iterable[int]) -> list[int]:
        """The words with these keys. Empty if the segment lacks one."""
        known, buckets, words = self._keys, self._buckets, []
        for key in keys:
            end = buckets[(key >> BUCKET_SHIFT) + 1]
            word = bisect_left(known, key, buckets[key >> BUCKET_SHIFT], end)
            if word == end or known[word] != key:
                return []
            words.append(word)
        return words

    def spelling(self, word: int) -> str:
        return self._part("spellings", word).decode()

    def suffix_range(self, words: Sequence[int]) -> tuple[int, int]:
        """The part of the suffix array that holds the positions at which these words follow each other."""
        if not words:
            return 0, 0
        low = self._firsts[words[0]]
        high = low + self._counts[words[0]]
        if len(words) == 1:
            return low, high
        # Suffixes are in the order of their bytes, so a slice of the map is the sort key.
        wanted = struct.pack(f"<{len(words) - 1}I", *words[1:])
        data, start = self.file.bytes, self.file.offsets["tokens"] + TOKEN_BYTES
        end = start + len(wanted)

        def following(position: int) -> bytes:
            return data[start + TOKEN_BYTES * position : end + TOKEN_BYTES * position]

        least = int.from_bytes(wanted[:SIGNPOST_BYTES].ljust(SIGNPOST_BYTES, b"\0"))
        most = least | 0xFFFFFFFF if len(words) == 2 else least
        end_post = -(-high // SIGNPOST_SPACING)
        first_post = bisect_left(self._signposts, least, -(-low // SIGNPOST_SPACING), end_post)
        end_post = bisect_right(self._signposts, most, first_post, end_post)
        low, high = max(low, (first_post - 1) * SIGNPOST_SPACING + 1), min(high, end_post * SIGNPOST_SPACING)
        # Where the signposts hold all the words, all between the first and the last of them match.
        is_sure = len(wanted) <= SIGNPOST_BYTES and first_post < end_post
        low = bisect_left(
            self._suffixes, wanted, low, first_post * SIGNPOST_SPACING if is_sure else high, key=following
        )
        if low == high or following(self._suffixes[low]) != wanted:
            return 0, 0
        last_known = (end_post - 1) * SIGNPOST_SPACING if is_sure else low
        return low, bisect_right(self._suffixes, wanted, last_known + 1, high, key=following)

    def block_text(self, block: int) -> str:
        """Its sentences, each with a line end."""
        try:
            return zlib.decompress(self._part("text", block)).decode()
        except zlib.error as error:
            raise CorpusError(f"{self.stem.with_suffix(WORDS_SUFFIX)} is missing or damaged.") from error

    def sentence(self, position: int) -> tuple[int, str, int]:
        """The document and the text of the sentence at a position, and how many of its tokens come before."""
        starts = self.file["token_bounds"]
        block = int(np.searchsorted(starts, np.uint32(position), "right")) - 1
        ends = [-1, *np.flatnonzero(self.tokens[starts[block] : position] == 0).tolist()]
        text = self.block_text(block).split(tokens.END)[len(ends) - 1]
        return int(self.file["documents"][block]), text, position - int(starts[block]) - ends[-1] - 1

    def tags_so_far(self) -> Array:
        if self.tags_file:
            return self.tags_file["tags"]
        draft = self.stem.with_suffix(DRAFT_SUFFIX)
        known = draft.read_bytes()[: len(self)] if draft.exists() else b""
        return np.frombuffer(bytearray(known.ljust(len(self), b"\0")), np.uint8)

    def _part(self, name: str, number: int) -> bytes:
        start, end = self.file[f"{name}_bounds"][number : number + 2].tolist()
        return self.file[name][start:end].tobytes()
