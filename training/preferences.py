"""Fit the weights of what comes after the scorer: the draft's own words, accepted choices, and web hits.

A translator's document up to a problem stands for the draft, and some of their earlier words for accepted choices.
The other documents of the problem's field stand for the web: like it, they know what the built-in counts do not.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from training.examples import Example
from training.fields import open_field
from training.judging import listed
from training.links import Pair, linked_pairs
from training.plan import KYOTO, PYTHON, Plan, fold
from training.problems import problems
from yakugo.choices import after_choice
from yakugo.document import NEARBY_CHARACTERS
from yakugo.english.words import spaced_words
from yakugo.gap import Equivalent, Word
from yakugo.lexicon.database import Lexicon
from yakugo.method import AUTO
from yakugo.ranking import by_web
from yakugo.ranking.preferences import habit_features, uses, web_features
from yakugo.ranking.scorer import Scorer
from yakugo_corpus.query import phrase, spell

WITH_DOCUMENTS = (PYTHON, KYOTO, "ami")
ACCEPTED_SHARE = 0.5  # The other times, the writer knew the English.


class Case(NamedTuple):
    """The listed words of one problem."""

    scores: list[float]
    features: list[dict[str, float]]
    right: list[bool]


class Drafts:
    def __init__(self, plan: Plan, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._field = cache(lambda *name: open_field(plan.work, plan.field(*name)))
        self._documents: defaultdict[str, list[Pair]] = defaultdict(list)
        self._corpora = {}
        for corpus in WITH_DOCUMENTS:
            for pair in linked_pairs(plan.work, corpus):
                self._documents[pair.document].append(pair)
                self._corpora[pair.document] = corpus

    def habit_cases(self, scorer: Scorer, examples: Iterable[Example]) -> Iterator[Case]:
        for example in examples:
            if (earlier := self._earlier(example)) and example.right_word.any():
                draft = spaced_words(" ".join(pair.english for pair in earlier)[-NEARBY_CHARACTERS:])
                accepted = self._accepted(example.problem.gap.japanese, earlier)
                offers = listed(scorer, example)
                lemmas = [example.lemmas[at] for at, _ in offers]
                features = [habit_features(uses(self._word(lemma), draft), accepted.get(lemma, 0)) for lemma in lemmas]
                yield Case([score for _, score in offers], features, [example.right_word[at] for at, _ in offers])

    def web_cases(self, scorer: Scorer, examples: Iterable[Example]) -> Iterator[Case]:
        for example in examples:
            document = example.problem.document
            if document in self._corpora:
                index = self._field(self._corpora[document], fold(document))
                offers = {example.texts[at]: (at, score) for at, score in listed(scorer, example)}
                local = [Equivalent(text, score, "", "", "") for text, (_, score) in offers.items()]
                for row in by_web.plan(example.problem.gap, AUTO, local):
                    if any(hits := [index.count(phrase(spell(query))) for query in row.values()]):
                        right = [example.right_word[offers[text][0]] for text in row]
                        yield Case([offers[text][1] for text in row], list(map(web_features, hits)), right)
                        break

    def _earlier(self, example: Example) -> list[Pair]:
        left, _, right = example.problem.gap[:3]
        pairs = self._documents.get(example.problem.document, [])
        places = (at for at, p in enumerate(pairs) if p.english.startswith(left) and p.english.endswith(right[-10:]))
        return pairs[: next(places, 0)]

    def _accepted(self, japanese: str, earlier: Sequence[Pair]) -> dict[str, float]:
        rng, weights = random.Random(japanese), dict[str, float]()
        for pair in (pair for pair in earlier if japanese[:1] in pair.japanese):
            for problem in problems(pair, rng):
                if problem.gap.japanese == japanese and rng.random() < ACCEPTED_SHARE:
                    weights = after_choice(weights, self._lexicon.lemma(problem.answer.lower()))
        return weights

    def _word(self, lemma: str) -> Word:
        return Word("", lemma, tuple({lemma.lower()}.union(*self._lexicon.inflections(lemma).values())))


def fit(cases: Iterable[Case]) -> dict[str, float]:
    usable = [case for case in cases if any(case.right)]
    names = list(usable[0].features[0])
    offsets, rows, right = (
        pad_sequence([torch.tensor(np.array(each)) for each in part], batch_first=True, padding_value=padding)
        for part, padding in (
            ([np.log(np.maximum(case.scores, 1e-9)) for case in usable], -1e4),
            ([[[float(row[name]) for name in names] for row in case.features] for case in usable], 0),
            ([case.right for case in usable], False),
        )
    )
    weights = torch.zeros(len(names), dtype=torch.double, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimizer.zero_grad()
        scores = offsets + rows @ weights
        mean = (scores.logsumexp(dim=1) - scores.masked_fill(~right, -1e4).logsumexp(dim=1)).mean()
        mean.backward()
        return float(mean.detach())

    optimizer.step(loss)
    return {name: round(weight, 2) for name, weight in zip(names, weights.tolist(), strict=True)}


def first_is_right(cases: Iterable[Case], weights: Mapping[str, float]) -> list[bool]:
    """A feature that `weights` lacks is left out."""
    results = []
    for scores, features, right in cases:
        pushes = [sum(weights.get(name, 0) * value for name, value in row.items()) for row in features]
        results.append(right[int(np.argmax(np.exp(pushes) * scores))])
    return results
