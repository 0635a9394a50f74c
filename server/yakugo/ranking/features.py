"""All the evidence for each form of a gap, as named numbers for the scorer."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from yakugo.english.surroundings import Surroundings, word_class
from yakugo.ranking.forms import Form
from yakugo.ranking.from_table import log_share

if TYPE_CHECKING:
    from yakugo.ranking.fit import Fit

Features = dict[str, float]
MODEL_PREFIX = "model "  # Starts the name of each feature that needs the model.
_LEAST_LOG_PROBABILITY = -30


def form_features(form: Form, around: Surroundings) -> Features:
    candidate, words = form.candidate, form.words.lower().split()
    lead = form.leads[0].split()
    table = candidate.translations.shares if candidate.translations else {}
    return candidate.evidence | {
        f"tag {form.tag}": 1,
        f"japanese {candidate.grammar.word_class}": 1,
        f"words {min(len(words), 4)}": 1,
        f"after {word_class(lead[-1]) if lead else around.previous_class}": 1,
        f"before {around.following_class}": 1,
        f"auxiliary {around.auxiliary}": 1,
        "singular subject": around.singular_subject,
        "has verb": around.has_verb,
        "determined": around.determined,
        "mass noun": form.is_mass,
        "bare count noun": form.tag == "NN" and not form.is_mass and not around.determined,
        "capital": not form.words.islower(),
        "hyphen": "-" in form.words,
        "doubt": bool(candidate.doubt),
        "same as lemma": form.words == candidate.lemma,
        "form log share": log_share(max(table.get(word, 0) for word in words)),
        "repeats neighbour": words[0] == around.previous or words[-1] == around.following,
    }


def fit_features(forms: Sequence[Form], fits: "Sequence[Fit]") -> list[Features]:
    best = max(fit.whole for fit in fits)
    by_lemma: defaultdict[str, float] = defaultdict(lambda: -math.inf)
    rarity: defaultdict[str, float] = defaultdict(lambda: math.inf)
    for form, fit in zip(forms, fits, strict=True):
        rarity[form.candidate.lemma] = min(rarity[form.candidate.lemma], fit.rarity)
        by_lemma[form.candidate.lemma] = max(by_lemma[form.candidate.lemma], fit.whole)
    rows = []
    for form, fit in zip(forms, fits, strict=True):
        log_probabilities = {
            "whole": fit.whole,
            "first": fit.first,
            "last": fit.last,
            "tag": fit.tag,
            "best": best,
            "behind best": fit.whole - best,
            "behind own lemma": fit.whole - by_lemma[form.candidate.lemma],
        }
        row = {name: max(value, _LEAST_LOG_PROBABILITY) / 5 for name, value in log_probabilities.items()}
        row |= {
            f"tokens {min(fit.tokens, 4)}": 1,
            "masks": fit.masks / 2,
            "unscored tokens": min(fit.tokens - fit.masks, 2),
            "rarity": rarity[form.candidate.lemma] - 9,
            "probability": math.exp(fit.whole),
            "tag share": math.exp(fit.tag),
            "tag of many tokens": fit.tag / 3 if fit.tokens > 1 else 0,
        }
        rows.append({MODEL_PREFIX + name: value for name, value in row.items()})
    return rows
