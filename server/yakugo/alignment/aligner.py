"""The default method. Each round learns from the last one's pairs: the words, the lengths and the paragraphs."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yakugo.alignment import guide, links, network, terms
from yakugo.alignment.features import PAIRS, Features, Habits
from yakugo.alignment.lattice import Lattice, Path, last_sums, running
from yakugo.alignment.side import Matrix, Side
from yakugo.lexicon.database import Lexicon
from yakugo.numeric import Array
from yakugo.progress import Progress

STEP = "Aligning"
ROUGH_ROUNDS, FINE_ROUNDS = 2, 2
WIDTH = 12
LEAST_CHANCE = 0.2  # With less, sentences are listed alone.
SURE = 0.6  # With less, a pair teaches nothing.
USUAL_SPREAD, USUAL_PAIRS = 0.2, 5
BREAKS = 3  # After a sentence: none, the end of a passage, or that with a blank line.


class Texts(NamedTuple):
    """The sentences of several documents in a row. None is empty."""

    source: Sequence[str]
    english: Sequence[str]
    source_breaks: Array
    english_breaks: Array
    corners: Array  # The points at which the documents start, and then the last.

    def beads_by_document(self, points: Array) -> list[slice]:
        return [slice(*ends) for ends in pairwise(np.searchsorted(points.sum(1), self.corners.sum(1)))]


class Aligner:
    def __init__(self, texts: Texts, lexicon: Lexicon, is_japanese: bool) -> None:
        stem = terms.stemmer(lexicon.lemma)
        self.texts = texts
        self.source = Side.of(texts.source, partial(terms.japanese_terms if is_japanese else terms.any_terms, stem))
        self.english = Side.of(texts.english, partial(terms.any_terms, stem))
        self.known: Matrix = links.shared_links(self.source, self.english)
        if is_japanese:
            words = {word for sentence in texts.english for word in terms.words_of(sentence)}
            self.known = links.dictionary_links(self.source, self.english, words, lexicon, stem)
        ratio = np.exp(np.log(self.english.lengths).mean() - np.log(self.source.lengths).mean())
        self._habits = Habits(self.known, ratio, USUAL_SPREAD, is_japanese)
        self._at_breaks, self._across_breaks = np.zeros((BREAKS, BREAKS)), np.zeros((2, BREAKS))

    def run(self, progress: Progress) -> Path:
        progress(STEP, 1 / (1 + ROUGH_ROUNDS + FINE_ROUNDS))
        path = self.rough_path()
        for done in range(1, ROUGH_ROUNDS + FINE_ROUNDS):
            progress(STEP, (1 + done) / (1 + ROUGH_ROUNDS + FINE_ROUNDS))
            self.learn(path)
            path = self.rough_path() if done < ROUGH_ROUNDS else self.fine_path(path, network.shipped_weights())
        return path

    def rough_path(self) -> Path:
        source, english = guide.sketches(self.source, self.english, self._habits.links, self._habits.ratio)
        parts = [
            guide.rough_path(source.part(start[0], end[0]), english.part(start[1], end[1]))[1:] + start
            for start, end in pairwise(self.texts.corners)
        ]
        points = np.concatenate([self.texts.corners[:1], *parts])
        return Path(points, np.ones(len(points) - 1))

    def fine_path(self, rough: Path, weights: network.Weights) -> Path:
        features = self.features()
        points, chances = [self.texts.corners[:1]], []
        for beads in self.texts.beads_by_document(rough.points):
            part = rough.points[beads.start : beads.stop + 1]
            lattice = Lattice(part, WIDTH, network.SHAPES).fill(partial(self._scores, features, weights))
            path = lattice.likeliest_beads(LEAST_CHANCE)
            points.append(path.points[1:])
            chances.append(path.chances)
        return Path(np.concatenate(points), np.concatenate(chances))

    def features(self) -> Features:
        return Features(self.source, self.english, self._habits)

    def learn(self, path: Path) -> None:
        is_sure = path.is_pair & (path.chances > SURE)
        if not is_sure.any():
            return
        starts, ends = path.points[:-1][is_sure].T, path.points[1:][is_sure].T
        sides = list(zip((self.source, self.english), starts, ends, strict=True))
        learned = links.learned_links(*(links.paired_bags(side.bags, start, end) for side, start, end in sides))
        source, english = (last_sums(running(side.lengths), end, end - start) for side, start, end in sides)
        ratio = english.sum() / source.sum()
        strays = np.abs(np.log((source * ratio + 10) / (english + 10)))
        spread = (strays.sum() + USUAL_PAIRS * USUAL_SPREAD) / (len(strays) + USUAL_PAIRS)
        self._habits = self._habits._replace(links=self.known.maximum(learned), ratio=ratio, spread=spread)
        self._learn_breaks(starts, ends)

    def _learn_breaks(self, starts: Array, ends: Array) -> None:
        """How far a paragraph's end on one side speaks for one on the other, and against a merge across it."""
        breaks = self.texts.source_breaks, self.texts.english_breaks
        shares = [(np.bincount(each, minlength=BREAKS) + 0.1) / (len(each) + 0.1 * BREAKS) for each in breaks]
        apart = np.outer(*shares)
        counts = np.bincount(breaks[0][ends[0] - 1] * BREAKS + breaks[1][ends[1] - 1], minlength=BREAKS**2)
        met = counts.reshape(BREAKS, BREAKS) + USUAL_PAIRS * apart
        self._at_breaks = np.log(met * met.sum() / np.outer(met.sum(1), met.sum(0))).clip(-3, 3)
        for side, (own, share) in enumerate(zip(breaks, shares, strict=True)):
            counts = np.bincount(own[starts[side][ends[side] - starts[side] > 1]], minlength=BREAKS)
            inner = counts + USUAL_PAIRS * share * [1, 0.3, 0.1]
            self._across_breaks[side] = np.log(inner / inner.sum() / share).clip(-3, 1)

    def _scores(self, features: Features, weights: network.Weights, i: Array, j: Array) -> Array:
        values = features.at(i, j).reshape(len(PAIRS), -1, i.size)
        scores = network.bead_scores(values, network.hidden_layer(values, weights), weights).reshape(-1, *i.shape)
        breaks = self.texts.source_breaks, self.texts.english_breaks
        scores[: len(PAIRS)] += self._at_breaks[breaks[0][i - 1], breaks[1][j - 1]]
        for side, ends in enumerate((i, j)):
            for back in range(2, max(map(max, PAIRS)) + 1):
                merging = [number for number, shape in enumerate(PAIRS) if shape[side] >= back]
                scores[merging] += self._across_breaks[side, breaks[side].take(ends - back, mode="clip")]
        return scores.swapaxes(0, 1)
