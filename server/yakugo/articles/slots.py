"""The places where an article stands or could stand: one before each word, and one before its opening quote."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from yakugo.english.articles import indefinite_article
from yakugo.english.sentences import sentence_ends
from yakugo.gap import OTHER_GAP

KINDS = ("", "a", "the")
MAX_TOKENS = 126  # Of a stretch that the model reads at once.
MAX_WORD_TOKENS = 12

_OPENERS = '"“‘(\\['
_WORD_START = rf"(?=[{_OPENERS}]{{0,2}}[\w$£€¥{OTHER_GAP}])"
_SLOT = re.compile(
    rf"""
    (?: (?<![^\s—]) | (?<=(?<![^\s—])[{_OPENERS}]) ) {_WORD_START}
    (?: (?P<article>an?|An?|[Tt]he) \s+ {_WORD_START} )?
    """,
    re.VERBOSE,
)
_OPENING = re.compile(rf"\s*[{_OPENERS}]*")
_QUOTING = re.compile(r"""[,:] ["“‘]\Z""")


class Slot(NamedTuple):
    start: int  # Of its article or, with none, of its word.
    word_start: int
    space: str  # Empty where no space goes before it.
    article: str  # As typed.
    word: str  # With all that follows it up to the next slot, such as punctuation.
    opens_sentence: bool
    sound: str  # The word or, if that is an opening quote, the one after it.

    @property
    def kind(self) -> str:
        return "a" if self.article.lower() == "an" else self.article.lower()

    def with_kind(self, kind: str, is_common: bool = True) -> Slot:
        """A sentence's capital moves, but a word that is not `is_common` keeps its own."""
        word, article = self.word, indefinite_article(self.sound) if kind == "a" else kind
        has_capital = self.article[:1].isupper() if self.article else self.opens_sentence and not word[0].islower()
        if word[0].isascii() and word[1:2] == word[1:2].lower():  # Not "iPhone" or "RNN".
            if has_capital and not kind:
                word = word[0].upper() + word[1:]
            elif has_capital and is_common and not self.article:
                word = word[0].lower() + word[1:]
        return self._replace(article=article.capitalize() if has_capital else article, word=word)


def sentences_of(text: str) -> Iterator[list[Slot]]:
    for start, end in pairwise([0, *sentence_ends(text)]):
        if slots := _slots(text, start, end):
            yield slots


def _slots(text: str, start: int, end: int) -> list[Slot]:
    opening = _OPENING.match(text, start).end()  # type: ignore[union-attr]
    places: list[tuple[int, int, str, bool]] = []
    for match in _SLOT.finditer(text, start, end):
        at, article = match.start(), match["article"] or ""
        if places and places[-1][1] == at:
            continue  # The word of the article before.
        opens = at <= opening or bool(text[at].isupper() and _QUOTING.search(text, max(at - 3, 0), at))
        if article == "A" and not opens:  # vitamin A
            places += [(at, at, "", False)]
            places += [(match.end(), match.end(), "", False)]
        else:
            places.append((at, match.end(), article, opens))
    stops = [*(place[0] for place in places[1:]), end]
    words = [" ".join(text[place[1] : stop].split()) for place, stop in zip(places, stops, strict=False)]
    sounds = [word if word.strip(_OPENERS) else following for word, following in pairwise([*words, ""])]
    return [
        Slot(at, word_start, " " * text[max(at - 1, 0) : at].isspace(), article, word, opens, sound)
        for (at, word_start, article, opens), word, sound in zip(places, words, sounds, strict=True)
    ]


Encode = Callable[[str], Sequence[int]]


def slot_tokens(slot: Slot, encode: Encode) -> tuple[Sequence[int], Sequence[int]]:
    """Those of its article, and those of its word."""
    article = encode(slot.space + slot.article) if slot.article else ()
    return article, encode((" " if slot.article else slot.space) + slot.word)[:MAX_WORD_TOKENS]


def stretches(sentences: Iterable[list[Slot]], encode: Encode, most_tokens: int = MAX_TOKENS) -> Iterator[list[Slot]]:
    """Whole sentences as far as they fit. A longer one is cut."""
    stretch: list[Slot] = []
    size = 0
    for sentence in sentences:
        sizes = [sum(map(len, slot_tokens(slot, encode))) for slot in sentence]
        for at, (slot, own) in enumerate(zip(sentence, sizes, strict=True)):
            if stretch and size + (own if at else sum(sizes)) > most_tokens:
                yield stretch
                stretch, size = [], 0
            stretch.append(slot)
            size += own
    if stretch:
        yield stretch


def stretch_tokens(slots: Sequence[Slot], encode: Encode) -> tuple[list[int], list[int]]:
    """With the index of each word's first token."""
    tokens: list[int] = []
    firsts = []
    for number, slot in enumerate(slots):
        article, word = slot_tokens(slot if number else slot._replace(space=""), encode)
        firsts.append(len(tokens) + len(article))
        tokens += (*article, *word)
    return tokens, firsts
