"""Terms in an SQLite file. The glossary is one, and so is each imported dictionary."""

import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from yakugo.errors import VocabularyError
from yakugo.japanese.script import normalize
from yakugo.term import Term
from yakugo_corpus.transactions import transaction

FORMAT = 1
STORED = Term._fields[: Term._fields.index("source")]
_COLUMNS = ", ".join(STORED)
_LOOSE = re.compile(r"\s+|^[~〜…]+[をにがと]?|[~〜…]+$")


def key_of(japanese: str) -> str:
    """What a term is found by. Dictionaries write 〜 for what a word hangs on."""
    return _LOOSE.sub("", normalize(japanese))


class Table:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @property
    def about(self) -> dict[str, Any]:
        return dict(self._connection.execute("select * from about"))

    def describe(self, **about: object) -> None:
        self._connection.executemany("replace into about values (?, ?)", about.items())

    def find(self, keys: Collection[str]) -> list[Term]:
        query = f"select {_COLUMNS} from terms where key in ({','.join('?' * len(keys))}) order by rowid"
        return [Term(*row) for row in self._connection.execute(query, list(keys))]

    def terms(self) -> Iterator[Term]:
        return (Term(*row) for row in self._connection.execute(f"select {_COLUMNS} from terms order by rowid"))

    def append(self, terms: Iterable[Term]) -> int:
        """Quick where there is no index yet."""
        rows = ((key_of(term.japanese), *term[: len(STORED)]) for term in terms)
        return self._connection.executemany(f"insert into terms values (?{', ?' * len(STORED)})", rows).rowcount

    def index(self) -> None:
        self._connection.execute("create index if not exists by_key on terms (key)")

    def remove(self, japanese: str, english: str | None = None) -> int:
        query = "delete from terms where key = :key and (:english is null or english = :english)"
        return self._connection.execute(query, {"key": key_of(japanese), "english": english}).rowcount


@contextmanager
def opened(path: Path, writes: bool = False) -> Iterator[Table]:
    try:
        with transaction(path, writes) as (connection, version):
            if version > FORMAT:
                raise VocabularyError(f"{path} is from a newer yakugo. Upgrade to use it.")
            if not version:  # A reader meets this while the first writer is at work, and makes its own empty tables.
                kind = "" if writes else "temp"
                connection.execute(f"create {kind} table terms (key text, {_COLUMNS})")
                connection.execute(f"create {kind} table about (name text primary key, value)")
                connection.execute(f"pragma {kind or 'main'}.user_version = {FORMAT}")
            yield Table(connection)
    except (sqlite3.Error, OSError) as error:
        raise VocabularyError(f"cannot use {path}: {getattr(error, 'strerror', None) or error}.") from error
