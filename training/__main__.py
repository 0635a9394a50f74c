"""Rebuild the word vectors, the translation table, the scorers and the glosser: `python -m training DATA WORK`."""

import argparse
import json
import pickle
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from training import gloss_plan, glosser, judging, meanings, parts, preferences, scorer, table
from training.examples import EXAMPLES_FILE, Example, make_examples
from training.links import link
from training.plan import Plan
from training.sound_pairs import sound_pairs
from training.wordnet import opposites
from yakugo import installation
from yakugo.lexicon import source
from yakugo.progress import silent
from yakugo.ranking import preferences as shipped_preferences
from yakugo.ranking.scorer import WEIGHTS, Scorer, shipped_scorer


def write_scorer(examples: Sequence[Example], news: Sequence[Example], with_model: bool) -> None:
    weights = scorer.fit([example.as_seen(with_model) for example in examples])
    np.savez_compressed(WEIGHTS[with_model], allow_pickle=False, **weights)
    print(WEIGHTS[with_model].name, judging.report(Scorer(weights), [each.as_seen(with_model) for each in news]))


def write_preferences(examples: Sequence[Example], plan: Plan) -> None:
    drafts, fitted = preferences.Drafts(plan, installation.open_lexicon(silent)), shipped_scorer(with_model=True)
    plain = [example for example in examples if not example.field]
    weights = preferences.fit(drafts.habit_cases(fitted, plain)) | preferences.fit(drafts.web_cases(fitted, plain))
    shipped_preferences.WEIGHTS.write_text(json.dumps(weights) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds parallel/ and english/")
    parser.add_argument("work", type=Path, help="a folder for what a second run can reuse")
    parser.add_argument("--wordnet", type=Path, default="/usr/share/wordnet", help="the folder of WordNet 3.0's files")
    arguments = parser.parse_args()
    work = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    link(arguments.data, work)
    plan = Plan(work)
    meanings.write(work, opposites(arguments.wordnet), installation.open_lexicon(silent))
    table.save(plan.table(), source.TRANSLATIONS)
    source.checksum.cache_clear()
    installation.set_up()
    jobs = list(plan.training())
    examples = make_examples(jobs, work)
    (work / EXAMPLES_FILE).write_bytes(pickle.dumps(examples))
    news = make_examples([plan.news()], work)
    for with_model in WEIGHTS:
        write_scorer(examples, news, with_model)
    write_preferences(examples, plan)
    parts.write(jobs)
    glosser.write(list(gloss_plan.training(plan, arguments.data, sound_pairs())), jobs, work)


if __name__ == "__main__":
    main()
