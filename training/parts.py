"""Fit the scorer that gives the words inside a phrase their probabilities, with no context."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from training import scorer
from training.examples import Example, Job, LexiconWithTable, example_of
from training.problems import widened
from yakugo.japanese.morphemes import morphemes
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser.words import WEIGHTS, part_candidates, part_features


def write(jobs: Sequence[Job]) -> None:
    examples: list[Example] = []
    for table in {id(job.table): job.table for job in jobs}.values():
        examples += _examples([job for job in jobs if job.table is table], LexiconWithTable(table))
    np.savez_compressed(WEIGHTS, allow_pickle=False, **scorer.fit(examples, networks=3))


def _examples(jobs: Sequence[Job], lexicon: Lexicon) -> Iterator[Example]:
    candidates_of = cache(lambda japanese: part_candidates(morphemes(japanese, short=True), lexicon))
    for problem in dict.fromkeys(problem for job in jobs for problem in job.problems if problem.kind != "compound"):
        candidates = candidates_of(problem.gap.japanese)
        lemmas = [candidate.lemma for candidate in candidates]
        accepted = widened(problem, candidates, lexicon).accepted(lexicon)
        right = np.array([lemma.lower() in accepted for lemma in lemmas], bool)
        yield example_of(problem, "", lemmas, lemmas, list(map(part_features, candidates)), right, right)
