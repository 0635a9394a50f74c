"""One transaction on a versioned SQLite file. Several processes may share the file, so none keeps it open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote


def sqlite_uri(path: Path, options: str) -> str:
    """SQLite refuses what `Path.as_uri` makes of a Windows share."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


@contextmanager
def transaction(path: Path, writes: bool, timeout_s: float = 30) -> Iterator[tuple[sqlite3.Connection, int]]:
    """With the file's format, which is 0 until a writer sets `user_version`. Only a writer makes the file."""
    if writes:
        path.parent.mkdir(parents=True, exist_ok=True)
    uri = sqlite_uri(path, "mode=rwc" if writes else "mode=rw")
    with closing(sqlite3.connect(uri, timeout=timeout_s, isolation_level=None, uri=True)) as connection:
        connection.execute("begin immediate" if writes else "begin")
        yield connection, connection.execute("pragma user_version").fetchone()[0]
        connection.commit()
