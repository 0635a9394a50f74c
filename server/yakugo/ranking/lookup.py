"""The candidates for a whole span: a word, a name, a counted noun or a compound."""

import re
from collections.abc import Sequence
from dataclasses import replace

from yakugo.gap import Gap
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.names import HONORIFICS, may_be_name
from yakugo.japanese.parses import kana_parses, parses
from yakugo.japanese.script import HIRAGANA, normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.compounds import compound_candidates
from yakugo.ranking.names import name_candidates
from yakugo.ranking.words import word_candidates

MAX_SPAN_CHARACTERS = 60

_TITLE = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Prof|Professor)\.? $")
_NUMBER = re.compile(r"\d(?:[\d.,]*\d)?")
_DATE_OR_FRACTION = re.compile(r"[年月日時割]|分の")
_HIRAGANA_WORD = re.compile(f"[{HIRAGANA}]+")


def look_up(gap: Gap, lexicon: Lexicon) -> list[Candidate]:
    """Candidates that account for all of the span, or none: no part of its meaning is dropped in silence."""
    text = normalize(gap.japanese).replace(" ", "")
    if len(text) > MAX_SPAN_CHARACTERS:
        return []
    run = morphemes(text)
    # 東京大学 is one name to Sudachi, but only its first part is to be spelled out.
    parts = morphemes(text, short=True)
    name = parts[:-1] if len(parts) > 1 and parts[-1].surface in HONORIFICS else parts
    is_spelled_like_name = all(map(may_be_name, name))
    if is_spelled_like_name and (_TITLE.search(gap.left) or gap.right.startswith(" et al")):
        return name_candidates(name)
    candidates = word_candidates(parses(run), lexicon)
    if not candidates and _HIRAGANA_WORD.fullmatch(text):
        candidates = word_candidates(kana_parses(text), lexicon)
    if not candidates and is_spelled_like_name and all(part.is_name for part in name):
        return name_candidates(name)
    if not candidates and (number := _NUMBER.match(text)):
        candidates = _counted(number[0], text[number.end() :], run, lexicon)
    candidates = candidates or compound_candidates(parts, lexicon)
    for candidate in candidates:
        if candidate.grammar.unread:
            candidate.doubt = "its ending says more than the English would"
        elif run[0].needs_word_before:
            candidate.doubt = "it is only an ending or a particle"
    return candidates


def _counted(number: str, counter: str, run: Sequence[Morpheme], lexicon: Lexicon) -> list[Candidate]:
    """3ヶ所 is "3 places"."""
    # Without its number, Sudachi would not know the counter.
    rest = next((run[at:] for at in range(len(run)) if "".join(m.surface for m in run[at:]) == counter), ())
    if not rest or any(morpheme.is_numeral for morpheme in rest):
        return []
    nouns = [c for c in word_candidates(parses(rest), lexicon) or compound_candidates(rest, lexicon) if c.pos == "noun"]
    doubt = "it may be a date or a fraction" if _DATE_OR_FRACTION.match(counter) else ""
    return [replace(noun, prefix=f"{number} {noun.prefix}", doubt=doubt or noun.doubt) for noun in nouns]
