"""Fit a weight to each mark of the glosser's paths, so that the translator's wording comes first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

from training.examples import Job
from training.gloss_plan import LexiconWithout
from training.problems import Problem
from yakugo.english.surroundings import read_surroundings
from yakugo.ranking.glosser.choosing import Glosser
from yakugo.ranking.glosser.weighing import Mark, Weigher

LEAST_LIKENESS = 0.6  # Where no path is the answer, the most alike stands in for it,
STAND_IN_WEIGHT = 0.25  # and counts for so much.
LEAST_PROBLEMS = 3  # For a mark to get a weight.
PULL = 1.2  # Towards the default weights.
LEAST_WEIGHT = 0.06


class Choice(NamedTuple):
    """A problem's paths, with a row of marks for each."""

    problem: Problem
    texts: list[str]
    names: list[str]
    rows: Any

    def likeness(self) -> Any:
        answer = self.problem.answer
        if self.problem.kind == "katakana":
            return np.array([text == answer for text in self.texts], float)
        words = answer.lower().split()
        wanted = Counter([*words, *pairwise(words)])

        def overlap(own: list[str]) -> float:
            found = Counter([*own, *pairwise(own)])
            return 2 * (found & wanted).total() / (found.total() + wanted.total())

        return np.array([overlap(text.lower().split()) for text in self.texts])


def choice_of(problem: Problem, texts: list[str], marks: Sequence[Sequence[Mark]]) -> Choice:
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(name, len(columns)), value) for row, own in enumerate(marks) for name, value in own
    ]
    rows, numbers, values = np.array(cells, np.float32).reshape(-1, 3).T
    table = sparse.csr_matrix((values, (rows.astype(np.int32), numbers.astype(np.int32))), (len(texts), len(columns)))
    return Choice(problem, texts, list(columns), table)


def decode(job: Job, weights: Mapping[str, float]) -> list[Choice]:
    lexicon = LexiconWithout(job.table, job.problems)
    weigher, choices = Weigher(weights, lexicon.phrases), []
    for problem in job.problems:
        gap = problem.gap
        paths = Glosser(gap, read_surroundings(gap.left, gap.right), lexicon, None, weigher).paths()
        choices.append(choice_of(problem, [path.text for path in paths], [path.marks for path in paths]))
    return choices


def fit(choices: Sequence[Choice], defaults: Mapping[str, float], pull: float = PULL) -> dict[str, float]:
    likenesses = [choice.likeness() for choice in choices]
    usable = [
        (c, alike) for c, alike in zip(choices, likenesses, strict=True) if len(alike) and alike.max() >= LEAST_LIKENESS
    ]
    uses = Counter(name for choice, _ in usable for name in choice.names)
    names = sorted({*defaults, *(name for name in uses if uses[name] >= LEAST_PROBLEMS)})
    columns = {name: column for column, name in enumerate(names)}

    def renumbered(choice: Choice) -> Any:
        numbers, rows = np.array([columns.get(name, len(names)) for name in choice.names], np.int32), choice.rows
        return sparse.csr_matrix((rows.data, numbers[rows.indices], rows.indptr), (rows.shape[0], len(names) + 1))

    table = sparse.vstack([renumbered(choice) for choice, _ in usable], format="csr")[:, :-1]
    is_right = np.concatenate([alike == alike.max() for _, alike in usable])
    sizes = np.array([len(alike) for _, alike in usable])
    worth = np.array([1 if alike.max() == 1 else STAND_IN_WEIGHT for _, alike in usable])
    start = np.array([defaults.get(name, 0) for name in names])
    # Marks that many paths have would make the search zigzag, so they move in smaller steps.
    steps = 1 / np.sqrt(pull + np.asarray(table.power(2).sum(axis=0)).ravel() / 500)

    def shares(scores: Any) -> tuple[Any, Any]:
        firsts = np.cumsum(sizes) - sizes
        most = np.maximum.reduceat(scores, firsts)
        odds = np.exp(scores - most.repeat(sizes))
        totals = np.add.reduceat(odds, firsts)
        return most + np.log(totals), odds * (worth / totals).repeat(sizes)

    def loss(moves: Any) -> tuple[float, Any]:
        change = moves * steps
        scores = (table @ (start + change).astype(np.float32)).astype(float)
        (all_paths, found), (right_paths, wanted) = shares(scores), shares(np.where(is_right, scores, -1e4))
        slope = table.T @ (found - wanted).astype(np.float32) + pull * change
        return worth @ (all_paths - right_paths) + pull * change @ change / 2, slope * steps

    moves = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    weights = dict(zip(names, (start + moves * steps).round(2).tolist(), strict=True))
    return {name: weight for name, weight in weights.items() if abs(weight) >= LEAST_WEIGHT or name in defaults}


def report(choices: Sequence[Choice], weights: Mapping[str, float]) -> str:
    """For each kind of problem, how often the answer is first, among the first five, and among all."""
    places: dict[str, list[float]] = {}
    for choice in choices:
        order = np.argsort(-(choice.rows @ np.array([weights.get(name, 0) for name in choice.names])))
        texts = list(dict.fromkeys(choice.texts[at].lower() for at in order))
        answer = choice.problem.answer.lower()
        places.setdefault(choice.problem.kind, []).append(texts.index(answer) if answer in texts else np.inf)
    return "  ".join(
        "{} {:.1f}/{:.1f}/{:.1f} (n={})".format(
            kind, *(100 * np.mean(np.less(own, n)) for n in (1, 5, np.inf)), len(own)
        )
        for kind, own in sorted(places.items())
    )
