"""What JMdict's marks mean. The build runs this file alone, so it imports nothing of ours."""

import re
from functools import cache

DATE_STAMP_ENTRY = 9999999
# JMdict's tags come spelled out. These are the ones that we use, with their usual codes.
TAGS = {
    "n": r"noun \(common\)|pronoun",
    "vs": r"noun or participle which takes",
    "v": r"(Ichidan|Godan|Kuru|suru|su|Yodan|Nidan|irregular \w+) verb",
    "vt": r"transitive verb",
    "vi": r"intransitive verb",
    "adj": r"adjective|adjectival nouns|'\w+' adjective|pre-noun|noun or verb acting",
    "adj-no": r"nouns which may take",
    "adv": r"adverb",
    "exp": r"expressions",
    "ctr": r"counter",
    "affix": r"(noun, used as a )?(suffix|prefix)",
    "uk": r"word usually written using kana",
    "rare": r"archai|rare term|obscure|obsolete|dated|historical|poetical",
    "sl": r"(Internet |manga )?slang|vulgar|derogatory|children's",
}
COMMON = {"news1", "ichi1", "spec1", "spec2", "gai1"}


@cache
def codes_of(tag: str) -> list[str]:
    return [code for code, pattern in TAGS.items() if re.match(pattern, tag)]


def commonness(priorities: list[str]) -> int:
    """From 0 for an unmarked form to 100 for one among the 500 most frequent words."""
    band = next((int(mark[2:]) for mark in priorities if mark.startswith("nf")), 51)
    return (50 if COMMON.intersection(priorities) else 10 if priorities else 0) + 51 - band
