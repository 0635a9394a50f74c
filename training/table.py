"""Count the translation table, P(English | Japanese), from linked words."""

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from training.links import Pair
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.script import has_japanese
from yakugo.lexicon.entries import Translations, translation_key

Counts = defaultdict[str, Counter[str]]

CONTENT_WORDS = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "連体詞", "接尾辞")
NEGATIONS = ("ない", "無い", "ず", "不", "非", "無", "未")
NEGATION_REACH = 3  # In morphemes.
ENGLISH_NEGATION = re.compile(r"(?:\b(?:not|no|never|without|cannot)|n't) (?:\w+ ){0,2}$")
MIN_USES = 2  # Weighted.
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
            # 少ない is "not many" and 少なくない is "many". Neither must teach that 少ない is "many".
            in_japanese = any(m.standard in NEGATIONS for m in run[max(at - 1, 0) : at + NEGATION_REACH + 1])
            if in_japanese != is_negated(pair.english, words[word].start()):
                continue
            if morpheme.tags[0] in CONTENT_WORDS and has_japanese(morpheme.standard) and english[0].isalpha():
                counts[translation_key(morpheme.standard, is_verbal_noun(run, at))][english] += 1
    return counts


def is_negated(english: str, offset: int) -> bool:
    return ENGLISH_NEGATION.search(english, max(offset - 25, 0), offset) is not None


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
            if uses >= MIN_USES and uses / total >= MIN_SHARE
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
