"""Drafts to time: running text with some words turned into Japanese."""

import lzma
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from yakugo.japanese.morphemes import all_morphemes
from yakugo.japanese.script import has_japanese


class Drafts(NamedTuple):
    english: Path
    words: Sequence[str]  # In Japanese, each as often as it was met.

    @classmethod
    def of(cls, english: Path, japanese: Iterable[str]) -> Drafts:
        """With the common nouns, verbs and adjectives of some sentences."""
        found = (word for sentence in japanese for word in all_morphemes(sentence))
        content = (word for word in found if word.tags[0] in ("名詞", "動詞", "形容詞") and has_japanese(word.lemma))
        return cls(english, [word.lemma for word in content if word.tags[1] in ("普通名詞", "一般")])

    def paragraphs(self, words: int, spans: int = 0, seed: int = 0) -> list[str]:
        """Of about that many words, with some of them turned into Japanese."""
        paragraphs: list[list[str]] = []
        with lzma.open(self.english, "rt", encoding="utf-8") as lines:
            while words > 0:
                if (line := next(lines)).isascii() and len(line.split()) > 20:
                    paragraphs.append(line.split())
                    words -= len(paragraphs[-1])
        rng = random.Random(seed)
        for _ in range(spans):
            paragraph = rng.choice(paragraphs)
            paragraph[rng.randrange(len(paragraph))] = rng.choice(self.words)
        return [" ".join(paragraph) for paragraph in paragraphs]

    def text(self, words: int, spans: int = 0) -> str:
        return "\n\n".join(self.paragraphs(words, spans))
