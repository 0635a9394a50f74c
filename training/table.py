"""Count the translation table, P(English | Japanese), from linked words."""

import json
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from training.links import Pair
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.script import has_japanese
from yakugo.lexicon.entries import Translations, translation_key

Counts = defaultdict[str, Counter[str]]

CONTENT_WORDS = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "連体詞", "接尾辞")
MIN_USES = 2
MIN_SHARE = 0.004
MAX_TRANSLATIONS = 24


def is_verbal_noun(run: Sequence[Morpheme], at: int) -> bool:
    return not run[at].conjugates and at + 1 < len(run) and run[at + 1].standard in ("為る", "出来る")


def count(pairs: Iterable[Pair]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for pair in pairs:
        run, words = pair.morphemes(), pair.words()
        for at, word in pair.links:
            morpheme, english = run[at], words[word][0].lower()
            if morpheme.tags[0] in CONTENT_WORDS and has_japanese(morpheme.standard) and english[0].isalpha():
                counts[translation_key(morpheme.standard, is_verbal_noun(run, at))][english] += 1
    return counts


def merge(parts: Iterable[tuple[Counts, int]]) -> dict[str, Translations]:
    """Add up counts, each part with its weight, and keep the translations that recur."""
    seen: Counts = defaultdict(Counter)
    weighted: Counts = defaultdict(Counter)
    for counts, weight in parts:
        for japanese, words in counts.items():
            seen[japanese].update(words)
            weighted[japanese].update({word: uses * weight for word, uses in words.items()})
    table = {}
    for japanese, words in weighted.items():
        total = words.total() + 1  # As if one more use were of a word that we have not seen.
        shares = {
            word: round(uses / total, 3)
            for word, uses in words.most_common(MAX_TRANSLATIONS)
            if seen[japanese][word] >= MIN_USES and uses / total >= MIN_SHARE
        }
        if shares:
            table[japanese] = Translations(seen[japanese].total(), shares)
    return table


def save(table: Mapping[str, Translations], path: Path) -> None:
    rows = (
        f"{japanese}\t{uses}\t{json.dumps(shares, separators=(',', ':'))}\n"
        for japanese, (uses, shares) in sorted(table.items())
    )
    path.write_bytes(lzma.compress("".join(rows).encode()))
