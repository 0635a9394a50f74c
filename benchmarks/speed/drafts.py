"""Drafts to time: running text with some words turned into Japanese."""

import lzma
import random
from pathlib import Path

WORDS = ("結果", "提案する", "効率的な", "運動", "観測された", "手法", "影響", "示す", "画像処理", "重要な")


def draft(english: Path, words: int, spans: int) -> list[str]:
    """Paragraphs of about that many words, with some of them turned into Japanese."""
    paragraphs: list[list[str]] = []
    with lzma.open(english, "rt", encoding="utf-8") as lines:
        while words > 0:
            if (line := next(lines)).isascii() and len(line.split()) > 20:
                paragraphs.append(line.split())
                words -= len(paragraphs[-1])
    rng = random.Random(0)
    for _ in range(spans):
        paragraph = rng.choice(paragraphs)
        paragraph[rng.randrange(len(paragraph))] = rng.choice(WORDS)
    return [" ".join(paragraph) for paragraph in paragraphs]
