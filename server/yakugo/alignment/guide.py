"""Find the rough course of the alignment, from coarse blocks down to sentences, however much is left out."""

from functools import partial
from typing import NamedTuple

import numpy as np

from yakugo.alignment.lattice import Lattice, last_sums, running
from yakugo.alignment.side import Matrix, Side
from yakugo.numeric import Array, log_of_one_plus, unit

PAIRS = ((1, 1), (1, 2), (2, 1))
OMISSIONS = ((1, 0), (0, 1), (4, 0), (0, 4))
PRIORS = (0, -2.5, -2.5, -4, -4, -6, -6)
DIMENSIONS = 256
COSINE_WEIGHT = 20
LENGTH_SPREAD = 0.22  # Of the log of the ratio.
PULL = 0.05  # Towards the diagonal, for blocks of which nothing is known.
BLOCK = 4
MOST_POINTS = 2_000_000
LEAST_WIDTH = 32


class Sketch(NamedTuple):
    vectors: Array  # Of the English terms that each sentence has or suggests.
    lengths: Array | None  # In the characters of the English. Those of blocks tell nothing.

    def part(self, start: int, end: int) -> Sketch:
        return Sketch(self.vectors[start:end], None if self.lengths is None else self.lengths[start:end])

    def coarser(self) -> Sketch:
        return Sketch(unit(np.add.reduceat(self.vectors, range(0, len(self.vectors), BLOCK))), None)


def sketches(source: Side, english: Side, links: Matrix, ratio: float) -> tuple[Sketch, Sketch]:
    uses, suggested = english.bags.sum(0), links.T @ source.bags.sum(0)
    rarity = np.log((english.bags.shape[0] + 10) / np.maximum(np.maximum(uses, suggested), 1))
    signs = np.random.default_rng(0).integers(0, 2, (len(uses), DIMENSIONS), np.int8) * 2 - 1
    basis = signs * (rarity * np.minimum(2 * suggested / np.maximum(uses, 1), 1)).astype(np.float32)[:, None]
    vectors = source.bags @ (links.sqrt() @ basis), english.bags @ basis
    for each in vectors:  # What all sentences share, such as "the", tells none apart.
        each -= (each.sum(0) / (len(each) + 10)) * each.any(1, keepdims=True)
    return Sketch(unit(vectors[0]), source.lengths * ratio), Sketch(unit(vectors[1]), english.lengths)


def rough_path(source: Sketch, english: Sketch) -> Array:
    corner = np.array([len(source.vectors), len(english.vectors)])
    width = max(LEAST_WIDTH, MOST_POINTS // int(corner.sum()))
    guide = np.array([(0, 0), corner])
    if width < corner.min():
        guide = np.minimum(rough_path(source.coarser(), english.coarser()) * BLOCK, corner)
    totals = [running(side.lengths) for side in (source, english) if side.lengths is not None]
    lattice = Lattice(guide, width + 1, PAIRS + OMISSIONS)
    return lattice.fill(partial(_scores, source.vectors, english.vectors, totals)).best_path()


def _scores(source: Array, english: Array, totals: list[Array], i: Array, j: Array) -> Array:
    top, left = max(i.min() - 2, 0), max(j.min() - 2, 0)
    cosines = np.pad(source[top : i.max()] @ english[left : j.max()].T, ((2, 0), (2, 0))) * COSINE_WEIGHT
    rows, columns = i - top + 1, j - left + 1
    scores = np.zeros((len(i), len(PRIORS), i.shape[1]), np.float32)
    scores[:, :3] = cosines[rows, columns][:, None]
    scores[:, 1] = (scores[:, 1] + cosines[rows, columns - 1]) * 0.5**0.5
    scores[:, 2] = (scores[:, 2] + cosines[rows - 1, columns]) * 0.5**0.5
    if totals:
        for shape, (up, across) in enumerate(PAIRS):
            gap = np.log((last_sums(totals[0], i, up) + 10) / (last_sums(totals[1], j, across) + 10)) / LENGTH_SPREAD
            scores[:, shape] += 1 - 3 * log_of_one_plus(gap**2 / 5)
    else:
        scores -= PULL * np.abs(i / max(len(source), 1) - j / max(len(english), 1))[:, None]
    return scores + np.array(PRIORS, np.float32)[:, None]
