"""A sentence as a bag of terms. Numbers, marks and Latin words become the same term in every language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from yakugo.english.numbers import CARDINALS, MONTHS, ORDINALS
from yakugo.japanese.morphemes import all_morphemes
from yakugo.japanese.script import LETTERS

STEM_LETTERS = 5
CACHED_WORDS = 1 << 16

_MYANMAR = "\u1000-\u103f\u104c-\u109f"
_UNSPACED = f"{_MYANMAR}\u0e00-\u0eff\u1780-\u17d3{LETTERS}ー"
_TOKEN = re.compile(rf"""[{_UNSPACED}]+|\d+(?:[.,]\d+)*|[^\W\d_{_UNSPACED}]+|(?<=n)['’]t|[?!"“「『(:%$@&/]""")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
# In Myanmar, a consonant starts a syllable unless it is stacked or silenced. Elsewhere, each character is one.
_SYLLABLE = re.compile(r".(?:[\u102b-\u1038\u103a-\u103e]|\u1039.|[\u1000-\u1021]\u1037?(?=[\u1039\u103a]))*")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SAME = {
    **{word: str(n) for words in (CARDINALS, ORDINALS) for n, word in enumerate(words)},
    **{month.lower(): str(n) for n, month in enumerate(MONTHS, 1) if month != "May"},
    **{word: str(n) for n, word in enumerate(_TENS, 2)},
    **dict.fromkeys("“「『", '"'),
    **dict.fromkeys(("'t", "’t", "cannot"), "not"),
    "percent": "%",
}

Terms = Callable[[str], Iterable[str]]


def words_of(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).lower())


def stemmer(lemma: Callable[[str], str]) -> Callable[[str], str]:
    @lru_cache(CACHED_WORDS)
    def stem(word: str) -> str:
        word = _SAME.get(word, word)
        if word[0].isdecimal():  # 150万 is 1.5 million.
            return "".join(str(int(digit)) for digit in word if digit.isdecimal()).strip("0") or "0"
        return lemma(word)[:STEM_LETTERS] if word.isascii() else word[:STEM_LETTERS]

    return stem


def any_terms(stem: Callable[[str], str], text: str) -> Iterator[str]:
    """With no knowledge of the language. Pairs of syllables stand in for words that no spaces part."""
    for word in words_of(text):
        if _IS_UNSPACED.match(word):
            yield from (syllables := _SYLLABLE.findall(word))
            yield from map("".join, pairwise(syllables))
        else:
            yield stem(word)


def japanese_terms(stem: Callable[[str], str], text: str) -> Iterator[str]:
    for surface, _, standard, *_ in all_morphemes(text):
        if _IS_UNSPACED.match(standard) and not surface.isascii():
            yield standard
        else:
            yield from map(stem, words_of(surface if surface.isascii() else standard))
