"""How often two things have met, and been linked, in the other pairs of sentences.

The things are words, their roots, or the frames around them. A frame that is often linked is one of RCL's templates,
and the share of its meetings that are links is its Correct Rate. A pair's own share is always taken off the counts, so
that no word vouches for itself.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from yakugo.mining.keys import KeyTable
from yakugo.mining.tokens import Tokens
from yakugo.numeric import Array

ROWS_AT_ONCE = 1000


class Batch(NamedTuple):
    """Pairs of sentences with the same numbers of tokens. A *cell* is [pair, Japanese token, English token]."""

    pairs: Array
    japanese: Array  # The tokens' numbers: [pair, token].
    english: Array


class _Things:
    def __init__(self, numbers: Array, tokens: Tokens) -> None:
        self.numbers = np.unique(numbers, return_inverse=True)[1].astype(np.int32)
        self.uses = np.bincount(self.numbers).astype(np.float32)
        ends = [*tokens.starts, len(numbers)]
        self.bags = sparse.csr_array((np.ones(len(numbers), np.float32), self.numbers.copy(), ends))

    def in_batch(self, tokens: Array) -> tuple[Array, Array, Array]:
        """Their numbers, which of a sentence's are the same, and their uses elsewhere."""
        own = self.numbers[tokens]
        same = (own[:, :, None] == own[:, None]).astype(np.float32)
        return own, same, self.uses[own] - same.sum(2)


class View:
    def __init__(self, ours: Array, japanese: Tokens, theirs: Array, english: Tokens) -> None:
        self._japanese, self._english = _Things(ours, japanese), _Things(theirs, english)
        self._width, by_thing = len(self._english.uses), self._japanese.bags.T.tocsr()
        keys, meetings = [], []
        for start in range(0, by_thing.shape[0], ROWS_AT_ONCE):
            block = by_thing[start : start + ROWS_AT_ONCE] @ self._english.bags
            block.data *= block.data > 1
            block.eliminate_zeros()
            block = block.tocoo()
            keys.append((block.row.astype(np.int64) + start) * self._width + block.col)
            meetings.append(block.data)
        del self._japanese.bags, self._english.bags
        self._keys = KeyTable(all_keys := np.concatenate(keys))
        self._meetings = np.zeros(len(all_keys) + 1, np.float32)  # The last place is for all that met only once.
        self._meetings[self._keys.places(all_keys)] = np.concatenate(meetings)
        self._links, self._new_links = np.zeros_like(self._meetings), np.zeros_like(self._meetings)
        self._pairs = len(japanese.sizes)

    def places(self, batch: Batch) -> Array:
        ours, theirs = self._japanese.numbers[batch.japanese], self._english.numbers[batch.english]
        return self._keys.places(ours[:, :, None].astype(np.int64) * self._width + theirs[:, None])

    def features(self, batch: Batch, places: Array, links: Array) -> list[Array]:
        (_, same, ours), (_, its_same, theirs) = (
            self._japanese.in_batch(batch.japanese),
            self._english.in_batch(batch.english),
        )
        ours, theirs = ours[:, :, None], theirs[:, None]
        met = np.maximum(self._meetings[places] - same.sum(2)[:, :, None] * its_same.sum(2)[:, None], 0)
        linked = np.clip(self._links[places] - same @ links @ its_same, 0, met)
        return [
            np.log1p(met) / 2,
            np.log((met + 0.2) / (ours * theirs / self._pairs + 0.2)) / 2,
            np.sqrt(np.minimum(2 * met / (ours + theirs + 1), 1)),
            np.log1p(linked) / 2,
            linked / (met + 1),
            np.sqrt(linked / (ours + 0.5)),
            np.sqrt(linked / (theirs + 0.5)),
        ]

    def uses(self, batch: Batch) -> tuple[Array, Array]:
        return self._japanese.in_batch(batch.japanese)[2], self._english.in_batch(batch.english)[2]

    def count(self, places: Array, links: Array) -> None:
        np.add.at(self._new_links, places.ravel(), links.ravel())

    def end_round(self) -> None:
        self._links, self._new_links = self._new_links, np.zeros_like(self._links)


def views_of(japanese: Tokens, english: Tokens) -> list[View]:
    def frames(tokens: Tokens) -> Array:
        return tokens.before.astype(np.int64) * len(tokens.texts) + tokens.after

    things = [
        (japanese.word, english.word),
        (japanese.root, english.root),
        (japanese.after, english.before),  # A particle follows its word, and a preposition goes before.
        (frames(japanese), frames(english)),
    ]
    return [View(ours, japanese, theirs, english) for ours, theirs in things]
