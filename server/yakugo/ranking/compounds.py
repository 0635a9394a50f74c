"""Candidates for a noun phrase that the dictionary has only in parts: 部屋温度, 新しい手法, 温度の変化."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from yakugo.gap import NEAR_SOURCE
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.names import may_be_name
from yakugo.japanese.parses import parses
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.names import name_candidates
from yakugo.ranking.words import word_candidates

MAX_PARTS = 4
MAX_SURE_PARTS = 2
MAX_COMPOUNDS = 24
CHOICES_PER_PART = 4


def compound_candidates(run: Sequence[Morpheme], lexicon: Lexicon) -> list[Candidate]:
    """Join the commonest English of each part."""
    if any(m.is_numeral or not m.known or (m.is_name and not may_be_name(m)) for m in run):
        return []
    parts: list[list[Candidate]] = []
    start = of_at = 0
    while start < len(run) and len(parts) < MAX_PARTS:
        end, choices = _longest_part(run, start, lexicon)
        if not choices:
            return []
        parts.append(sorted(choices, key=_likelihood, reverse=True)[:CHOICES_PER_PART])
        of_at = len(parts) if end < len(run) and run[end - 1].surface == "の" else of_at
        start = end
    if start < len(run):
        return []
    doubt = ""
    if any(morpheme.is_name for morpheme in run):
        doubt = "it holds a name, whose English may be fixed"
    elif len(parts) > MAX_SURE_PARTS or any(morpheme.tags[0] in ("接頭辞", "接尾辞") for morpheme in run):
        doubt = "it was put together from parts that may not translate one by one"
    likeliest = sorted(product(*parts), key=lambda choice: -sum(map(_likelihood, choice)))[:MAX_COMPOUNDS]
    return [compound for choice in likeliest for compound in _joined(choice, of_at, doubt)]


def _longest_part(run: Sequence[Morpheme], start: int, lexicon: Lexicon) -> tuple[int, list[Candidate]]:
    for end in range(len(run) - (start == 0), start, -1):
        part, is_head = run[start:end], end == len(run)
        if part[0].is_function_word or (not is_head and run[end].is_function_word):
            continue
        choices = [c for c in word_candidates(parses(part), lexicon) if c.source != NEAR_SOURCE]
        if not choices and all(morpheme.is_name for morpheme in part):
            choices = name_candidates(part)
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
    return math.log(part.rough_share) - part.lemma.count(" ") - bool(part.doubt)


def _joined(parts: Sequence[Candidate], of_at: int, doubt: str) -> Iterable[Candidate]:
    lemmas = [part.lemma for part in parts]
    evidence: dict[str, float] = {
        "compound": 1,
        "compound likelihood": sum(map(_likelihood, parts)) / 3,
        "compound in dictionary": sum(part.source == "JMdict" for part in parts) / len(parts),
    }
    doubt = next((part.doubt for part in parts if part.doubt), doubt)
    compound = Candidate(
        " ".join(lemmas), "noun", parts[-1].grammar, " + ".join(lemmas), "parts", evidence, doubt=doubt
    )
    yield compound
    if of_at:
        turned = " ".join([*lemmas[of_at:], "of", *lemmas[:of_at]])
        yield replace(compound, lemma=turned, evidence=evidence | {"compound with of": 1})
