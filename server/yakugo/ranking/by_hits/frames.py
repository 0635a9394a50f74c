"""Build the query that goes around each candidate, from the writer's sentence."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from yakugo.english.articles import indefinite_article
from yakugo.gap import OTHER_GAP, STAND_IN_WORD, Gap
from yakugo_corpus import tokens
from yakugo_corpus.query import Query, Tagged, Term, Wildcard, phrase

if TYPE_CHECKING:
    from yakugo_corpus.tagger import Tagger

CONTENTIVE = ("NN", "VB", "JJ")
ARTICLES = ("a", "an", "the")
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


def tagged_sentence(gap: Gap, filler: str, tagger: Tagger) -> Sentence:
    """`filler` holds the candidate's place while the sentence is parsed."""
    plain = plain_sentence(gap)
    parsed = tagger.parse(f"{gap.left} {filler} {gap.right}".replace(OTHER_GAP, STAND_IN_WORD))
    first, after = len(plain.left), len(parsed) - len(plain.right)
    members = set(parsed[after - 1].noun_phrase or ())
    # "the outcome of the meeting" is one noun phrase.
    for at, token in enumerate(parsed):
        preposition = parsed[token.head]
        if token.relation == "pobj" and preposition.head in members and token.head == max(members) + 1:
            members.update(range(token.head, at + 1))
            break

    def tagged(words: Sequence[Word], places: range) -> list[Word]:
        return [
            Word(word.token, parsed[at].tag, parsed[at].relation == "acomp", at in members)
            for word, at in zip(words, places, strict=True)
        ]

    left, right = tagged(plain.left, range(first - 1, -1, -1)), tagged(plain.right, range(after, len(parsed)))
    return Sentence(left, right, parsed[first].tag.startswith("VB") and not members)


def as_words(side: Sequence[Word]) -> Query:
    return tuple(word.token for word in side)


def fixed_words(sentence: Sentence, left: int, right: int) -> Frame:
    """Where the sentence is tagged, only the candidate's neighbours stay words."""

    def side(words: Sequence[Word]) -> Query:
        return tuple(word.as_tag if distance and word.tag else word.token for distance, word in enumerate(words))

    return sentence.cut_at_punctuation().frame(side, left, right)


def fixed_tags(sentence: Sentence, left: int, right: int) -> Frame:
    return sentence.cut_at_punctuation().frame(lambda words: tuple(word.as_tag for word in words), left, right)


def contentive(sentence: Sentence) -> Frame:
    """Out to the nearest noun, verb or adjective on each side. A side that has none is left out."""

    def side(words: Sequence[Word]) -> Query:
        at = _nearest(words, lambda word: word.tag.startswith(CONTENTIVE))
        return () if at is None else (*(word.as_tag for word in words[:at]), words[at].token)

    return sentence.cut_at_punctuation().frame(side)


def by_rules(sentence: Sentence) -> Frame:
    """A verb with its noun; otherwise the noun phrase or, if that says nothing, the nearest verb."""
    sentence = sentence.cut_at_punctuation()
    if sentence.is_verb:
        # The paper counts "bankrupt" in "go bankrupt" as a noun.
        reach = sentence.frame(lambda words: _out_to(words, lambda w: w.tag.startswith("NN") or w.is_complement))
        return Frame(right=reach.right) if reach.right else reach
    noun_phrase = sentence.frame(lambda words: as_words(list(takewhile(lambda word: word.in_phrase, words))))
    if any(term not in ARTICLES for term in noun_phrase.left + noun_phrase.right):
        return noun_phrase
    reach = sentence.frame(lambda words: _out_to(words, lambda word: word.tag.startswith("VB")))
    return (
        Frame(left=reach.left) if reach.left and not 0 < len(reach.right) < len(reach.left) else Frame((), reach.right)
    )


def _out_to(words: Sequence[Word], is_wanted: Callable[[Word], bool]) -> Query:
    at = _nearest(words, is_wanted)
    return () if at is None else (*[Wildcard()] * at, words[at].token)


def _nearest(words: Sequence[Word], is_wanted: Callable[[Word], bool]) -> int | None:
    return next((at for at, word in enumerate(words) if is_wanted(word)), None)
