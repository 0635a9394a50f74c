"""Gale and Church's method, as Htay et al. use it. It reads nothing but the lengths."""

from functools import partial

import numpy as np
from scipy.special import log_ndtr

from yakugo.alignment.lattice import Lattice, Path, last_sums, running
from yakugo.numeric import Array

PRIORS = {(1, 1): 0.89, (2, 1): 0.089, (1, 2): 0.089, (2, 2): 0.011, (1, 0): 0.0099, (0, 1): 0.0099}
VARIANCE = 6.8  # For each English character.
WIDTH, WIDEST = 32, 1024
MOST_POINTS = 10_000_000


def path(source: Array, english: Array) -> Path:
    """From the sentences' lengths. The band is widened for as long as the path runs along its edge."""
    scorer = partial(_scores, running(source * english.sum() / source.sum()), running(english))
    points, width = np.array([(0, 0), (len(source), len(english))]), WIDTH
    while True:
        lattice = Lattice(points, width, list(PRIORS)).fill(scorer)
        points, width = lattice.best_path(), 2 * width
        if not lattice.touches_edge(points) or width > min(WIDEST, MOST_POINTS // lattice.levels):
            return Path(points, lattice.to_chances().scores[lattice.places(points)])


def _scores(source: Array, english: Array, i: Array, j: Array) -> Array:
    rows = []
    for (up, across), prior in PRIORS.items():
        one, other = last_sums(source, i, up), last_sums(english, j, across)
        deviation = np.abs(one - other) / np.sqrt(VARIANCE * (one + other + 1) / 2)
        rows.append(np.log(2 * prior) + log_ndtr(-deviation))
    return np.stack(rows, 1)
