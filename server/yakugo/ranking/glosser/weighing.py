"""A path through the lattice, and how it is weighed: by the rules that made it, and by the phrase counts.

Each rule leaves marks on a path. `training/glosser.py` fits a weight for each mark; an unknown mark weighs nothing.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from yakugo.english.words import FUNCTION_WORDS
from yakugo.ranking.usage import WORDS_PER_THE
from yakugo_corpus.source import CountSource

WIDTH = 24  # So many paths are kept for each part of a span,
PAIRS = 60  # and so many pairs of paths are tried where two parts join.
REMEMBERED_PHRASES = 2**15

COMMON_NOUNS = ("singular", "plural", "mass")
NOUNS = (*COMMON_NOUNS, "name")

Mark = tuple[str, float]


class Head(NamedTuple):
    """The word that a path is about."""

    kind: str  # Such as "singular", "plural", "mass", "name", "pronoun", "adjective", "verb", or a quantity's kind.
    lemma: str = ""
    is_determined: bool = False  # It takes no further article.
    at: int = 0  # A verb's place among the words.
    japanese: str = ""  # If the dictionary has it.
    is_person: bool = False
    has_object: bool = False


class Gloss(NamedTuple):
    words: tuple[str, ...]
    head: Head
    lemmas: tuple[str, ...]  # What it says, without articles, number and tense.
    marks: tuple[Mark, ...]
    weight: float  # That of its marks.
    score: float  # That, and its fluency.
    doubt: str

    @property
    def text(self) -> str:
        return " ".join(self.words)


class Weigher:
    def __init__(self, weights: Mapping[str, float], counts: CountSource) -> None:
        self._weights = weights
        self.hits = lru_cache(REMEMBERED_PHRASES)(lambda *words: counts.counts([tuple(map(str.lower, words))])[0] or 0)
        self._size = WORDS_PER_THE * self.hits("the")
        self._step = lru_cache(REMEMBERED_PHRASES)(lambda *words: self.weigh(self._step_marks(*words)))

    def word(self, text: str, head: Head, *marks: str | Mark, doubt: str = "") -> Gloss:
        """The words of one gloss go together as a matter of course, so that earns it nothing."""
        given = [(name, -value) for name, value in self.fluency_marks(text.split())]
        return self.join([text], head, *marks, *given, doubt=doubt)._replace(lemmas=(head.lemma or text,))

    def join(self, pieces: Iterable[Gloss | str], head: Head, *marks: str | Mark, doubt: str = "") -> Gloss:
        own = all_marks = tuple((mark, 1.0) if isinstance(mark, str) else mark for mark in marks)
        words: tuple[str, ...] = ()
        lemmas: tuple[str, ...] = ()
        weight = self.weigh(own)
        for piece in pieces:
            if isinstance(piece, str):
                words += tuple(piece.split())
            else:
                words += piece.words
                lemmas += piece.lemmas
                all_marks += piece.marks
                weight += piece.weight
                doubt = doubt or piece.doubt
        return Gloss(words, head, lemmas, all_marks, weight, weight + self.fluency(words), doubt)

    def respell(self, gloss: Gloss, words: Sequence[str], head: Head, *marks: str | Mark) -> Gloss:
        return self.join([gloss._replace(words=tuple(words))], head, *marks)

    def weigh(self, marks: Iterable[Mark]) -> float:
        return sum([self._weights.get(name, 0) * value for name, value in marks])

    def fluency(self, words: Sequence[str]) -> float:
        return sum(map(self._step, ("", *words), words, words[1:], strict=False))

    def fluency_marks(self, words: Sequence[str]) -> list[Mark]:
        """The marks that `fluency` weighs."""
        return [mark for step in map(self._step_marks, ("", *words), words, words[1:], strict=False) for mark in step]

    def _step_marks(self, first: str, second: str, third: str) -> Iterator[Mark]:
        """How much more often a word follows the one and the two before it than chance would have it."""
        hits = self.hits
        kinds = " ".join("closed" if word.lower() in FUNCTION_WORDS else "open" for word in (second, third))
        pairs = hits(second, third)
        yield f"pair {kinds}", _surprise(pairs, hits(second) * hits(third) / self._size)
        yield f"pair hits {kinds}", math.log1p(pairs) / 3
        if pairs and first and (earlier := hits(first, second)):
            triples = hits(first, second, third)
            yield "triple", _surprise(triples, earlier * pairs / hits(second))
            yield "triple seen", triples > 0


def best(glosses: Iterable[Gloss], width: int = WIDTH) -> list[Gloss]:
    distinct: dict[object, Gloss] = {}
    for gloss in sorted(glosses, key=attrgetter("score"), reverse=True):
        distinct.setdefault((gloss.words, gloss.head.kind, gloss.head.is_determined), gloss)
        if len(distinct) == width:
            break
    return list(distinct.values())


def likely_pairs(firsts: Sequence[Gloss], seconds: Sequence[Gloss], most: int = PAIRS) -> list[tuple[Gloss, Gloss]]:
    return heapq.nlargest(most, product(firsts, seconds), key=lambda pair: pair[0].score + pair[1].score)


def _surprise(found: int, expected: float) -> float:
    """The counts lack what was seen only once or twice."""
    return math.log((max(found, min(expected, 1)) + 0.5) / (expected + 0.5))
