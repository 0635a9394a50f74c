"""Fit the networks that link words and score terms: `python -m training.mining DATA`.

The labels come from the dictionary, the translation table and the words' sounds. So a right link that none of them
knows counts as wrong, and the scores lean low.
"""

import argparse
import random
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.neural_network import MLPClassifier

from training.bitexts import Row, documents
from yakugo import installation
from yakugo.japanese.romaji import consonants
from yakugo.lexicon.database import Lexicon
from yakugo.mining import network
from yakugo.mining.english_tokens import EnglishReader
from yakugo.mining.japanese_tokens import japanese_tokens
from yakugo.mining.linking import Linker
from yakugo.mining.listed import ListedLinks, Listings
from yakugo.mining.terms import TermFinder
from yakugo.mining.tokens import Tokens
from yakugo.mining.views import Batch
from yakugo.numeric import Array
from yakugo.progress import silent

# Each corpus with the sizes of the samples that are drawn from it.
SAMPLES = {
    "tatoeba": (10, 30, 100, 300, 1000, 2000, 3000, 3000, 3000, 4000, 6000, 8000),
    "kyoto-wikipedia": (10, 20, 30, 60, 100, 200, 300, 500, 700, 1000, 1000, 2000),
    "python-docs": (10, 20, 50, 100, 300, 1000),
    "ami": (1000,),
}
RUN = 12  # Pairs that follow each other.
WITH_DICTIONARY, KNOWN_SHARE = 0.25, 0.7
KEPT_SHARE = 0.2  # Of the cells that are plainly no links.
UNKNOWN_WEIGHT = 0.3  # Of a wrong link between two words that have no right one.
UNITS, EPOCHS = (96, 32), 6


class Sample(NamedTuple):
    linker: Linker
    labels: list[Array]


