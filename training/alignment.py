"""Fit the network that scores beads, as a conditional random field: `python -m training.alignment DATA`."""

import argparse
import random
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training.bitexts import Bead, Habits, beads, documents, texts_of
from yakugo import installation
from yakugo.alignment import aligner, network
from yakugo.alignment.features import PAIRS, Features
from yakugo.alignment.lattice import Lattice, running
from yakugo.numeric import Array
from yakugo.progress import silent

MIX = {"kyoto-wikipedia": 0.45, "ami": 0.2, "python-docs": 0.15, "tatoeba": 0.15, "talpco": 0.05}
TEXTS = 1200
SIZES = {2: 15, 5: 25, 12: 25, 30: 15, 80: 9, 200: 6, 500: 5}  # In pairs, each with its share of the texts.
WITHOUT_DICTIONARY = 0.25
UNRELATED = 0.08
LEAST_TO_TELL = 80  # Without a dictionary, fewer sentences do not show that two texts are unrelated.
WIDTH = 8
PIECE_BEADS = 60
UNITS = 32
EPOCHS = 5
LEARNING_RATE = 0.01


class Example(NamedTuple):
    lattice: Lattice
    features: Array
    right: Array  # The points of the right path.


def _drawn[T](shares: Mapping[T, float], chance: random.Random) -> T:
    return chance.choices(list(shares), list(shares.values()))[0]


def examples(data: Path) -> Iterator[Example]:
    chance, lexicon = random.Random(0), installation.open_lexicon(silent)
    corpora = {name: list(chain(*documents(data, name))) for name in MIX}
    for _ in range(TEXTS):
        rows, size = corpora[_drawn(MIX, chance)], _drawn(SIZES, chance)
        start = chance.randrange(len(rows) - 2 * size)
        habits = Habits(chance.uniform(0.03, 0.3), chance.uniform(0, 0.42) ** 2, 0.003, chance.random() < 0.4)
        made = list(beads(rows[start : start + size], habits, chance))
        has_dictionary = chance.random() > WITHOUT_DICTIONARY
        if chance.random() < UNRELATED and (has_dictionary or size >= LEAST_TO_TELL):
            made = [Bead([row[0]], []) for row in rows[start : start + size]]
            made += [Bead([], [row[1]]) for row in rows[start + size : start + 2 * size]]
        if not (any(bead.source for bead in made) and any(bead.english for bead in made)):
            continue
        texts, right = texts_of(made)
        own = aligner.Aligner(texts, lexicon, is_japanese=has_dictionary)
        # The table has seen these corpora, and fits a user's text less well.
        own.known.data *= np.random.default_rng(start).random(own.known.nnz) > chance.uniform(0, 0.6)
        for _ in range(aligner.ROUGH_ROUNDS):
            own.learn(rough := own.rough_path())
        if not any(bead.source and bead.english for bead in made):  # Where the aligner would look.
            right = running(
                np.repeat(
                    np.tile(np.eye(2, dtype=int), (len(rough.chances), 1)), np.diff(rough.points, axis=0).ravel(), 0
                )
            )
        features = own.features()
        for first in range(0, len(right) - 1, PIECE_BEADS):
            yield _example(right[first : first + PIECE_BEADS + 1], features)


def _example(right: Array, features: Features) -> Example:
    lattice = Lattice(right, WIDTH, network.SHAPES)
    values = features.at(*lattice.points(0, lattice.levels))
    return Example(lattice, values.reshape(*values.shape[:2], -1).astype(np.float16), right)


def gradients(example: Example, weights: network.Weights) -> tuple[dict[str, Array], float]:
    """With the number of wrong pairs to expect. Any way to leave out the sentences that have no partner is right."""
    lattice, features = example.lattice, example.features.astype(np.float32)
    hidden = network.hidden_layer(features, weights)
    scores = network.bead_scores(features, hidden, weights).reshape(-1, lattice.levels, lattice.width).swapaxes(0, 1)
    right = tuple(each[np.diff(example.right, axis=0).all(1)] for each in lattice.places(example.right))
    forced = np.zeros_like(scores)
    forced[:, : len(PAIRS)] = -100
    forced[right] = 100
    chances = []
    for each in (scores, scores + forced):
        lattice.scores[: lattice.levels] = each
        chances.append(lattice.to_chances().scores[: lattice.levels].copy())
    errors = (chances[0] - chances[1]).swapaxes(0, 1).reshape(len(network.SHAPES), -1)
    of_pairs = errors[: len(PAIRS), :, None]
    inner = (hidden > 0) * weights["out"][:, None] * of_pairs.swapaxes(1, 2)
    return {
        "bias": errors.sum(1),
        "direct": (features @ of_pairs).sum((0, 2)),
        "out": (hidden @ of_pairs).sum((0, 2)),
        "in": (inner @ features.swapaxes(1, 2)).sum(0),
        "in bias": inner.sum(2),
    }, float((1 - chances[0][right]).sum())


def fit(made: list[Example]) -> network.Weights:
    rng, inputs = np.random.default_rng(0), made[0].features.shape[1]
    weights = {
        "in": rng.normal(0, inputs**-0.5, (UNITS, inputs)),
        "in bias": np.zeros((len(PAIRS), UNITS)),
        "out": rng.normal(0, 0.1, UNITS),
        "direct": np.zeros(inputs),
        "bias": np.array([0, *[-3] * (len(network.SHAPES) - 1)]),
    }
    weights = {name: weight.astype(np.float32) for name, weight in weights.items()}
    means, squares = ({name: np.zeros_like(weight) for name, weight in weights.items()} for _ in range(2))
    step, steps = 0, EPOCHS * len(made)
    for epoch in range(EPOCHS):
        wrong = 0.0
        for number in rng.permutation(len(made)):
            slopes, missed = gradients(made[number], weights)
            wrong, step = wrong + missed, step + 1
            for name, slope in slopes.items():  # Adam.
                means[name] += 0.1 * (slope - means[name])
                squares[name] += max(0.005, 1 / step) * (slope**2 - squares[name])
                weights[name] -= LEARNING_RATE * (1 - step / steps) * means[name] / np.sqrt(squares[name] + 1e-6)
        print(f"epoch {epoch + 1}: {wrong / len(made):.2f} pairs missed in a piece", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds parallel/")
    np.savez_compressed(network.WEIGHTS, allow_pickle=False, **fit(list(examples(parser.parse_args().data))))


if __name__ == "__main__":
    main()
