"""Make documents to align out of paired sentences, with merges and omissions at random, and with the right answer."""

import lzma
import random
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yakugo.alignment.aligner import Texts
from yakugo.alignment.features import MOST_MERGED
from yakugo.alignment.lattice import running
from yakugo.alignment.splitting import sentences_in
from yakugo.numeric import Array

Row = tuple[str, str]


class Bead(NamedTuple):
    source: list[str]
    english: list[str]


class Habits(NamedTuple):
    """The chances, at each pair."""

    merges: float
    omissions: float
    sections: float = 0  # That are left out whole.
    is_split: bool = False  # Into sentences, so that the translator's own merges show. Otherwise ours make long lines.


def documents(data: Path, corpus: str) -> list[list[Row]]:
    with lzma.open(data / "parallel" / f"{corpus}.tsv.xz", "rt", encoding="utf-8", newline="\n") as lines:
        rows = (line.rstrip("\n").split("\t") for line in lines)
        whole = (row for row in rows if row[1].strip() and row[2].strip())
        return [[(row[1], row[2]) for row in own] for _, own in groupby(whole, lambda row: row[0])]


def beads(rows: Sequence[Row], habits: Habits, chance: random.Random) -> Iterator[Bead]:
    at = 0
    while at < len(rows):
        draw, side = chance.random(), chance.randrange(2)
        if draw < habits.merges:
            size = chance.choices([2, 3, 4, 5, 6], [78, 15, 4, 2, 1])[0]
        else:
            size = chance.randint(4, 30) if draw > 1 - habits.sections else 1
        halves = [list(half) for half in zip(*rows[at : at + size], strict=True)]
        at += size
        if draw < habits.merges:
            halves[side] = [_joined(halves[side], " " * side, chance, habits.is_split or chance.random() < 0.2)]
        if habits.is_split:
            halves = [[sentence for text in half for sentence in sentences_in(text)] for half in halves]
        if draw > 1 - habits.sections - habits.omissions:
            yield from (Bead([text] * (1 - side), [text] * side) for text in halves[side])
        elif len(halves[0]) == len(halves[1]) and size == 1:
            yield from (Bead([source], [english]) for source, english in zip(*halves, strict=True))
        elif min(map(len, halves)) == 1 and max(map(len, halves)) <= MOST_MERGED:
            yield Bead(*halves)


def texts_of(made: Sequence[Bead]) -> tuple[Texts, Array]:
    source, english = (list(chain(*half)) for half in zip(*made, strict=True))
    points = running(np.array([(len(bead.source), len(bead.english)) for bead in made]))
    return Texts(source, english, np.zeros(len(source), int), np.zeros(len(english), int), points[[0, -1]]), points


def _joined(texts: list[str], space: str, chance: random.Random, as_one_sentence: bool) -> str:
    if not as_one_sentence:
        return space.join(texts)
    link = chance.choice([", ", ", and ", "; "]) if space else "、"
    return link.join([*(text.rstrip("。．.?!？！") for text in texts[:-1]), texts[-1]])
