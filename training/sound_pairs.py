"""Katakana with their Latin spellings, from JMdict and JMnedict, cut into a chunk of letters for each beat."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from yakugo.lexicon import glosses, source
from yakugo.lexicon.entries import Entry, read_names
from yakugo.numeric import Array
from yakugo.ranking.glosser.sounds import MAX_CHUNK, beats, without_accents

KATAKANA = re.compile(r"[ァ-ヶ][ァ-ヶー・]+")
ITERATIONS = 9
LEAST_LOG_PROBABILITY = -3.8  # For each beat. Below it, a gloss is a translation and no spelling.
DISCOUNT = 1.1  # Taken off each count, so that a pair cannot vouch for itself.
BEHIND_BEST_GLOSS = 5  # A common word's gloss that sounds so much less alike than another is no spelling either.
FOLDS = 40
JUDGED_FOLD, TUNING_FOLD = 0, 1  # The networks see neither.
_LENGTH_ODDS = (0.1, 0.5, 1, 0.1, 0.01)


class SoundPair(NamedTuple):
    katakana: str
    english: str  # As the dictionary spells it, but without accents.
    is_name: bool
    chunks: tuple[str, ...] = ()

    @property
    def fold(self) -> int:
        """All katakana of a spelling share one."""
        return zlib.crc32(self.english.lower().replace(" ", "").encode()) % FOLDS


def sound_pairs() -> list[SoundPair]:
    pairs = list(dict.fromkeys(_listed()))
    shapes = defaultdict(list)
    for pair in pairs:
        said, letters = beats(pair.katakana), pair.english.lower()
        if len(said) <= 2 * len(letters) <= 6 * len(said) <= 120:
            shapes[len(said), len(letters)].append(pair)
    numbers: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    lattices = [np.array([_lattice(pair, numbers) for pair in group], np.int32) for group in shapes.values()]
    owners = np.unique([beat for beat, _ in numbers], return_inverse=True)[1]
    odds = np.array([_LENGTH_ODDS[len(chunk)] for _, chunk in numbers])
    for iteration in range(ITERATIONS):
        counts = sum((_expected_counts(lattice, odds) for lattice in lattices), np.zeros(len(odds)))
        odds = np.maximum(counts - DISCOUNT * (iteration > 1), 1e-5) / (np.bincount(owners, counts) + 1)[owners]
    groups = zip(shapes.values(), lattices, strict=True)
    cut = sorted((each for group, lattice in groups for each in _cut(group, lattice, np.log(odds))), reverse=True)
    best = {pair.katakana: likeness for likeness, pair in reversed(cut)}
    return [pair for likeness, pair in cut if pair.is_name or likeness > best[pair.katakana] - BEHIND_BEST_GLOSS]


def _listed() -> Iterator[SoundPair]:
    def pairs(katakana: str, english: str, is_name: bool) -> Iterator[SoundPair]:
        plain = without_accents(english)
        if KATAKANA.fullmatch(katakana) and re.fullmatch(r"(?!to )[A-Za-z']+(?: [A-Za-z']+)*", plain):
            if katakana.count("・") == plain.count(" "):
                yield from (SoundPair(*part, is_name) for part in zip(katakana.split("・"), plain.split(), strict=True))
            elif "・" not in katakana:
                yield SoundPair(katakana, plain, is_name)

    for spelling, names in (line.split("\t") for line in source.lines(source.JMNEDICT) if KATAKANA.match(line)):
        for name in read_names(names):
            yield from pairs(spelling, name.english, True)
    for entry in map(Entry.from_json, source.lines(source.JMDICT)):
        for reading in (form.text for form in entry.readings if KATAKANA.fullmatch(form.text)):
            for gloss in (gloss for sense in entry.senses for gloss in sense.glosses[:2]):
                for phrase in glosses.phrases(gloss):
                    yield from pairs(reading, phrase, not phrase.islower())


def _lattice(pair: SoundPair, numbers: defaultdict[tuple[str, str], int]) -> list[list[list[int]]]:
    """For each beat, place in the letters and length, the number of that beat with that chunk."""
    letters = pair.english.lower()
    chunks = [[letters[start : start + n] for n in range(MAX_CHUNK + 1)] for start in range(len(letters) + 1)]
    return [[[numbers[beat, chunk] for chunk in row] for row in chunks] for beat in beats(pair.katakana)]


def _expected_counts(lattice: Array, odds: Array) -> Array:
    """The forward-backward algorithm, for pairs of one shape."""
    pairs, steps, places, _ = lattice.shape
    edges = odds[lattice]
    before, after = np.zeros((2, steps + 1, pairs, places + MAX_CHUNK))
    before[0, :, 0] = after[steps, :, places - 1] = 1
    for step, back in zip(range(steps), reversed(range(steps)), strict=True):
        for n in range(MAX_CHUNK + 1):
            before[step + 1, :, n : n + places] += before[step, :, :places] * edges[:, step, :, n]
            after[back, :, :places] += after[back + 1, :, n : n + places] * edges[:, back, :, n]
    for n in range(MAX_CHUNK + 1):
        edges[..., n] *= (before[:-1, :, :places] * after[1:, :, n : n + places]).swapaxes(0, 1)
    # A floor keeps the pairs that are no spellings from teaching much.
    totals = after[0, :, 0] + np.exp(2 * LEAST_LOG_PROBABILITY * steps)
    return np.bincount(lattice.ravel(), (edges / totals[:, None, None, None]).ravel(), len(odds))


def _cut(pairs: Sequence[SoundPair], lattice: Array, log_odds: Array) -> Iterator[tuple[float, SoundPair]]:
    """Those that sound alike, each with its likeliest chunks and their log-probability."""
    _, steps, places, _ = lattice.shape
    edges = log_odds[lattice]
    best = np.full((len(pairs), places + MAX_CHUNK), -np.inf)
    best[:, places - 1] = 0
    lengths = []
    for step in reversed(range(steps)):
        ways = np.stack([best[:, n : n + places] + edges[:, step, :, n] for n in range(MAX_CHUNK + 1)])
        best[:, :places] = ways.max(axis=0)
        lengths.append(ways.argmax(axis=0))
    least = LEAST_LOG_PROBABILITY * (steps + np.array([pair.is_name for pair in pairs]))
    for row in np.flatnonzero(best[:, 0] > least).tolist():
        letters, start, chunks = pairs[row].english.lower(), 0, []
        for length in reversed(lengths):
            chunks.append(letters[start : start + length[row, start]])
            start += len(chunks[-1])
        yield best[row, 0], pairs[row]._replace(chunks=tuple(chunks))
