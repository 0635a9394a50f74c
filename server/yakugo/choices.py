"""The English that the writer has accepted for each Japanese word. No sentence is stored, and nothing is sent."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from yakugo import folders
from yakugo.errors import SettingsError
from yakugo.japanese.script import normalize
from yakugo_corpus.transactions import transaction

FILE_NAME = "choices.db"
FORMAT = 1
FADING = 0.5  # What is left of a word's other choices after a new one, so that a change of mind soon wins.
BUSY_TIMEOUT_S = 2


class Choice(NamedTuple):
    japanese: str  # Both in their dictionary forms.
    english: str
    weight: float  # 1 for each time that it was accepted, less what has faded.


def accepted_for(japanese: str) -> dict[str, float]:
    with _opened() as database:
        return _weights(database, japanese) if database else {}


def after_choice(weights: Mapping[str, float], english: str) -> dict[str, float]:
    """A Japanese word's weights once the writer has accepted `english` for it."""
    return {other: weight * FADING for other, weight in weights.items()} | {english: weights.get(english, 0) + 1}


def remember(japanese: str, english: str) -> None:
    with _opened(writes=True, creates=True) as database:
        assert database
        weights = after_choice(_weights(database, japanese), english)
        database.executemany("replace into choices values (?, ?, ?)", [(japanese, *each) for each in weights.items()])


def list_choices() -> list[Choice]:
    with _opened() as database:
        rows = database.execute("select * from choices order by japanese, weight desc") if database else ()
        return [Choice(*row) for row in rows]


def forget_choices(japanese: str | None = None) -> int:
    """Erase those for a word, with or without する, or all. Returns how many there were."""
    with _opened(writes=True) as database:
        query = "delete from choices where :word is null or japanese in (:word, :word || 'する')"
        return database.execute(query, {"word": japanese and normalize(japanese)}).rowcount if database else 0


def _weights(database: sqlite3.Connection, japanese: str) -> dict[str, float]:
    return dict(database.execute("select english, weight from choices where japanese = ?", [japanese]))


@contextmanager
def _opened(writes: bool = False, creates: bool = False) -> Iterator[sqlite3.Connection | None]:
    """None if nothing was ever stored."""
    path = folders.home() / FILE_NAME
    if not (creates or path.exists()):
        yield None
        return
    try:
        with transaction(path, writes, BUSY_TIMEOUT_S) as (database, version):
            database.execute("pragma secure_delete = on")
            if version > FORMAT:
                raise SettingsError(f"{path} is from a newer yakugo. Upgrade to use your choices.")
            if creates and not version:
                database.execute(
                    "create table choices (japanese text, english text, weight real, primary key (japanese, english))"
                )
                database.execute(f"pragma user_version = {FORMAT}")
            yield database if version or creates else None
    except (sqlite3.Error, OSError) as error:
        raise SettingsError(f"cannot use your choices in {path}: {error}. Delete it if it is damaged.") from error
