"""All the evidence for each form of a gap, as named numbers for the scorer."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from yakugo.english.surroundings import Surroundings, word_class
from yakugo.english.words import FUNCTION_WORDS, plain_words
from yakugo.gap import Gap
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.meanings import Vector
from yakugo.numeric import unit
from yakugo.ranking.candidate import Candidate, Features
from yakugo.ranking.forms import Form
from yakugo.ranking.from_table import log_share
from yakugo.ranking.prepositions import habits
from yakugo.ranking.sentence import plain_sentence
from yakugo.ranking.small_model import SmallModel
from yakugo.ranking.usage import Usage
from yakugo_corpus.query import phrase
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.ranking.fit import Fit

MODEL_PREFIX = "model "  # Starts the name of each feature that needs the model.
_LEAST_LOG_PROBABILITY = -30


class Context:
    """A gap as the scorer sees it without the model. `corpus` is the writer's own."""

    def __init__(self, gap: Gap, around: Surroundings, lexicon: Lexicon, corpus: CountSource | None) -> None:
        self._around, self._lexicon = around, lexicon
        self._sentence = plain_sentence(gap)
        self._small_model = SmallModel(lexicon)
        self._general = Usage(self._sentence, lexicon.phrases, "general")
        self.field = corpus and Usage(self._sentence, corpus, "field")
        words = plain_words(f"{gap.left} {gap.right}")
        self._lemmas = {lexicon.lemma(word) for word in words if word not in FUNCTION_WORDS}
        meanings = lexicon.meanings
        self._vectors = meanings.vectors[sorted(meanings.rows[lemma] for lemma in self._lemmas & meanings.rows.keys())]
        self._topic = unit(self._vectors.sum(axis=0))
        self._of_gap = self._gap_features() | (self.field.field_features(self._general) if self.field else {})
        self._of_candidate = cache(self._candidate_features)
        self._expectation = cache(self._read_expectation)

    def features(self, form: Form) -> Features:
        candidate, around = form.candidate, self._around
        words, lead = form.words.lower().split(), form.leads[0].split()
        table = candidate.translations.shares if candidate.translations else {}
        replaces = bool(form.replaces)
        features = self._of_candidate(candidate) | {
            f"tag {form.tag}": 1,
            f"words {min(len(words), 4)}": 1,
            f"after {word_class(lead[-1]) if lead else around.previous_class}": 1,
            "mass noun": form.is_mass,
            "bare count noun": form.tag == "NN" and not form.is_mass and not around.determined,
            "capital": not form.words.islower(),
            "hyphen": "-" in form.words,
            "same as lemma": form.words == candidate.lemma,
            "form log share": log_share(max(table.get(word, 0) for word in words)),
            "repeats neighbour": words[0] == around.previous or words[-1] == around.following,
            "adds preposition": bool(form.adds),
            "replaces preposition": replaces,
            "drops can": form.drops_can,
            "has lead": bool(lead),
        }
        expected = self._expectation(form.leads[0], replaces)
        for name, word in (("first", words[0]), ("last", words[-1])):
            lemma_fit, ending_fit = self._small_model.fit(expected, word)
            features |= {f"small {name}": (lemma_fit + ending_fit) / 3, f"small {name} ending": ending_fit / 3}
        features |= self._general.features(form.words, replaces)
        if self.field:
            features |= self.field.features(form.words, replaces)
            features["field keyness"] = self.field.keyness([phrase(form.words)], self._general) / 2
        return features

    def _read_expectation(self, lead: str, replaces: bool) -> Vector:
        left, right = ([word.token for word in side] for side in (self._sentence.left, self._sentence.right[replaces:]))
        return self._small_model.expectation((*phrase(lead)[::-1], *left), right)

    def _gap_features(self) -> Features:
        around = self._around
        return {
            f"before {around.following_class}": 1,
            f"auxiliary {around.auxiliary}": 1,
            f"earlier {around.earlier_class}": 1,
            f"later {around.later_class}": 1,
            "singular subject": around.singular_subject,
            "has verb": around.has_verb,
            "determined": around.determined,
            "past": around.past,
            "present": around.present,
        }

    def _candidate_features(self, candidate: Candidate) -> Features:
        lexicon, around = self._lexicon, self._around
        words = [word for word in candidate.lemma.lower().split() if word not in FUNCTION_WORDS]
        in_sentence = sum(lexicon.lemma(word) in self._lemmas for word in words)
        features = self._of_gap | candidate.evidence
        features |= {
            f"japanese {candidate.grammar.word_class}": 1,
            "doubt": bool(candidate.doubt),
            "in sentence": bool(words) and in_sentence == len(words),
            "partly in sentence": 0 < in_sentence < len(words),
        }
        if candidate.vector is not None and len(self._vectors):
            features["near topic"] = 3 * float(candidate.vector @ self._topic)
            features["near a word"] = 2 * float(np.max(self._vectors @ candidate.vector))
        is_verb = candidate.pos == "verb"
        if (is_verb or candidate.pos == "adjective") and (used := habits(candidate.lemma, is_verb, lexicon)):
            features["takes objects"] = log_share(used.objects)
            features["takes a preposition"] = 2 * max(used.prepositions.values())
            features["takes this preposition"] = log_share(used.prepositions.get(around.following, 0))
        if self.field:
            forms = lexicon.spellings(candidate.lemma)
            features["field lemma keyness"] = self.field.keyness(list(map(phrase, forms)), self._general) / 2
        return features


def fit_features(forms: Sequence[Form], fits: Sequence[Fit]) -> list[Features]:
    best = max(fit.whole for fit in fits)
    by_lemma: defaultdict[str, float] = defaultdict(lambda: -math.inf)
    rarity: defaultdict[str, float] = defaultdict(lambda: math.inf)
    for form, fit in zip(forms, fits, strict=True):
        rarity[form.candidate.lemma] = min(rarity[form.candidate.lemma], fit.rarity)
        by_lemma[form.candidate.lemma] = max(by_lemma[form.candidate.lemma], fit.whole)
    rows = []
    for form, fit in zip(forms, fits, strict=True):
        candidate = form.candidate
        log_probabilities = {
            "whole": fit.whole,
            "first": fit.first,
            "last": fit.last,
            "tag": fit.tag,
            "best": best,
            "best filler": fit.fillers.best,
            "behind best": fit.whole - best,
            "behind own lemma": fit.whole - by_lemma[candidate.lemma],
        }
        row = {name: max(value, _LEAST_LOG_PROBABILITY) / 5 for name, value in log_probabilities.items()}
        row |= {
            f"tokens {min(fit.tokens, 4)}": 1,
            "masks": fit.masks / 2,
            "unscored tokens": min(fit.tokens - fit.masks, 2),
            "rarity": rarity[candidate.lemma] - 9,
            "probability": math.exp(fit.whole),
            "tag share": math.exp(fit.tag),
            "tag of many tokens": fit.tag / 3 if fit.tokens > 1 else 0,
            "near fillers": 0 if candidate.vector is None else 3 * float(candidate.vector @ fit.fillers.meaning),
        }
        rows.append({MODEL_PREFIX + name: value for name, value in row.items()})
    return rows