def samples(data: Path, held_out: set[str], lexicon: Lexicon) -> Iterator[Sample]:
    chance = random.Random(0)
    for corpus, sizes in SAMPLES.items():
        rows = [row for row in chain(*documents(data, corpus)) if held_out.isdisjoint(row)]
        if corpus == "tatoeba":  # Its neighbours are paraphrases.
            chance.shuffle(rows)
        for size in (*sizes, *(size for size in sizes if size <= 300 for _ in range(4))):
            starts = chance.sample(range(0, len(rows), RUN), size // RUN + 1)
            with_dictionary = chance.random() < (WITH_DICTIONARY if size > 300 else 0.6)
            yield labelled([row for start in starts for row in rows[start : start + RUN]], lexicon, with_dictionary)


def labelled(rows: Sequence[Row], lexicon: Lexicon, with_dictionary: bool) -> Sample:
    japanese = Tokens(japanese_tokens(row[0]) for row in rows)
    english = Tokens(map(EnglishReader(lexicon).tokens, (row[1] for row in rows)))
    listings, chance = Listings(lexicon), np.random.default_rng(len(rows))
    listed = ListedLinks(japanese, english, listings)
    # A user's text has words that no dictionary knows.
    known = ListedLinks(japanese, english, listings, lambda keys: keys[chance.random(len(keys)) < KNOWN_SHARE])
    linker = Linker(japanese, english, known if with_dictionary else None)
    labels = [listed(batch) | _sound_alike(linker, batch) for batch in linker.batches]
    return Sample(linker, labels)


def _sound_alike(linker: Linker, batch: Batch) -> Array:
    sides = []
    for tokens, numbers in zip((linker.japanese, linker.english), batch[1:], strict=True):
        sounds = np.array(tokens.texts, object)[tokens.sound[numbers]]
        sides.append(
            (sounds, np.frompyfunc(lambda sound: c if len(c := consonants(sound)) > 2 else sound, 1, 1)(sounds))
        )
    is_katakana = linker.japanese.kinds[batch.japanese, 1] == 3
    same, alike = (ours[:, :, None] == theirs[:, None] for ours, theirs in zip(*sides, strict=True))
    return np.asarray(same | (alike & is_katakana[:, :, None]))


def link_rows(sample: Sample, rng: np.random.Generator) -> Iterator[tuple[Array, Array, Array]]:
    """Inputs, labels and weights. Where neither word has a label, the two may well be linked, so that counts less."""
    for number, labels in enumerate(sample.labels):
        cells, japanese, english, _ = sample.linker.inputs(number)
        is_known = labels.any(1, keepdims=True) | labels.any(2, keepdims=True)
        chances = np.where(labels | (sample.linker.links[number] > 0.03), 1, KEPT_SHARE)
        pairs, i, j = np.nonzero(rng.random(labels.shape) < chances * np.where(is_known, 1, UNKNOWN_WEIGHT))
        rows = np.hstack([cells[:, pairs, i, j].T, japanese[pairs, i], english[pairs, j]]).astype(np.float16)
        yield rows, labels[pairs, i, j], 1 / chances[pairs, i, j]


def term_rows(sample: Sample, lexicon: Lexicon) -> tuple[Array, Array, Array]:
    """A term is right if each of its words has a link within it, and it is no piece of a longer one."""
    linker = sample.linker
    right = {
        (batch.japanese[pair, i], batch.english[pair, j])
        for batch, labels in zip(linker.batches, sample.labels, strict=True)
        for pair, i, j in zip(*np.nonzero(labels), strict=True)
    }
    known = [set(side) for side in zip(*right, strict=True)]
    found, labels, weights = TermFinder(linker, lexicon).terms(), [], []
    for first, size, its_first, its_size, _ in found.uses.tolist():
        sides = range(first, first + size), range(its_first, its_first + its_size)
        inner = [(i, j) for i in sides[0] for j in sides[1] if (i, j) in right]
        lacking = [set(side) - {link[at] for link in inner} for at, side in enumerate(sides)]
        outer = [(i, j) for i in _beside(sides[0], linker.japanese) for j in sides[1]]
        outer += ((i, j) for i in sides[0] for j in _beside(sides[1], linker.english))
        labels.append(not any(lacking) and right.isdisjoint(outer))
        weights.append(1 if labels[-1] or any(map(set.intersection, lacking, known, strict=True)) else UNKNOWN_WEIGHT)
    return found.features, np.array(labels), np.array(weights)


def _beside(run: range, tokens: Tokens) -> list[int]:
    seams = {run[0]: run[0] - 1, run.stop: run.stop}
    return [token for seam, token in seams.items() if seam < len(tokens.gap) and tokens.gap[seam] != tokens.apart]


def fit(parts: Iterator[tuple[Array, Array, Array]], units: tuple[int, ...]) -> network.Network:
    rows, labels, weights = map(np.concatenate, zip(*parts, strict=True))
    model, rng = MLPClassifier(units, alpha=1e-3, batch_size=512, random_state=0), np.random.default_rng(0)
    rounds = [part for _ in range(EPOCHS) for part in np.array_split(rng.permutation(len(rows)), 20)]
    for done, part in enumerate(rounds):
        model.partial_fit(rows[part].astype(np.float32), labels[part], weights[part], [False, True])
        model._optimizer.learning_rate_init = 4e-3 * (1 - (done + 1) / len(rounds))
    print(f"{len(rows):,} rows, loss {model.loss_:.4f}", flush=True)
    return [each.astype(np.float32) for layer in zip(model.coefs_, model.intercepts_, strict=True) for each in layer]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds parallel/")
    parser.add_argument("--without", type=Path, nargs="*", default=[], help="TSV files of sentences to hold out")
    arguments = parser.parse_args()
    held_out = {cell for path in arguments.without for cell in re.split("[\t\n]", path.read_text(encoding="utf-8"))}
    lexicon, rng = installation.open_lexicon(silent), np.random.default_rng(0)
    made, networks = list(samples(arguments.data, held_out, lexicon)), []
    for _ in range(network.ROUNDS):
        networks.append(fit((part for sample in made for part in link_rows(sample, rng)), UNITS))
        for sample in made:
            list(sample.linker.run_round(networks[-1]))
    networks.append(fit((term_rows(sample, lexicon) for sample in made), (24,)))
    arrays = {
        f"{at} {layer}": own.astype(np.float16) for at, each in enumerate(networks) for layer, own in enumerate(each)
    }
    np.savez_compressed(network.WEIGHTS, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
