"""The SQLite file that says which segments and documents make up each corpus.

A segment's files are written before its row and deleted after it, so what the catalogue lists is always whole.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yakugo_corpus import tokens
from yakugo_corpus.errors import CorpusError
from yakugo_corpus.transactions import transaction

if TYPE_CHECKING:
    from sqlite_utils import Database

FORMAT = 1
FILE_NAME = "catalogue.db"


class DocumentRow(NamedTuple):
    id: int
    corpus: str
    name: str
    digest: str  # Whatever the caller tells a document's versions apart by.
    sentences: int
    words: int


class SegmentRow(NamedTuple):
    id: str
    corpus: str
    tokenizer: int
    tagger: str  # Empty until all its tags are there.


class Summary(NamedTuple):
    name: str
    files: int
    sentences: int
    words: int
    is_tagged: bool
    bytes: int


class Catalogue:
    """Each call opens the file anew, so any thread may make it. Reading creates nothing, and loads no library."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME

    def corpus_folder(self, corpus: str) -> Path:
        """Named by a hash, since a name may hold what a file system forbids or confuses."""
        return self.folder / sha256(corpus.encode(errors="replace")).hexdigest()[:16]

    def stem(self, segment: SegmentRow) -> Path:
        return self.corpus_folder(segment.corpus) / segment.id

    @contextmanager
    def segments(self) -> Iterator[list[SegmentRow]]:
        """No writer can drop them inside the `with`, so open them there."""
        with self._rows("select * from segments order by corpus, rowid") as rows:
            segments = [SegmentRow(*row) for row in rows]
            if any(segment.tokenizer != tokens.VERSION for segment in segments):
                raise self._too_new()
            yield segments

    def documents(self, corpus: str) -> list[DocumentRow]:
        with self._rows("select * from documents where corpus = ?", corpus) as rows:
            return [DocumentRow(*row) for row in rows]

    def origin(self, document: int) -> tuple[str, str] | None:
        """A document's name and corpus."""
        with self._rows("select name, corpus from documents where id = ?", document) as rows:
            return (rows[0][0], rows[0][1]) if rows else None

    def summaries(self) -> list[Summary]:
        query = """
            select corpus, count(id), ifnull(sum(sentences), 0), ifnull(sum(words), 0), is_tagged
            from (select corpus, min(tagger != '') as is_tagged from segments group by corpus)
            left join documents using (corpus) group by corpus order by corpus
        """
        with self._rows(query) as rows:
            return [
                Summary(name, files, sentences, words, bool(is_tagged), _size(self.corpus_folder(name)))
                for name, files, sentences, words, is_tagged in rows
            ]

    def change(
        self, put: Iterable[DocumentRow | SegmentRow] = (), drop: Iterable[DocumentRow | SegmentRow] = ()
    ) -> None:
        """Drop some rows, then add or replace others, in one transaction."""
        from sqlite_utils import Database

        tables = {DocumentRow: "documents", SegmentRow: "segments"}
        put, drop = list(put), list(drop)
        with self._transaction(writes=True) as (connection, is_new):
            database = Database(connection, execute_plugins=False)
            if is_new:
                _create(database)
            for kind, table in tables.items():
                connection.executemany(f"delete from {table} where id = ?", [[r.id] for r in drop if type(r) is kind])
                database.table(table).upsert_all((row._asdict() for row in put if type(row) is kind), pk="id")

    @contextmanager
    def _rows(self, query: str, *parameters: object) -> Iterator[list[sqlite3.Row]]:
        if not self.path.exists():
            yield []
            return
        with self._transaction(writes=False) as (connection, is_new):
            yield [] if is_new else connection.execute(query, parameters).fetchall()

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[tuple[sqlite3.Connection, bool]]:
        try:
            with transaction(self.path, writes) as (connection, version):
                if version > FORMAT:
                    raise self._too_new()
                yield connection, version == 0
        except sqlite3.Error as error:
            raise CorpusError(f"{self.path}: {error}. Nothing was changed.") from error

    def _too_new(self) -> CorpusError:
        return CorpusError(f"the corpora in {self.folder} are from a newer yakugo. Upgrade to use them.")


def _create(database: Database) -> None:
    database.table("documents").create(DocumentRow.__annotations__, pk="id").create_index(["corpus"])
    database.table("segments").create(SegmentRow.__annotations__, pk="id")
    database.execute(f"pragma user_version = {FORMAT}")


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*"))
