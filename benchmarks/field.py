"""What the writer's own corpus, draft and choices bring: `python -m benchmarks.field WORK`.

WORK is the folder that `python -m training` filled. The problems are from Python documents that no scorer has seen.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from training import judging, preferences
from training.examples import make_examples
from training.plan import KYOTO, Plan
from yakugo import installation
from yakugo.progress import silent
from yakugo.ranking.preferences import WEIGHTS
from yakugo.ranking.scorer import shipped_scorer


def compare(name: str, before: Sequence[bool], after: Sequence[bool]) -> None:
    shares = (f"{100 * sum(each) / len(each):.1f}" for each in (before, after))
    removed = 100 * (1 - after.count(False) / before.count(False))
    print(f"{name:62} n {len(before):4}  first {' -> '.join(shares)}  errors removed {removed:.0f}%", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    plan = Plan(parser.parse_args().work)
    unknown, known = plan.python(knows_field=False), plan.python(knows_field=True)
    trials = {
        "own field, table without Python": unknown,
        "own field, table with the other documents": known,
        "another field": unknown._replace(field=plan.field(KYOTO, 0, 10)),
    }
    for name, job in trials.items():
        pairs = zip(*(make_examples([each], plan.work) for each in (job._replace(field=""), job)), strict=True)
        # Where neither has the answer, the link is nearly always wrong.
        sides = list(zip(*(pair for pair in pairs if any(e.right_word.any() for e in pair)), strict=True))
        for with_model in (True, False):
            seen = ([example.as_seen(with_model) for example in side] for side in sides)
            before, after = ([first for first, *_ in judging.outcomes(shipped_scorer(with_model), s)] for s in seen)
            compare(name + ("" if with_model else ", no model"), before, after)
    drafts, weights = preferences.Drafts(plan, installation.open_lexicon(silent)), json.loads(WEIGHTS.read_bytes())
    cases = list(drafts.habit_cases(shipped_scorer(True), make_examples([unknown._replace(field="")], plan.work)))
    before = preferences.first_is_right(cases, {})
    compare("the draft so far", before, preferences.first_is_right(cases, weights | {"accepted": 0}))
    compare("the draft and accepted choices", before, preferences.first_is_right(cases, weights))


if __name__ == "__main__":
    main()
