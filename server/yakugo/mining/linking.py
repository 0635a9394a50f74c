"""Link the words of paired sentences. Each round reads what the last one found, here and in all other pairs."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yakugo.japanese.romaji import consonants
from yakugo.mining import network
from yakugo.mining.tokens import KIND_FIELDS, KINDS, Tokens
from yakugo.mining.views import Batch, views_of
from yakugo.numeric import Array, unit

CELLS_AT_ONCE = 10_000
HOPELESS = 0.003  # A cell with no more chance than this is not scored again.
SOUND_DIMENSIONS = 96
NEIGHBOURS = ((1, 1), (1, -1), (1, 0), (0, 1), (2, 2), (2, -2), (1, 2), (2, 1))
NEAR = (1.5, 4)  # In tokens.

Listed = Callable[[Batch], Array]  # Whether a dictionary has each cell's two words for each other.


class Inputs(NamedTuple):
    cells: Array  # [feature, pair, Japanese token, English token]
    japanese: Array  # [pair, token, feature]
    english: Array
    places: list[Array]  # In each view.


class Linker:
    def __init__(self, japanese: Tokens, english: Tokens, listed: Listed | None) -> None:
        self.japanese, self.english = japanese, english
        self.batches = list(_batches(japanese, english))
        self._listed = list(map(listed, self.batches)) if listed else None
        self.links = [np.zeros((*each.japanese.shape, each.english.shape[1]), np.float16) for each in self.batches]
        self._views = views_of(japanese, english)
        self._has_run = False
        self._sounds = _Sounds(japanese), _Sounds(english)

    def run_round(self, own: network.Network) -> Iterator[float]:
        """Yields the share that is done."""
        for number in range(len(self.batches)):
            cells, japanese, english, places = self.inputs(number)
            links, weights = self.links[number], np.split(own[0], [len(cells), len(cells) + japanese.shape[2]])
            pairs, i, j = open_cells = np.nonzero(links > HOPELESS if self._has_run else links == 0)
            product = cells[:, pairs, i, j].T @ weights[0]
            product += (japanese @ weights[1])[pairs, i]
            product += (english @ weights[2])[pairs, j]
            links[open_cells] = network.chances(product, own)
            for view, its_places in zip(self._views, places, strict=True):
                view.count(its_places[open_cells], links[open_cells].astype(np.float32))
            yield (number + 1) / len(self.batches)
        for view in self._views:
            view.end_round()
        self._has_run = True

    def inputs(self, number: int) -> Inputs:
        batch, links = self.batches[number], self.links[number].astype(np.float32)
        places = [view.places(batch) for view in self._views]
        cells = [
            each for view, own in zip(self._views, places, strict=True) for each in view.features(batch, own, links)
        ]
        sounds = [
            ours @ theirs.swapaxes(1, 2)
            for ours, theirs in zip(*map(_Sounds.of, self._sounds, batch[1:], strict=True), strict=True)
        ]
        listed = self._listed[number].astype(np.float32) if self._listed else np.zeros_like(links)
        cells += [
            *sounds,
            listed,
            *_rivals(np.maximum(cells[2], listed)),
            *_rivals(sounds[0] ** 3),
            *_in_context(links),
        ]
        i, j = ((np.arange(size, dtype=np.float32) + 0.5) / size for size in links.shape[1:])
        cells += [np.broadcast_to(each, links.shape) for each in (np.abs(i[:, None] - j), np.abs(i[:, None] + j - 1))]
        uses = zip(self._views[0].uses(batch), self._views[1].uses(batch), strict=True)
        sides = zip((self.japanese, self.english), batch[1:], uses, strict=True)
        japanese, english = (self._about(*side) for side in sides)
        return Inputs(np.array(cells, np.float32), japanese, english, places)

    def _about(self, tokens: Tokens, numbers: Array, uses: tuple[Array, Array]) -> Array:
        size = numbers.shape[1]
        places = np.arange(size)
        values = [
            *(np.log1p(each) / 3 for each in uses),
            uses[0] == 0,
            (places + 0.5) / size,
            1 / (1 + places),
            1 / (size - places),
            np.log(size) / 2,
            np.log(min(len(tokens.sizes), 5000)) / 4 - 1,
            self._listed is not None,
            tokens.gap[numbers] != tokens.apart,
            tokens.gap.take(numbers + 1, mode="clip") != tokens.apart,
        ]
        about = np.zeros((*numbers.shape, KINDS * len(KIND_FIELDS) + len(values)), np.float32)
        np.put_along_axis(about, tokens.kinds[numbers] + KINDS * np.arange(len(KIND_FIELDS)), 1, 2)
        for column, value in enumerate(values, KINDS * len(KIND_FIELDS)):
            about[:, :, column] = value
        return about


class _Sounds:
    """Each word's pairs of letters as a vector, and its pairs of consonants as another."""

    def __init__(self, tokens: Tokens) -> None:
        sounds, self._rows = np.unique(tokens.sound, return_inverse=True)
        self._rows = self._rows.astype(np.int32)
        self._vectors = np.zeros((2, len(sounds), SOUND_DIMENSIONS), np.int8)
        for row, text in enumerate(tokens.texts[sound][:40] for sound in sounds):
            for vectors, letters in zip(self._vectors, (consonants(text) or text, text), strict=True):
                for place, sign in map(_hashed, pairwise(f"^{letters}$")):
                    vectors[row, place] += sign

    def of(self, tokens: Array) -> Array:
        return unit(self._vectors[:, self._rows[tokens]].astype(np.float32))


