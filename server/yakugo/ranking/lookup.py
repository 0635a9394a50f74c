"""The candidates for a span that is one dictionary word, with or without an ending."""

import re

from yakugo.gap import Gap
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.parses import kana_parses, parses
from yakugo.japanese.script import HIRAGANA, normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.words import word_candidates

_HIRAGANA_WORD = re.compile(f"[{HIRAGANA}]+")


def look_up(gap: Gap, lexicon: Lexicon) -> list[Candidate]:
    """Candidates that account for all of the span, or none: no part of its meaning is dropped in silence."""
    text = normalize(gap.japanese).replace(" ", "")
    run = morphemes(text)
    candidates = word_candidates(parses(run), lexicon)
    if not candidates and _HIRAGANA_WORD.fullmatch(text):
        candidates = word_candidates(kana_parses(text), lexicon)
    for candidate in candidates:
        if candidate.grammar.unread:
            candidate.doubt = "its ending says more than the English would"
        elif run[0].needs_word_before:
            candidate.doubt = "it is only an ending or a particle"
    return candidates
