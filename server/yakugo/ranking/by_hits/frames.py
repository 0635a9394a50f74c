"""Build each method's frame from the writer's sentence."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from yakugo.gap import OTHER_GAP, STAND_IN_WORD, Gap
from yakugo.ranking.sentence import Frame, Sentence, Word, as_words, plain_sentence
from yakugo_corpus.query import Query, Wildcard

if TYPE_CHECKING:
    from yakugo_corpus.tagger import Tagger

CONTENTIVE = ("NN", "VB", "JJ")
ARTICLES = ("a", "an", "the")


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
