"""The candidates for a whole span: a word, a name, a counted noun or a compound."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from yakugo.gap import Gap
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.names import HONORIFICS, name_readings
from yakugo.japanese.parses import Parse, kana_parses, parses
from yakugo.japanese.script import HIRAGANA, KANJI, normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidates import Candidate, word_candidates

MAX_SPAN_CHARACTERS = 60  # JMdict's longest entry is shorter.
MAX_PARSES = 3
MAX_COMPOUND_PARTS = 4
MAX_COMPOUNDS = 24
CHOICES_PER_PART = 4

_TITLE = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Prof|Professor)\.? $")
_NUMBER = re.compile(r"\d(?:[\d.,]*\d)?")
_DATE_OR_FRACTION = re.compile(r"[年月日時割]|分の")
_HIRAGANA_WORD = re.compile(f"[{HIRAGANA}]+")
_KANJI = re.compile(f"[{KANJI}]")


def look_up(gap: Gap, lexicon: Lexicon) -> list[Candidate]:
    """Candidates that account for all of the span, or none: no part of its meaning is dropped."""
    text = normalize(gap.japanese)
    if len(text) > MAX_SPAN_CHARACTERS:
        return []
    run = morphemes(text)
    bare_name = run[:-1] if len(run) > 1 and run[-1].surface in HONORIFICS else run
    if (_TITLE.search(gap.left) or gap.right.startswith(" et al")) and all(map(_may_be_name, bare_name)):
        return _names(bare_name)
    candidates = _word(parses(run), lexicon)
    if not candidates and _HIRAGANA_WORD.fullmatch(text):
        candidates = _word(kana_parses(text), lexicon)
    if not candidates and all(m.is_name and _may_be_name(m) for m in bare_name):
        return _names(bare_name)
    if not candidates and (number := _NUMBER.match(text)):
        candidates = _counted(number[0], text[number.end() :], run, lexicon)
    candidates = candidates or _compounds(run, lexicon)
    for candidate in candidates:
        if candidate.grammar.unread:
            candidate.doubt = "its ending says more than the English would"
        elif run[0].is_function_word or run[0].standard == "為る":
            candidate.doubt = "it is only an ending or a particle"
    return candidates


def _word(readings: Iterable[Parse], lexicon: Lexicon) -> list[Candidate]:
    found: list[list[Candidate]] = []
    for parse in readings:
        if found and parse.grammar.unread:
            continue
        if candidates := word_candidates(parse, lexicon):
            for candidate in candidates:
                candidate.evidence["later parse"] = len(found)
            found.append(candidates)
        if len(found) == MAX_PARSES:
            break
    return [candidate for candidates in found for candidate in candidates]


def _may_be_name(morpheme: Morpheme) -> bool:
    """Katakana spell foreign names, which a Japanese reading would get wrong."""
    return morpheme.known and not morpheme.conjugates and _KANJI.search(morpheme.surface) is not None


def _names(name: Sequence[Morpheme]) -> list[Candidate]:
    readings = name_readings(name)
    is_sure = len(readings) == 1 and all(part.is_name for part in name)
    doubt = "" if is_sure else "the name can be read in more than one way"
    return [Candidate(reading, "other", Grammar(), "a name", "reading", doubt=doubt) for reading in readings]


def _counted(number: str, counter: str, run: Sequence[Morpheme], lexicon: Lexicon) -> list[Candidate]:
    """3ヶ所 is "3 places"."""
    # Without its number, Sudachi would not know the counter.
    rest = next((run[at:] for at in range(len(run)) if "".join(m.surface for m in run[at:]) == counter), ())
    if not rest or any(morpheme.is_numeral for morpheme in rest):
        return []
    nouns = [c for c in _word(parses(rest), lexicon) or _compounds(rest, lexicon) if c.pos == "noun"]
    doubt = "it may be a date or a fraction" if _DATE_OR_FRACTION.match(counter) else ""
    return [replace(noun, prefix=f"{number} {noun.prefix}", doubt=doubt or noun.doubt) for noun in nouns]


def _compounds(run: Sequence[Morpheme], lexicon: Lexicon) -> list[Candidate]:
    """Join the commonest English of each part of a noun phrase: 画像処理装置, 新しい手法, 温度の変化."""
    if any(m.is_numeral or not m.known or (m.is_name and not _may_be_name(m)) for m in run):
        return []
    parts: list[list[Candidate]] = []
    start = of_at = 0
    while start < len(run) and len(parts) < MAX_COMPOUND_PARTS:
        end, choices = _longest_part(run, start, lexicon)
        if not choices:
            return []
        parts.append(sorted(choices, key=_likelihood, reverse=True)[:CHOICES_PER_PART])
        of_at = len(parts) if end < len(run) and run[end - 1].surface == "の" else of_at
        start = end
    if start < len(run):
        return []
    has_affix = any(morpheme.tags[0] in ("接頭辞", "接尾辞") for morpheme in run)
    doubt = "it was put together from parts that seldom translate one by one" if has_affix else ""
    likeliest = sorted(product(*parts), key=lambda choice: -sum(map(_likelihood, choice)))[:MAX_COMPOUNDS]
    return [compound for choice in likeliest for compound in _joined(choice, of_at, doubt)]


def _longest_part(run: Sequence[Morpheme], start: int, lexicon: Lexicon) -> tuple[int, list[Candidate]]:
    for end in range(len(run) - (start == 0), start, -1):
        part, is_head = run[start:end], end == len(run)
        if part[0].is_function_word or (not is_head and run[end].is_function_word):
            continue
        choices = _word(parses(part), lexicon)
        if not choices and all(morpheme.is_name for morpheme in part):
            choices = _names(part)
        if is_head:
            choices = [c for c in choices if c.pos == "noun" and c.grammar.word_class == "noun"]
        elif part[-1].surface in ("を", "が", "は"):
            continue  # A clause, not a noun phrase.
        else:
            choices = [c for c in choices if c.pos != "verb" and c.grammar in (Grammar(), Grammar("adjective"))]
        if choices:
            return end, list({choice.lemma: choice for choice in reversed(choices)}.values())[::-1]
    return start, []


def _likelihood(part: Candidate) -> float:
    """A rough log-probability with no context, only to narrow a compound's choices."""
    share, order = part.evidence.get("table share", 0), part.evidence.get("order", 0)
    return math.log(0.01 + share + 0.3 * order) - part.lemma.count(" ") - bool(part.doubt)


def _joined(parts: Sequence[Candidate], of_at: int, doubt: str) -> Iterable[Candidate]:
    lemmas = [part.lemma for part in parts]
    evidence: dict[str, float] = {
        "compound": 1,
        "compound likelihood": sum(map(_likelihood, parts)) / 3,
        "compound in dictionary": sum(part.source == "JMdict" for part in parts) / len(parts),
    }
    doubt = next((part.doubt for part in parts if part.doubt), doubt)
    compound = Candidate(" ".join(lemmas), "noun", parts[-1].grammar, " + ".join(lemmas), "parts", evidence)
    yield replace(compound, doubt=doubt)
    if of_at:
        turned = " ".join([*lemmas[of_at:], "of", *lemmas[:of_at]])
        yield replace(compound, lemma=turned, evidence=evidence | {"compound with of": 1}, doubt=doubt)
