"""Candidates and evidence from the word vectors: the words that lie near the Japanese and near its glosses.

Nearness alone would also bring opposites and sisters, such as "buy" for 売る and "green" for 赤い, and the model would
choose them wherever they are more fluent. So a word also needs a tie to the Japanese, and must be no opposite.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from yakugo.english.morphology import parts_of_speech
from yakugo.gap import NEAR_SOURCE
from yakugo.japanese.parses import Parse
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import translation_key
from yakugo.lexicon.meanings import DIMENSIONS, Vector
from yakugo.numeric import unit
from yakugo.ranking.candidate import Candidate, Features
from yakugo.ranking.from_dictionary import SOURCE as DICTIONARY
from yakugo.ranking.from_table import Table, add_evidence

NEAR_WORDS = 8  # Those further off are only a reserve.
RESERVE_WORDS = 80
BY_VECTOR = 40  # Among so many nearest words, a weak tie will do.
AS_NEAR_AS_ANY = 0.05  # A word that is this little behind the very nearest needs none.
LEAST_NEARNESS = 0.2
# What else brings a word forward, beside its nearness.
HITS_WEIGHT = 0.02
SYNONYM_WEIGHT = 0.03


class Ties(dict[str, float]):
    def __missing__(self, lemma: str) -> float:
        return 0

    def add(self, lemmas: Iterable[str], weight: float) -> None:
        for lemma in lemmas:
            self[lemma] += weight


class Relatives:
    """By lemma, from 0 to 1: how much of the known candidates' weight is on words that it is so related to."""

    def __init__(self, weights: Mapping[str, float], lexicon: Lexicon) -> None:
        self.synonyms, self.kin, self.opposites, self.pieces = Ties(), Ties(), Ties(), Ties()
        for lemma, weight in weights.items():
            if word := lexicon.meanings.english(lemma):
                for other, share in word.synonyms.items():
                    self.synonyms[other] += weight * share / 100
                self.kin.add(word.kin, weight)
                self.opposites.add(word.opposites, weight)
            elif " " in lemma:
                self.pieces.add(map(lexicon.lemma, lemma.split()), weight)

    def has(self, lemma: str) -> bool:
        return lemma in self.synonyms or lemma in self.kin

    def opposes(self, lemma: str) -> bool:
        return self.opposites[lemma] > self.synonyms[lemma] + self.kin[lemma]


def phrase_vector(phrase: str, lexicon: Lexicon) -> Vector:
    """The mean of its content words; all zeros if none is known."""
    meanings = lexicon.meanings
    if phrase in meanings.rows:
        vector: Vector = meanings.vectors[meanings.rows[phrase]]
        return vector
    lemmas = map(lexicon.lemma, phrase.lower().replace("-", " ").split())
    rows = [meanings.rows[lemma] for lemma in lemmas if lemma in meanings.rows]
    return unit(meanings.vectors[rows].sum(axis=0)) if rows else np.zeros(DIMENSIONS, np.float32)


