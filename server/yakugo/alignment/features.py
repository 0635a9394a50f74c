"""The evidence that some sentences translate some others."""

from typing import NamedTuple

import numpy as np

from yakugo.alignment.lattice import last_sums, running
from yakugo.alignment.side import Matrix, Side
from yakugo.numeric import Array, log_of_one_plus

MOST_MERGED = 6
PAIRS = ((1, 1), (2, 2), *(shape for size in range(2, MOST_MERGED + 1) for shape in ((1, size), (size, 1))))
UNEXPLAINED = 0.5  # How often a term stands for nothing that we know of, against its uses.
MOST_TRUST = 0.9
UNSEEN_TERMS = 1500  # Added to a text's size, so that a term of a very short one does not seem common.
ENOUGH_TO_LEARN = 300  # Sentences.
LEAST_LENGTH = 6  # In English characters. The lengths of very short sentences say little.


class Habits(NamedTuple):
    """What is known of a translation."""

    links: Matrix
    ratio: float  # Of the lengths,
    spread: float  # and how far its log strays.
    has_dictionary: bool


class _Evidence:
    """How much likelier one side's terms are beside the other side's sentences than anywhere, as in IBM model 1."""

    def __init__(self, side: Side, other: Side, links: Matrix) -> None:
        """`links` has a row for each term of `other`."""
        self._bags, self._other, self._links = side.bags, other.bags, links
        self._sizes = np.diff(other.bags.indptr).astype(np.float32)
        suggested = links.T @ other.bags.sum(0)
        trust = MOST_TRUST * suggested / (suggested + UNEXPLAINED * side.bags.sum(0))
        self._lift = trust / (1 - trust) * (self._sizes.sum() + UNSEEN_TERMS) / np.maximum(suggested, 1e-9)
        self.stakes = side.bags @ -np.log1p(-trust)  # What each sentence loses if none of its terms is found.

    def gains(self, own: Array, others: Array) -> Array:
        """At each point: [how many of the other side's sentences, how far back the sentence is, ...]."""
        first, other_first = max(own.min() - MOST_MERGED, 0), max(others.min() - MOST_MERGED, 0)
        bags, nearby = self._bags[first : own.max()], slice(other_first, others.max())
        terms, places = np.unique(bags.indices, return_inverse=True)
        members = np.zeros((len(terms), MOST_MERGED + bags.shape[0]), np.float32)
        members[places, MOST_MERGED + np.repeat(np.arange(bags.shape[0]), np.diff(bags.indptr))] = 1
        suggested = running(self._suggested(self._other[nearby], terms) * self._lift[terms])
        sizes, ends = running(self._sizes[nearby]), np.arange(len(suggested))
        tables = np.stack(
            [
                log_of_one_plus(np.abs(last_sums(suggested, ends, size)) / (last_sums(sizes, ends, size)[:, None] + 2))
                @ members
                for size in range(1, MOST_MERGED + 1)
            ]
        )
        backs = np.arange(MOST_MERGED).reshape(-1, 1, 1)
        gains: Array = tables[:, others - other_first, own - first + MOST_MERGED - 1 - backs]
        return gains

    def _suggested(self, bags: Matrix, terms: Array) -> Array:
        """How far each of the other side's sentences suggests each term. The links are cut down first, for speed."""
        theirs = np.unique(bags.indices)
        suggested: Array = (bags[:, theirs] @ self._links[theirs][:, terms]).toarray()
        return suggested


class _Half(NamedTuple):
    side: Side
    evidence: _Evidence
    lengths: Array

    def at(self, own: Array, others: Array) -> tuple[Array, ...]:
        backs = np.maximum(own - 1 - np.arange(MOST_MERGED).reshape(-1, 1, 1), 0)
        side, last = self.side, backs[0]
        return (
            self.evidence.gains(own, others),
            self.evidence.stakes[backs],
            self.lengths[backs],
            side.parts[backs].cumsum(0),
            side.endings[backs],
            side.closes_quote[last],
        )


class Features:
    def __init__(self, source: Side, english: Side, habits: Habits) -> None:
        links, ratio, spread, has_dictionary = habits
        self._source = _Half(source, _Evidence(source, english, links.T.tocsr()), (source.lengths * ratio).astype("f"))
        self._english = _Half(english, _Evidence(english, source, links), english.lengths.astype("f"))
        self._spread = spread
        # These tell whether it means anything that no term is found.
        self._knowledge = has_dictionary, np.log(min(len(source.lengths) / ENOUGH_TO_LEARN, 1)) / 2

    def at(self, i: Array, j: Array) -> Array:
        """For the beads that end at these points: [shape, feature, level, point]."""
        halves = self._source.at(i, j), self._english.at(j, i)
        rows = []
        for shape in PAIRS:
            own, totals = [], []
            for (gains, stakes, lengths, parts, endings, _), size, other in zip(
                halves, shape, shape[::-1], strict=True
            ):
                gained, staked = gains[other - 1, :size], stakes[:size]
                shares, length = (gained + 1) / (staked + 2), lengths[:size].sum(0) + LEAST_LENGTH
                own += [
                    gained.sum(0) / 10,
                    staked.sum(0) / 10,
                    np.log((gained.sum(0) + 1) / (staked.sum(0) + 2)),
                    np.log(shares.min(0)),
                    np.log(((gained + 1) / lengths[:size].clip(LEAST_LENGTH)).min(0)) / 2 + 1,
                    np.log(shares[0] / shares[-1]),
                    np.log(length / 60),
                    np.log((lengths[:size].min(0) + LEAST_LENGTH) / length),
                    (endings[1:size] == 0).sum(0),
                    endings[0] == 0,
                ]
                totals.append((length, parts[size - 1], (endings[:size] == 1).any(0), endings[0]))
            (length, parts, asks, ending), (its_length, its_parts, it_asks, its_ending) = totals
            gap = np.log(length / its_length)
            inner = (parts + its_parts > sum(shape)).astype(np.float32)
            own += [
                2 * gap,
                np.abs(gap) / (4 * self._spread),
                np.abs(length - its_length) / np.sqrt(length + its_length) / 3,
                inner,
                inner * (parts == its_parts),
                inner * np.clip(parts - its_parts, 0, 2),
                inner * np.clip(its_parts - parts, 0, 2),
                asks != it_asks,
                (ending == its_ending) & (ending != 3),
                halves[0][-1] != halves[1][-1],
                *(np.full(i.shape, value) for value in self._knowledge),
            ]
            rows.append(np.array(own, np.float32))
        return np.stack(rows)
