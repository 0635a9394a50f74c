"""The English of one dictionary word inside a longer span, with its probability out of context."""

import math
from functools import lru_cache
from typing import NamedTuple

from yakugo import folders
from yakugo.gap import NEAR_SOURCE
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.parses import parses
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate, Features
from yakugo.ranking.from_own_terms import with_claims
from yakugo.ranking.scorer import load_scorer, matrix
from yakugo.ranking.words import word_candidates

WEIGHTS = folders.SHIPPED_DATA / "scorer_for_parts.npz"
MAX_CHOICES = 16
LEAST_PROBABILITY = 0.001

Run = tuple[Morpheme, ...]


class Choice(NamedTuple):
    candidate: Candidate
    log_probability: float


@lru_cache(maxsize=256)
def choices(run: Run, lexicon: Lexicon) -> list[Choice]:
    """The likeliest first. Empty unless the dictionary has the word, and all of its ending can be said."""
    if not (candidates := part_candidates(run, lexicon)):
        return []
    scorer = load_scorer(WEIGHTS)
    features = matrix(list(map(part_features, candidates)), scorer.columns)
    probabilities = scorer.probabilities(features, [candidate.lemma for candidate in candidates])
    probabilities = with_claims(candidates, probabilities)
    likely = [Choice(c, math.log(p)) for c, p in zip(candidates, probabilities, strict=True) if p >= LEAST_PROBABILITY]
    return sorted(likely, key=lambda choice: -choice.log_probability)[:MAX_CHOICES]


def part_candidates(run: Run, lexicon: Lexicon) -> list[Candidate]:
    found = word_candidates((parse for parse in parses(run) if not parse.grammar.unread), lexicon, with_reserve=False)
    # The table links single words, so it has "hotel" for ビジネスホテル.
    is_idiom = len(run) > 2 and run[1].tags[1] == "格助詞"
    is_compound = is_idiom or sum(morpheme.tags[0] == "名詞" for morpheme in run) > 1
    return [
        each
        for each in found
        if not (is_compound and (each.evidence.get("piece of a gloss") or each.source == NEAR_SOURCE))
    ]


def part_features(candidate: Candidate) -> Features:
    return candidate.evidence | {
        f"{candidate.grammar.word_class} as {candidate.pos}": 1,
        f"words {min(candidate.lemma.count(' '), 3)}": 1,
        "capital": not candidate.lemma.islower(),
        "hyphen": "-" in candidate.lemma,
        "doubt": bool(candidate.doubt),
    }


def surface(run: Run) -> str:
    return "".join(morpheme.surface for morpheme in run)
