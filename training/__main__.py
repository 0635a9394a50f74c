"""Rebuild the translation table and the scorers: `python -m training DATA WORK`."""

import argparse
import zlib
from itertools import chain
from pathlib import Path

import numpy as np

from training import scorer, table
from training.examples import Example, LexiconWithTable, RememberingModel, sample
from training.links import OPEN_CORPORA, TUNING_CORPORA, Pair, link, linked_pairs
from yakugo import installation
from yakugo.lexicon.source import TRANSLATIONS
from yakugo.ranking.scorer import WEIGHTS, Scorer

# A writer's text is unlike the table's, so most problems meet a table that has seen none of their corpus.
FOREIGN_PROBLEMS = {"tatoeba": 9000, "python-docs": 3500, "ami": 2000, "kyoto-wikipedia": 3500}
# The rest meet one that lacks only their documents.
NATIVE_PROBLEMS = {"kyoto-wikipedia": 6000}
TUNING_PROBLEMS = 5000
HELD_OUT_ONE_IN = 20


def is_held_out(pair: Pair) -> bool:
    return zlib.crc32(pair.document.encode()) % HELD_OUT_ONE_IN == 0


def make_examples(work: Path) -> tuple[list[Example], list[Example]]:
    """Write the table, and return examples to train on and examples to judge by."""
    counts = {corpus: table.count(linked_pairs(work, corpus)) for corpus in OPEN_CORPORA}

    def table_with(replaced: dict[str, table.Counts]) -> LexiconWithTable:
        return LexiconWithTable(table.merge(((counts | replaced)[c], w) for c, w in OPEN_CORPORA.items()))

    table.save(table.merge((counts[corpus], weight) for corpus, weight in OPEN_CORPORA.items()), TRANSLATIONS)
    installation.set_up()
    model = RememberingModel(work)
    examples = []
    for corpus, size in FOREIGN_PROBLEMS.items():
        pairs = (p for p in linked_pairs(work, corpus) if corpus not in NATIVE_PROBLEMS or is_held_out(p))
        examples += sample(corpus, pairs, size, table_with({corpus: table.count([])}), model)
    for corpus, size in NATIVE_PROBLEMS.items():
        rest = table.count(pair for pair in linked_pairs(work, corpus) if not is_held_out(pair))
        pairs = (pair for pair in linked_pairs(work, corpus) if is_held_out(pair))
        examples += sample(corpus, pairs, size, table_with({corpus: rest}), model)
    news = chain.from_iterable(linked_pairs(work, corpus) for corpus in TUNING_CORPORA)
    return examples, sample("tuning", news, TUNING_PROBLEMS, table_with({}), model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds parallel/")
    parser.add_argument("work", type=Path, help="a folder for what a second run can reuse (5 GB)")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    link(arguments.data, arguments.work)
    examples, tuning = make_examples(arguments.work)
    for with_model, path in WEIGHTS.items():
        weights = scorer.fit(examples, with_model)
        np.savez_compressed(path, allow_pickle=False, **weights)
        print(f"{path.name}, from {len(examples)} examples: {scorer.report(Scorer(weights), tuning)}")


if __name__ == "__main__":
    main()
