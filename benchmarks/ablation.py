"""What each kind of evidence is worth: `python -m benchmarks.ablation PROBLEMS WORK`.

WORK is the folder that `python -m training` filled. One network is trained for each row, without that evidence.
"""

import argparse
import json
import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.accuracy import is_paper_like
from training import judging, scorer
from training.examples import EXAMPLES_FILE, Example, Job, make_examples
from training.plan import Plan
from training.problems import Problem
from yakugo.gap import Gap
from yakugo.ranking.scorer import Scorer

TABLE = ("table ", "sibling ", "form log share", "translated uses")
VECTORS = ("near ", "behind nearest", "model near ", "synonym", "kin", "crowding", "japanese has vector")
HITS = ("general ", "takes ", "lemma hits")


def without_table(example: Example) -> Example:
    others = example.has("in dictionary") | example.has("near word")
    return example.only(others).without(TABLE)


def without_vectors(example: Example) -> Example:
    return example.only(~example.has("near word")).without(VECTORS)


ROWS: dict[str, Callable[[Example], Example]] = {
    "everything": lambda e: e,
    "no translation table": without_table,
    "no word vectors or near words": without_vectors,
    "no phrase hits or small model": lambda e: e.without([*HITS, "small "]),
    "no model": lambda e: e.as_seen(with_model=False),
    "no model or small model": lambda e: e.as_seen(with_model=False).without(["small "]),
    "no model, small model or phrase hits": lambda e: e.as_seen(with_model=False).without([*HITS, "small "]),
    "the dictionary alone": lambda e: without_table(without_vectors(e.as_seen(False))).without([*HITS, "small "]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    words = [p for p in map(json.loads, arguments.problems.read_bytes().splitlines()) if p["kind"] == "word"]
    problems = [
        Problem(Gap(p["left"], p["japanese"], p["right"]), p["answer"], "", "", forms=frozenset(p["forms"]))
        for p in words
    ]
    judged = make_examples([Job(problems, Plan(arguments.work).table(), is_learner=False)], arguments.work)
    examples = [e for e in pickle.loads((arguments.work / EXAMPLES_FILE).read_bytes()) if not e.field]
    for name, change in ROWS.items():
        fitted = Scorer(scorer.fit(list(map(change, examples)), networks=1))
        outcomes = 100 * np.array(judging.outcomes(fitted, map(change, judged)))
        first, exact, five = outcomes.mean(axis=0)
        paper_like = outcomes[list(map(is_paper_like, words)), 0].mean()
        print(
            f"{name:38} first {first:.1f}  exact {exact:.1f}  five {five:.1f}  paper-like {paper_like:.1f}", flush=True
        )


if __name__ == "__main__":
    main()
