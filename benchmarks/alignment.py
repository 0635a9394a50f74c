"""Score and time the aligner on texts that it was not trained on: `python -m benchmarks.alignment DATA`.

DATA holds parallel/. Merges and omissions are put in at random, so the right pairs are known.
"""

import argparse
import json
import random
from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import yakugo
from benchmarks.processes import measured
from training.bitexts import Bead, Habits, beads, documents, texts_of

SETS = {
    "faithful": ("wmt22", Habits(0.09, 0.01)),
    "loose": ("wmt23", Habits(0.25, 0.12)),
    "sentences, with sections left out": ("wmt22", Habits(0.1, 0.03, 0.004, is_split=True)),
}
PAIRS = 500
SIZES = (10_000, 100_000)
BINS = (0, 0.5, 0.8, 0.95, 1.01)
UNRELATED_SIZES = (6, 12, 30, 100)

Pair = tuple[tuple[int, ...], tuple[int, ...]]


def lines_and_pairs(made: Sequence[Bead]) -> tuple[list[str], set[Pair]]:
    texts, points = texts_of(made)
    pairs = {(tuple(range(i, k)), tuple(range(j, m))) for (i, j), (k, m) in pairwise(points) if i < k and j < m}
    return ["\n".join(texts.source), "\n".join(texts.english)], pairs


def score_sets(data: Path) -> None:
    chance, scores = random.Random(7), []
    for name, (corpus, habits) in SETS.items():
        rows = list(chain(*documents(data, corpus)))
        cases = [lines_and_pairs(list(beads(rows[at : at + PAIRS], habits, chance))) for at in range(0, 2000, PAIRS)]
        for method in ("auto", "gale-church"):
            right = total = 0
            for texts, wanted in cases:
                pairs = yakugo.align_texts(*texts, lines=True, method=method).pairs
                found = [(pair.score, (pair.source, pair.english) in wanted) for pair in pairs]
                right, total = right + sum(is_right for _, is_right in found), total + len(found) + len(wanted)
                scores += found if method == "auto" else []
            print(f"{name}, {method}: F1 {200 * right / total:.1f}", flush=True)
    for low, high in pairwise(BINS):
        own = np.array([each for each in scores if low <= each[0] < high])
        print(f"scores from {low}: n {len(own)}, mean {own[:, 0].mean():.1%}, right {own[:, 1].mean():.1%}")


def score_refusals(data: Path) -> None:
    rows = list(chain(*documents(data, "wmt23")))
    for size in UNRELATED_SIZES:
        refused = [0, 0]
        for start in range(0, 1800, 90):
            for shift in (0, 1):
                english = [row[1] for row in rows[start + shift * size :][:size]]
                try:
                    yakugo.align_texts("\n".join(row[0] for row in rows[start:][:size]), "\n".join(english), lines=True)
                except yakugo.InputError:
                    refused[shift] += 1
        print(f"{size} sentences, refused of 20: translations {refused[0]}, the next passage {refused[1]}", flush=True)


def time_sizes(data: Path) -> None:
    rows = list(chain(*documents(data, "kyoto-wikipedia")))
    for size in SIZES:
        made = list(beads(rows[: round(1.2 * size)], Habits(0.1, 0.02, 0.0005), random.Random(0)))
        texts, wanted = lines_and_pairs(made[: np.searchsorted(texts_of(made)[1].min(1), size)])
        with TemporaryDirectory() as folder:
            paths = [Path(folder, name) for name in ("ja.txt", "en.txt")]
            for path, text in zip(paths, texts, strict=True):
                path.write_text(text, encoding="utf-8")
            output, cost = measured("align", *paths, "--lines", "--format", "json")
        links = ((tuple(link["source"]), tuple(link["english"])) for link in map(json.loads, output.splitlines()))
        found = set(filter(all, links))
        print(f"{size:,} sentences a side: {cost}; F1 {200 * len(found & wanted) / (len(found) + len(wanted)):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    score_sets(data)
    score_refusals(data)
    time_sizes(data)


if __name__ == "__main__":
    main()
