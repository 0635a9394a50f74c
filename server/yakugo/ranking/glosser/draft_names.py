"""A name that the draft already spells is the likeliest spelling of its katakana."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from yakugo.gap import DRAFT_SOURCE, Equivalent, Word
from yakugo.ranking.glosser import loanwords, sounds

# A name's odds against all other offers: those of one that sounds as well as the best spelling, less what it lacks.
LOG_ODDS = 7
SOUND_WEIGHT = 0.75
MAX_NAMES = 3
SURE = 0.9
_WORD = re.compile(r"[^\W\d_]{3,}")


def with_draft_names(katakana: str, equivalents: Sequence[Equivalent], draft: str) -> list[Equivalent]:
    odds = _odds_of_names(katakana, draft)
    total, own = 1 + sum(odds.values()), {each.text: each.score for each in equivalents}
    scores = {name: (odds[name] + own.get(name, 0)) / total for name in odds if odds[name] > 1 - SURE}
    offers = [
        Equivalent(
            name,
            score,
            "a name in your draft",
            DRAFT_SOURCE,
            "" if score >= SURE else loanwords.UNCHECKED,
            word=Word(katakana, name.lower(), (name.lower(),)),
        )
        for name, score in scores.items()
    ]
    return offers + [each._replace(score=each.score / total) for each in equivalents if each.text not in scores]


@lru_cache(maxsize=8)
def _odds_of_names(katakana: str, draft: str) -> dict[str, float]:
    """Only words that the draft never has in lower case count."""
    said, words = sounds.beats(katakana), set(_WORD.findall(draft))
    names = {
        sounds.without_accents(word.lower()): word
        for word in sorted(words)
        if word[0].isupper() and word.lower() not in words
    }
    if not (names and loanwords.KATAKANA.fullmatch(katakana) and len(said) <= loanwords.MAX_BEATS):
        return {}
    best = max((spelling.log_probability for spelling in sounds.search(said, MAX_NAMES)), default=0)
    found = [spelling for spelling in sounds.search(said, 16, sorted(names)) if spelling.text in names][:MAX_NAMES]
    return {names[each.text]: math.exp(LOG_ODDS + SOUND_WEIGHT * (each.log_probability - best)) for each in found}
