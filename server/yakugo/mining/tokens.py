"""The content words of many sentences, as arrays."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from yakugo.numeric import Array

FACTOR = 0x9E3779B97F4A7C15  # Folds a row of numbers into one key.
MAX_TOKENS = 100  # Of a longer sentence, the rest is not read.


class Token(NamedTuple):
    word: str  # What all its forms and spellings share.
    root: str  # What its kin share.
    before: str  # Its neighbours, which may be function words.
    after: str
    surface: str
    form: str  # As a glossary would list it.
    sound: str  # In Latin letters.
    gap: str  # What stands between it and the last token, if a term can go on over that. Otherwise `APART`.
    # Small numbers: its part of speech, its spelling, and what kind of word stands before it and after it.
    kind: int
    spelling: int
    before_kind: int
    after_kind: int


APART = "\n"
TEXT_FIELDS = Token._fields[: Token._fields.index("kind")]
KIND_FIELDS = Token._fields[len(TEXT_FIELDS) :]
KINDS = 24  # No field has more.


class Tokens:
    """Each field is an array with an item for each token. A text is its number in `texts`."""

    def __init__(self, sentences: Iterable[list[Token]]) -> None:
        numbers = defaultdict[str, int](count().__next__)
        texts, kinds, ends = array("i"), array("b"), array("i", [0])
        self.apart = numbers[APART]
        for sentence in sentences:
            for token in sentence[:MAX_TOKENS]:
                texts.extend(map(numbers.__getitem__, token[: len(TEXT_FIELDS)]))  # type: ignore[arg-type]
                kinds.extend(token[len(TEXT_FIELDS) :])  # type: ignore[arg-type]
            ends.append(len(kinds) // len(KIND_FIELDS))
        self.texts = list(numbers)
        self.starts, self.sizes = np.array(ends)[:-1], np.diff(ends)
        self.kinds: Array = np.frombuffer(kinds, np.int8).reshape(-1, len(KIND_FIELDS))
        columns = np.frombuffer(texts, np.int32).reshape(-1, len(TEXT_FIELDS)).T.copy()
        self.word, self.root, self.before, self.after, self.surface, self.form, self.sound, self.gap = columns
        self.kind = self.kinds[:, 0]
