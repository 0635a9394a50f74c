"""Words of both languages as vectors in one space, where a word lies near its translations."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from yakugo.numeric import unit

DIMENSIONS = 128
ZERO = ord("m")  # A vector is stored as a letter for each number.
CACHED_WORDS = 8192

Vector = NDArray[np.float32]


class EnglishWord(NamedTuple):
    listings: int  # How many of JMdict's senses give it; those of common words count five times.
    crowding: float  # How near the nearest Japanese words are. A vague word is near to many.
    synonyms: dict[str, int]  # The percentage of its listings that have each other word beside it.
    kin: list[str]  # The words of the same stem.
    opposites: list[str]


class Meanings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.english = lru_cache(CACHED_WORDS)(self._read_english)
        words, letters, hits = zip(*database.execute("select word, vector, hits from english_meanings"), strict=True)
        self.words: tuple[str, ...] = words  # The English lemmas. The arrays below have a row for each.
        self.rows = {word: row for row, word in enumerate(words)}
        self.vectors = _vectors(letters)
        self.log_hits = np.log(np.array(hits, np.float32))  # Of all its forms, in the built-in counts.

    def japanese(self, spellings: Iterable[str]) -> Vector | None:
        """The vector of the first spelling that has one."""
        query = "select vector from japanese_meanings where word = ?"
        rows = (self._database.execute(query, [spelling]).fetchone() for spelling in spellings)
        return next((_vectors(row)[0] for row in rows if row), None)

    def _read_english(self, lemma: str) -> EnglishWord | None:
        found = self._database.execute("select about from english_meanings where word = ?", [lemma]).fetchone()
        return EnglishWord(*json.loads(found[0])) if found else None


def _vectors(rows: Iterable[str]) -> Vector:
    letters = np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, DIMENSIONS)
    return unit(letters.astype(np.float32) - ZERO)
