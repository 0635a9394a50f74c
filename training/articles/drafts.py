"""Make drafts out of edited text: drop its articles, and put in a few wrong ones."""

import lzma
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from yakugo.articles.slots import KINDS, MAX_TOKENS, Encode, Slot, sentences_of, stretch_tokens, stretches
from yakugo.gap import OTHER_GAP, STAND_IN_WORD

MIX = {
    "wikipedia-0": 0.31,
    "wikipedia-1": 0.31,
    "oanc-government": 0.12,
    "acl-abstracts": 0.1,
    "elife": 0.1,
    "oanc-science": 0.06,
}
HELD_OUT = 0.02  # The end of each file.
LEAST_WORDS = 12
ROOM_FOR_NOISE = 8  # In tokens.
NOISY_DRAFTS = 0.35
SWAPPED = 0.08  # Of the articles of a noisy draft.
NEEDLESS = 0.35  # Times how readily the word follows an article, and the word before takes one.
LEFT_IN_JAPANESE = 0.004
FORMULAS = 0.02  # Of the numbers and names without an article.
NO_LABEL = -100


class Draft(NamedTuple):
    """The lists but `tokens` have an item for each slot."""

    tokens: list[int]
    firsts: list[int]
    kinds: list[int]  # In the edited text.
    offsets: list[float]  # The log of the share that was dropped, where the slot is empty.
    is_common: list[int]  # Whether a word that opens its sentence has its capital only for that.


def paragraphs(data: Path, name: str, held_out: bool = False) -> list[str]:
    with lzma.open(data / "english" / f"{name}.txt.xz", "rt", encoding="utf-8", newline="\n") as stream:
        lines = [line.strip() for line in stream]
    cut = round(len(lines) * (1 - HELD_OUT))
    return [line for line in (lines[cut:] if held_out else lines[:cut]) if line.count(" ") >= LEAST_WORDS]


def mixed_paragraphs(data: Path, words: int, held_out: bool = False) -> list[str]:
    """In an order that a larger number of `words` only extends."""
    placed = []
    for name, share in MIX.items():
        random.Random(name).shuffle(lines := paragraphs(data, name, held_out))
        taken = 0
        for line in lines:
            if (taken := taken + line.count(" ")) > share * words:
                break
            placed.append((taken / share, line))
    return [line for _, line in sorted(placed)]


class Drafter:
    def __init__(self, sample: Sequence[str], encode: Encode) -> None:
        """`sample` tells where a needless article would look natural."""
        self._encode = encode
        pairs = [pair for text in sample for sentence in sentences_of(text) for pair in pairwise(sentence)]
        self._uses = Counter(_plain(slot) for _, slot in pairs)
        self._after_article = Counter(_plain(slot) for _, slot in pairs if slot.article)
        self._before_article = Counter(_plain(before) for before, slot in pairs if slot.article)

    def drafts(self, paragraph: str) -> Iterator[Draft]:
        chance = random.Random(paragraph)
        for edited in stretches(sentences_of(paragraph), self._encode, MAX_TOKENS - ROOM_FOR_NOISE):
            (dropped,) = chance.choices([1, chance.uniform(0.25, 0.9), 0.1], [50, 37, 13])
            typed = list(self._typed(edited, dropped, chance))
            tokens, firsts = stretch_tokens(typed, self._encode)
            if len(tokens) <= MAX_TOKENS:
                yield Draft(
                    tokens,
                    firsts,
                    [KINDS.index(slot.kind) for slot in edited],
                    [0 if slot.article else math.log(dropped) for slot in typed],
                    [
                        old.word[0].islower() if old.article and old.opens_sentence and not new.article else NO_LABEL
                        for old, new in zip(edited, typed, strict=True)
                    ],
                )

    def _typed(self, edited: Sequence[Slot], dropped: float, chance: random.Random) -> Iterator[Slot]:
        is_noisy = dropped < 1 and chance.random() < NOISY_DRAFTS / 0.5
        for before, slot in pairwise([edited[-1], *edited]):
            if slot.article and chance.random() < dropped:
                slot = slot.with_kind("")
            elif is_noisy and slot.article and chance.random() < SWAPPED:
                slot = slot.with_kind("a" if slot.kind == "the" else "the")
            elif is_noisy and not slot.article and chance.random() < NEEDLESS * self._readiness(before, slot):
                is_common = self._uses[_plain(slot).lower()] > self._uses[_plain(slot)]
                slot = slot.with_kind(chance.choice(["the", "the", "the", "a"]), is_common)
            elif not slot.article and slot.word.isalnum() and not slot.word.islower() and chance.random() < FORMULAS:
                slot = slot._replace(word=STAND_IN_WORD)
            is_japanese = slot.word.isalpha() and len(slot.word) > 4 and chance.random() < LEFT_IN_JAPANESE
            yield slot._replace(word=OTHER_GAP) if is_japanese else slot

    def _readiness(self, before: Slot, slot: Slot) -> float:
        word = _plain(slot).lower() if slot.opens_sentence else _plain(slot)
        follows = self._after_article[word] / (self._uses[word] + 1)
        takes = 0.2 if slot.opens_sentence else self._before_article[_plain(before)] / (self._uses[_plain(before)] + 1)
        return math.sqrt(follows * takes) if takes > 0.05 else 0


def _plain(slot: Slot) -> str:
    return slot.word.rstrip(".,;:")
