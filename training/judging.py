"""Rank examples as the product would, and tell how often the translator's word comes first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from training.examples import Example
from yakugo.ranking.listing import best_forms
from yakugo.ranking.scorer import Scorer


class Listed(NamedTuple):
    at: int  # The option.
    score: float


def listed(scorer: Scorer, example: Example) -> list[Listed]:
    probabilities = scorer.probabilities(example.matrix(scorer.columns), example.lemmas) if example.texts else []
    return [Listed(*each) for each in best_forms(example.texts, example.lemmas, probabilities)]


def outcomes(scorer: Scorer, examples: Iterable[Example]) -> list[tuple[bool, bool, bool]]:
    """Whether the first offer is the word, whether it is the very form, and whether five hold the word."""
    results = []
    for example in examples:
        places = [each.at for each in listed(scorer, example)]
        word, form = example.right_word[places], example.right_form[places]
        results.append((bool(word[:1].any()), bool(form[:1].any()), bool(word[:5].any())))
    return results


def report(scorer: Scorer, examples: Sequence[Example]) -> str:
    groups = defaultdict(list)
    for example, outcome in zip(examples, outcomes(scorer, examples), strict=True):
        for kind in ("all", example.problem.kind):
            groups[kind].append(outcome)
    return "  ".join(
        "{} {:.1f}/{:.1f}/{:.1f} (n={})".format(kind, *100 * np.mean(rows, axis=0), len(rows))
        for kind, rows in sorted(groups.items())
    )
