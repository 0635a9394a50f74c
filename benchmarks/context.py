"""What the other spans and the sentences around bring: `python -m benchmarks.context WORK`.

WORK is the folder that `python -m training` filled. The problems are from WMT's test sets.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

from benchmarks.field import compare
from training.examples import RememberingModel
from training.links import TUNING_CORPORA, Pair, linked_pairs
from training.problems import Problem, problems
from yakugo import installation
from yakugo.gap import OTHER_GAP, Gap
from yakugo.progress import silent
from yakugo.ranking.other_gaps import with_others_filled
from yakugo.ranking.ranker import rank
from yakugo.spans.finder import SHORT_SENTENCE_WORDS

PROBLEMS = 700
NEAR_WORDS = 3


def beside_another(pairs: Sequence[Pair]) -> Iterator[Problem]:
    """Problems with a second span, at most `NEAR_WORDS` words away."""
    rng = random.Random(0)
    for pair in pairs:
        found = [problem for problem in problems(pair, rng) if problem.kind != "compound"]
        for one, other in islice(pairwise(found), 1):
            one, other = sorted((one, other), key=lambda problem: len(problem.gap.left))
            between = other.gap.left[len(one.gap.left + one.answer) :]
            if 0 < between.count(" ") <= NEAR_WORDS:
                right, left = between + OTHER_GAP + other.gap.right, one.gap.left + OTHER_GAP + between
                yield one._replace(gap=one.gap._replace(right=right, others=(other.gap.japanese,)))
                yield other._replace(gap=other.gap._replace(left=left, others=(one.gap.japanese,)))


def in_short_sentences(pairs: Sequence[Pair]) -> Iterator[Problem]:
    rng = random.Random(0)
    for before, pair, after in zip(pairs, pairs[1:], pairs[2:], strict=False):
        if pair.english.count(" ") < SHORT_SENTENCE_WORDS:
            for problem in problems(pair, rng):
                yield problem._replace(gap=problem.gap._replace(before=f"{before.english} ", after=f" {after.english}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    lexicon, model = installation.open_lexicon(silent), RememberingModel(work)
    pairs = [pair for corpus in reversed(TUNING_CORPORA) for pair in linked_pairs(work, corpus)]

    def trial(name: str, found: Iterator[Problem], *changes: Callable[[Gap], Gap]) -> None:
        offered = (p for p in found if any(e.text.lower() in p.accepted(lexicon) for e in rank(p.gap, lexicon, None)))
        chosen = list(islice(offered, PROBLEMS))
        before, after = (
            [rank(change(p.gap), lexicon, model)[0].text.lower() == p.answer.lower() for p in chosen]
            for change in changes
        )
        compare(name, before, after)

    def filled(gap: Gap) -> Gap:
        return with_others_filled(gap, lambda other: rank(other, lexicon, None))

    trial("the other span's English", beside_another(pairs), lambda gap: gap, filled)
    trial("the sentences around", in_short_sentences(pairs), lambda gap: Gap(*gap[:3]), lambda gap: gap)


if __name__ == "__main__":
    main()
