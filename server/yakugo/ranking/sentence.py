"""A gap's sentence as a corpus's tokens, and the frames that put a candidate among them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from yakugo.english.articles import indefinite_article
from yakugo.gap import OTHER_GAP, STAND_IN_WORD, Gap
from yakugo_corpus import tokens
from yakugo_corpus.query import Query, Tagged, Term, phrase

_phrase = lru_cache(maxsize=1024)(phrase)


class Frame(NamedTuple):
    """Each side runs outwards from the candidate."""

    left: Query = ()
    right: Query = ()

    def around(self, candidate: str) -> Query:
        left = self.left
        if left[:1] in (("a",), ("an",)):  # The writer typed it not knowing the English.
            left = (indefinite_article(candidate), *left[1:])
        return (*reversed(left), *_phrase(candidate), *self.right)


class Word(NamedTuple):
    token: str  # Empty for code, math and other Japanese, which no corpus can hold.
    tag: str = ""
    is_complement: bool = False  # An adjective that says what the subject is or becomes.
    in_phrase: bool = False  # It belongs to the candidate's noun phrase.

    @property
    def as_tag(self) -> Term:
        return Tagged(self.tag)

    @property
    def is_word(self) -> bool:
        return tokens.is_word(self.token)


class Sentence(NamedTuple):
    """Each side runs outwards from the candidate."""

    left: Sequence[Word]
    right: Sequence[Word]
    is_verb: bool = False  # The candidate is one.

    def cut_at_punctuation(self) -> Sentence:
        left, right = (list(takewhile(lambda word: word.is_word, side)) for side in (self.left, self.right))
        return self._replace(left=left, right=right)

    def frame(
        self, side: Callable[[Sequence[Word]], Query], left: int | None = None, right: int | None = None
    ) -> Frame:
        return Frame(side(self.left[:left]), side(self.right[:right]))


def plain_sentence(gap: Gap) -> Sentence:
    left, right = (
        [Word("" if token in (OTHER_GAP, STAND_IN_WORD) else tokens.fold(token)) for token in tokens.split(side)]
        for side in (gap.left, gap.right)
    )
    return Sentence(left[::-1], right)


def as_words(side: Sequence[Word]) -> Query:
    return tuple(word.token for word in side)
