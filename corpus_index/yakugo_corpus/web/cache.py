"""Keep a service's counts for a while, so that a phrase is sent only once."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from yakugo_corpus.query import Query
from yakugo_corpus.source import RemoteSource

FILE_NAME = "web-1.db"  # The number is its format.


class CachedSource:
    """A `RemoteSource`. It stores only counts, under hashes of their queries, and works on if it cannot store."""

    def __init__(self, source: RemoteSource, folder: Path, expiry_s: float) -> None:
        self.name, self.address = source.name, source.address
        self._source = source
        self._path = folder / FILE_NAME
        self._expiry_s = expiry_s

    @property
    def failure(self) -> str:
        return self._source.failure

    def can_answer(self, query: Query) -> bool:
        return self._source.can_answer(query)

    def as_sent(self, query: Query) -> str:
        return self._source.as_sent(query)

    def counts(self, queries: Sequence[Query]) -> list[int | None]:
        keys = [hashlib.sha256(f"{self.name} {self.address} {self.as_sent(q)}".encode()).hexdigest() for q in queries]
        known: dict[str, int] = {}
        with suppress(sqlite3.Error, OSError), self._opened() as database:
            database.table("counts").delete_where(
                "asked not between ? and ?", [time.time() - self._expiry_s, time.time()]
            )
            known = dict(
                database.execute(f"select key, hits from counts where key in ({','.join('?' * len(keys))})", keys)
            )
        missing = {key: query for key, query in zip(keys, queries, strict=True) if key not in known}
        answers = zip(missing, self._source.counts(list(missing.values())), strict=True)
        if fresh := {key: hits for key, hits in answers if hits is not None}:
            with suppress(sqlite3.Error, OSError), self._opened() as database:
                rows = ({"key": key, "hits": hits, "asked": time.time()} for key, hits in fresh.items())
                database.table("counts").insert_all(rows, replace=True)
        return list(map((known | fresh).get, keys))

    @contextmanager
    def _opened(self) -> Iterator[Database]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(Database(self._path, execute_plugins=False)) as database:
                table = database.table("counts")
                table.create({"key": str, "hits": int, "asked": float}, pk="key", if_not_exists=True)
                table.create_index(["asked"], if_not_exists=True)
                yield database
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # Damaged, not just locked or full.
                self._path.unlink()
            raise
