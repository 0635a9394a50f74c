"""The ways to read a run of Japanese as one word with an ending. The dictionary decides among them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from yakugo.japanese.grammar import Grammar, read_grammar
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.script import to_hiragana, to_katakana


class Parse(NamedTuple):
    word: tuple[Morpheme, ...]
    typed: str  # The word's dictionary form, in the writer's spelling.
    standard: str  # The same in Sudachi's standard spelling.
    grammar: Grammar

    @property
    def is_verbal_noun(self) -> bool:
        """It is a noun with する."""
        return self.grammar.word_class == "verb" and not self.word[-1].conjugates

    @property
    def spellings(self) -> list[str]:
        """What to look up, best first."""
        typed = self.typed
        long_vowel = typed.removesuffix("ー") if typed.endswith("ー") else f"{typed}ー"
        variants = (to_hiragana(typed), to_katakana(typed), typed.replace("・", ""), long_vowel)
        return list(dict.fromkeys((typed, self.standard, *variants)))


def parses(run: Sequence[Morpheme]) -> Iterator[Parse]:
    """Yield the parses of a run, the longest word first."""
    for cut in range(len(run), 0, -1):
        word, ending = tuple(run[:cut]), run[cut:]
        last = word[-1]
        stem = "".join(morpheme.surface for morpheme in word[:-1])
        if not ending and last.surface != last.lemma:
            # Many inflected forms are words of their own: 続いて, 多く.
            yield Parse(word, stem + last.surface, stem + last.surface, Grammar())
        if (grammar := read_grammar(last, ending)) is None:
            continue
        if _is_potential(last):
            yield Parse(word, stem + last.lemma, stem + last.lemma, grammar)
            yield Parse(word, stem + last.standard, stem + last.standard, replace(grammar, modal="can", potential=True))
        else:
            yield Parse(word, stem + last.lemma, stem + last.standard, grammar)


def kana_parses(kana: str) -> Iterator[Parse]:
    """Yield parses that Sudachi misses, since kana hide where a word ends: うんどう|した."""
    for cut in range(len(kana) - 1, 1, -1):
        # Any する-noun will do to make Sudachi read the rest as an ending.
        noun, *ending = morphemes(f"検討{kana[cut:]}")
        if noun.surface == "検討" and (grammar := read_grammar(noun, ending)) and not grammar.unread:
            word = kana[:cut]
            yield Parse((Morpheme(word, word, word, word, noun.tags, known=False),), word, word, grammar)


def _is_potential(verb: Morpheme) -> bool:
    """Sudachi gives 使う as the standard form of 使える, and so hides its "can"."""
    return verb.tags[4].startswith("下一段") and morphemes(verb.standard)[-1].tags[4].startswith("五段")