def with_near_words(
    known: Sequence[Candidate], parse: Parse, table: Table, lexicon: Lexicon, with_reserve: bool
) -> list[Candidate]:
    """Add the nearest words, take out the table's opposites, and give all the evidence of their vectors."""
    listed = Relatives(_weights(c for c in known if c.source == DICTIONARY), lexicon)
    candidates = [c for c in known if c.source == DICTIONARY or not listed.opposes(c.lemma)]
    weights = _weights(candidates)
    vectors = np.array([phrase_vector(lemma, lexicon) for lemma in weights])
    centre = unit(np.array(list(weights.values()), np.float32) @ vectors)
    keys = (translation_key(each, verbal) for each in parse.spellings[:2] for verbal in (parse.is_verbal_noun, False))
    own = lexicon.meanings.japanese(keys)
    japanese = centre if own is None else own
    relatives = Relatives(weights, lexicon)
    to_japanese = lexicon.meanings.vectors @ japanese
    nearest = float(to_japanese.max())

    def has_weak_tie(lemma: str) -> bool:
        word = lexicon.meanings.english(lemma)
        return (
            (lemma in relatives.pieces and len(parse.word) == 1)  # "friendly" is only half of 環境に優しい.
            or table.has(lemma, lexicon)
            or (own is not None and to_japanese[lexicon.meanings.rows[lemma]] > nearest - AS_NEAR_AS_ANY)
            or (word is not None and not relatives.synonyms.keys().isdisjoint(word.kin))
        )

    present = {(candidate.lemma, candidate.pos) for candidate in candidates}
    near_words = NEAR_WORDS + sum(map(relatives.has, weights)) // 2  # The known ones take some of the first places.
    added = []
    in_order = _nearest(unit(japanese + centre), relatives, has_weak_tie, lexicon)
    for place, lemma in enumerate(in_order[: RESERVE_WORDS if with_reserve else near_words]):
        sense = f'near "{list(weights)[int(np.argmax(vectors @ phrase_vector(lemma, lexicon)))]}"'
        evidence: Features = {
            "near word": 1,
            "gloss of another class": lemma in weights,
            "weak tie": not relatives.has(lemma),
        }
        added += [
            Candidate(lemma, pos, parse.grammar, sense, NEAR_SOURCE, dict(evidence), is_reserve=place >= near_words)
            for pos in parts_of_speech(lemma, lexicon) or ["noun"]
            if (lemma, pos) not in present
        ]
    add_evidence(added, table, lexicon)
    candidates += added
    for candidate in candidates:
        vector = candidate.vector = phrase_vector(candidate.lemma, lexicon)
        nearness = float(vector @ japanese)
        candidate.evidence |= _word_evidence(candidate.lemma, relatives, lexicon) | {
            "japanese has vector": own is not None,
            "near japanese": 2 * nearness,
            "behind nearest": 2 * (nearness - nearest),
            "near glosses": 2 * float(vector @ centre),
        }
    return candidates


def _word_evidence(lemma: str, relatives: Relatives, lexicon: Lexicon) -> Features:
    ties = {"synonym": relatives.synonyms, "kin": relatives.kin, "piece": relatives.pieces}
    evidence = {name: math.log1p(1000 * weights[lemma]) / 3 for name, weights in ties.items()}
    if not (word := lexicon.meanings.english(lemma)):
        return evidence
    return evidence | {
        "has vector": 1,
        "lemma hits": (float(lexicon.meanings.log_hits[lexicon.meanings.rows[lemma]]) - 8) / 2,
        "dictionary listings": (math.log1p(word.listings) - 3) / 1.5,
        "crowding": 5 * (word.crowding - 0.6),
    }


def _weights(known: Iterable[Candidate]) -> dict[str, float]:
    """Each lemma's rough share of the meaning."""
    weights: defaultdict[str, float] = defaultdict(float)
    for candidate in known:
        weights[candidate.lemma] = max(weights[candidate.lemma], candidate.rough_share)
    total = sum(weights.values())
    return {lemma: weight / total for lemma, weight in weights.items()}


def _nearest(target: Vector, relatives: Relatives, has_weak_tie: Callable[[str], bool], lexicon: Lexicon) -> list[str]:
    meanings = lexicon.meanings
    nearness = meanings.vectors @ target
    merit = nearness + HITS_WEIGHT * meanings.log_hits
    by_vector = (meanings.words[row] for row in np.argpartition(-merit, BY_VECTOR)[:BY_VECTOR])
    merits = {
        lemma: merit[meanings.rows[lemma]] + SYNONYM_WEIGHT * math.log1p(1000 * relatives.synonyms[lemma])
        for lemma in (*relatives.synonyms, *relatives.kin, *filter(has_weak_tie, by_vector))
        if nearness[meanings.rows[lemma]] >= LEAST_NEARNESS and not relatives.opposes(lemma)
    }
    return sorted(merits, key=lambda lemma: -merits[lemma])
