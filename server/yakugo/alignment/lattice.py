"""Paths through the grid of two texts, within a band.

A point (i, j) has i source sentences and j English ones behind it. A step from one point to another is a bead. The
points with the same i + j form a level, and no bead stays within one, so each level is one operation on arrays.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yakugo.numeric import Array

Shape = tuple[int, int]  # How many sentences a bead has on each side.
# From the i and the j of some levels' points, the scores of the beads that end there: [level, shape, point].
Scorer = Callable[[Array, Array], Array]

REACH = 8  # The most levels that a bead may span.
LEVELS_AT_ONCE = 96


class Path(NamedTuple):
    points: Array
    chances: Array  # For each bead.

    @property
    def is_pair(self) -> Array:
        return np.asarray(np.diff(self.points, axis=0).all(1))


class Lattice:
    def __init__(self, guide: Array, width: int, shapes: Sequence[Shape]) -> None:
        """The band follows `guide`, a row of points from its first corner to its last."""
        self._origin, (rows, columns) = guide[0], guide[-1] - guide[0]
        self._size = rows, columns
        self.shapes = np.array(shapes)
        self.width = width = min(width, min(rows, columns) + 1)
        self.levels = rows + columns + 1
        levels, (i, j) = np.arange(self.levels), (guide - self._origin).T
        least = np.maximum(levels - columns, 0)
        most = np.maximum(np.minimum(levels, rows) - width + 1, least)
        self._lows = np.clip(np.interp(levels, i + j, i).astype(int) - (width - 1) // 2, least, most)
        self.scores = np.zeros((self.levels + REACH + 1, len(shapes), width), np.float32)

    def fill(self, scorer: Scorer) -> Lattice:
        step = max(LEVELS_AT_ONCE, self.width)
        for start in range(0, self.levels, step):
            end = min(start + step, self.levels)
            self.scores[start:end] = scorer(*self.points(start, end))
        return self

    def points(self, start: int, end: int) -> tuple[Array, Array]:
        """The i and the j of those on these levels."""
        i = self._lows[start:end, None] + np.arange(self.width)
        j = np.arange(start, end)[:, None] - i
        return i.clip(0, self._size[0]) + self._origin[0], j.clip(0, self._size[1]) + self._origin[1]

    def best_path(self) -> Array:
        """Its points."""
        table, before = self._forward(np.maximum)
        flat, level, (i, _) = table.ravel(), self.levels - 1, self._size
        points, shapes = [(i, level - i)], self.shapes.tolist()
        while level:
            column = i - self._lows[level]
            up, across = shapes[(flat[before[level] + column] + self.scores[level, :, column]).argmax()]
            level, i = level - up - across, i - up
            points.append((i, level - i))
        path: Array = np.array(points[::-1]) + self._origin
        return path

    def to_chances(self) -> Lattice:
        """Replace each bead's score by the probability that the path has it."""
        forward, before = self._forward(np.logaddexp)
        backward, own, shapes = self._table(), slice(REACH, REACH + self.width), np.arange(len(self.shapes))
        later, shifts = self._neighbours(1)
        after = (later + REACH) * backward.shape[1] + REACH + shifts
        their_scores = (later * len(shapes) + shapes) * self.width + np.maximum(shifts, -self.width)
        ahead, scores = _windows(backward, self.width), _windows(self.scores, self.width)
        backward[REACH + self.levels - 1, REACH] = 0
        for level in range(self.levels - 2, -1, -1):
            backward[REACH + level, own] = np.logaddexp.reduce(ahead[after[level]] + scores[their_scores[level]])
        backward -= backward[REACH, REACH]
        for start in range(0, self.levels, LEVELS_AT_ONCE):
            levels = slice(start, min(start + LEVELS_AT_ONCE, self.levels))
            rest = backward[REACH:][levels, None, own]
            self.scores[levels] = np.exp(_windows(forward, self.width)[before[levels]] + self.scores[levels] + rest)
        return self

    def likeliest_beads(self, least_chance: float) -> Path:
        """The path with the most pairs that can be expected to be right. An omission there is one sentence."""
        alone = self.to_chances()._chances_alone()
        self.scores -= least_chance
        for number, shape in enumerate(self.shapes):
            if not shape.all():
                self.scores[:, number] = 0 if shape.sum() == 1 else -np.inf
        points = self.best_path()
        chances, steps = self.scores[self.places(points)] + least_chance, np.diff(points, axis=0)
        for side in (0, 1):
            chances[steps[:, 1 - side] == 0] = alone[side][(points[:-1] - self._origin)[steps[:, 1 - side] == 0, side]]
        return Path(points, chances.clip(0, 1))

    def places(self, path: Array) -> tuple[Array, Array, Array]:
        """Where the beads of a path within the band stand in `scores`."""
        ends, steps = path[1:] - self._origin, np.diff(path, axis=0)
        levels = ends.sum(1)
        return levels, (steps[:, None] == self.shapes).all(2).argmax(1), ends[:, 0] - self._lows[levels]

    def touches_edge(self, path: Array) -> bool:
        """Whether a wider band might hold a better path."""
        ends, (_, _, columns) = path[1:] - self._origin, self.places(path)
        below = (columns == 0) & (ends[:, 0] > 0) & (ends[:, 1] < self._size[1])
        above = (columns == self.width - 1) & (ends[:, 1] > 0) & (ends[:, 0] < self._size[0])
        return bool((below | above).any())

    def _chances_alone(self) -> list[Array]:
        """For each side's sentences."""
        ends, alone = self.points(0, self.levels), [np.zeros(size) for size in self._size]
        for number, shape in enumerate(self.shapes):
            if not shape.all():
                side, size = shape.argmax(), shape.max()
                ending = np.bincount(
                    ends[side].ravel() - self._origin[side], self.scores[: self.levels, number].ravel()
                )
                alone[side] += np.convolve(ending, np.ones(size))[size : size + len(alone[side])]
        return alone

    def _forward(self, combine: np.ufunc) -> tuple[Array, Array]:
        """The score of reaching each point, and where in that table each bead's first points start."""
        table, own = self._table(), slice(REACH, REACH + self.width)
        earlier, shifts = self._neighbours(-1)
        before, windows = (earlier + REACH) * table.shape[1] + REACH + shifts, _windows(table, self.width)
        table[REACH, REACH] = 0
        for level in range(1, self.levels):
            table[REACH + level, own] = combine.reduce(windows[before[level]] + self.scores[level])
        return table, before

    def _table(self) -> Array:
        return np.full((self.levels + 2 * REACH, self.width + 2 * REACH), -np.inf)

    def _neighbours(self, direction: int) -> tuple[Array, Array]:
        """The level at each bead's other end, and how far its points are shifted against those of this one."""
        others = np.arange(self.levels)[:, None] + direction * self.shapes.sum(1)
        return others, self._lows[:, None] + direction * self.shapes[:, 0] - self._lows.take(others, mode="clip")


def _windows(table: Array, width: int) -> Array:
    return sliding_window_view(table.ravel(), width)


def last_sums(totals: Array, ends: Array, count: int) -> Array:
    """From running totals that start with 0: the sum of the `count` items before each end."""
    sums: Array = totals[ends] - totals[np.maximum(ends - count, 0)]
    return sums


def running(values: Array) -> Array:
    """The totals along the first axis, from 0."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]), np.result_type(values, np.int8))
    np.cumsum(values, 0, out=totals[1:])
    return totals