@cache
def _hashed(letters: tuple[str, str]) -> tuple[int, int]:
    code = zlib.crc32(ascii(letters).encode())
    return code // 2 % SOUND_DIMENSIONS, code % 2 * 2 - 1


def _batches(japanese: Tokens, english: Tokens) -> Iterator[Batch]:
    order = np.lexsort((english.sizes, japanese.sizes))
    changes = np.flatnonzero(np.diff(japanese.sizes[order]) | np.diff(english.sizes[order])) + 1
    for alike in np.split(order, changes):
        rows, columns = int(japanese.sizes[alike[0]]), int(english.sizes[alike[0]])
        if rows and columns:
            for pairs in np.array_split(alike, min(len(alike) * rows * columns // CELLS_AT_ONCE + 1, len(alike))):
                tokens = (
                    japanese.starts[pairs, None] + np.arange(rows),
                    english.starts[pairs, None] + np.arange(columns),
                )
                yield Batch(pairs, *tokens)


def _rivals(values: Array) -> list[Array]:
    """The greatest of the other values in each cell's column, and in its row."""
    rivals = []
    for axis in (1, 2):
        first = values.max(axis, keepdims=True)
        is_alone = (values == first) & ((values == first).sum(axis, keepdims=True) == 1)
        rivals.append(np.where(is_alone, np.where(is_alone, 0, values).max(axis, keepdims=True), first))
    return rivals


def _in_context(links: Array) -> list[Array]:
    _, rows, columns = links.shape
    padded = np.pad(links, ((0, 0), (2, 2), (2, 2)))
    sums = [links.sum(axis, keepdims=True) for axis in (1, 2)]
    values = [links, np.log(links + 0.002) / 3, *_rivals(links)]
    values += [value for total in sums for value in (np.minimum(total - links, 2), links / (total + 0.02))]
    for up, across in NEIGHBOURS:
        values += (padded[:, 2 + s * up :, 2 + s * across :][:, :rows, :columns] for s in (1, -1))
    return values + [_nearness(rows, reach) @ links @ _nearness(columns, reach) for reach in NEAR]


@cache
def _nearness(size: int, reach: float) -> Array:
    distances = np.abs(np.arange(size)[:, None] - np.arange(size))
    nearness: Array = (np.exp(-distances / reach) * (distances > 0) / reach**0.5).astype(np.float32)
    return nearness
