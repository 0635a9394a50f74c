"""What the aligner reads of one language's sentences."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from yakugo.alignment.splitting import sentences_in
from yakugo.alignment.terms import Terms
from yakugo.numeric import Array

Matrix = Any  # A `scipy.sparse.csr_array`.

_ENDINGS = re.compile(r"""(?:([?？]|か[。．])|([!！])|([.。．။]))?(["”」』’])?\Z""")


class Side(NamedTuple):
    """The arrays have a row for each sentence."""

    vocabulary: dict[str, int]
    bags: Matrix  # Whether it has each term.
    lengths: Array  # In characters, without spaces.
    parts: Array  # How many sentences it holds: a line may have several.
    endings: Array  # 0 for no mark, 1 for a question, 2 for an exclamation, 3 for a full stop.
    closes_quote: Array

    @classmethod
    def of(cls, sentences: Sequence[str], terms: Terms) -> Side:
        vocabulary = defaultdict[str, int](count().__next__)
        bags = bags_of(([vocabulary[term] for term in terms(sentence)] for sentence in sentences), vocabulary)
        marks = [match.groups() for each in sentences if (match := _ENDINGS.search(each, max(len(each) - 3, 0)))]
        has_mark = np.array([[False, *map(bool, groups)] for groups in marks]).reshape(-1, 5)
        return cls(
            dict(vocabulary),
            bags,
            lengths_of(sentences),
            np.array([len(sentences_in(sentence)) for sentence in sentences]),
            has_mark[:, :-1].argmax(1),
            has_mark[:, -1],
        )


def lengths_of(sentences: Iterable[str]) -> Array:
    return np.array([len(sentence) - sentence.count(" ") for sentence in sentences], float)


def bags_of(rows: Iterable[Iterable[int]], vocabulary: dict[str, int]) -> Matrix:
    numbers, ends = array("i"), array("i", [0])
    for row in rows:
        numbers.extend(sorted(set(row)))
        ends.append(len(numbers))
    return sparse.csr_array((np.ones(len(numbers), np.float32), numbers, ends), (len(ends) - 1, len(vocabulary)))
