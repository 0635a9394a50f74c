"""Index the shipped word data into the cache."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from yakugo.cache import build_once
from yakugo.lexicon import source
from yakugo.lexicon.back import back_rows
from yakugo.lexicon.entries import Entry, Translations, english_uses
from yakugo.progress import Progress
from yakugo_corpus import phrases

STEP = "Indexing the dictionary (once)"


def install(progress: Progress) -> None:
    def build(draft: Path) -> None:
        _build(draft / source.DATABASE_FILE, progress)
        words = phrases.unpack(source.PHRASES.read_bytes(), draft / source.PHRASES_FILE)
        vocabulary = sorted(word for word in words if word.isascii() and word.isalpha())
        (draft / source.VOCABULARY_FILE).write_bytes(" ".join(vocabulary).encode())

    build_once(source.lexicon_folder(), build, progress)


def _build(path: Path, progress: Progress) -> None:
    progress(STEP, 0)
    path.unlink(missing_ok=True)
    lines = source.lines(source.jmdict())
    inflections, translations = _rows(source.INFLECTIONS), _rows(source.TRANSLATIONS)
    table = {key: Translations(int(uses), json.loads(row)) for key, uses, row in translations}
    forms: list[tuple[str, int]] = []
    common = []
    for number, entry in enumerate(map(Entry.from_json, lines)):
        forms += ((form.text, number) for form in entry.forms)
        if any(form.commonness for form in entry.forms):
            common.append(entry)
    tables: dict[str, tuple[dict[str, type], Iterable[Sequence[object]], list[str]]] = {
        "entries": ({"id": int, "json": str}, enumerate(lines), []),
        "forms": ({"form": str, "entry": int}, forms, ["form"]),
        "names": ({"spelling": str, "names": str}, _rows(source.JMNEDICT), ["spelling"]),
        "kanji": ({"kanji": str, "reading": str}, _rows(source.KANJI), ["kanji"]),
        "inflections": (
            {"lemma": str, "tag": str, "form": str},
            ((lemma, tag, form) for lemma, tag, forms in inflections for form in forms.split("/")),
            ["lemma", "form"],
        ),
        "translations": ({"japanese": str, "uses": int, "shares": str}, translations, ["japanese"]),
        "english_uses": ({"word": str, "uses": int}, english_uses(table).items(), ["word"]),
        "back_translations": (
            {"english": str, "pos": str, "japanese": str},
            back_rows(common, inflections, table),
            ["english"],
        ),
        "japanese_meanings": ({"word": str, "vector": str}, _rows(source.JAPANESE_MEANINGS), ["word"]),
        "english_meanings": (
            {"word": str, "vector": str, "hits": int, "about": str},
            _rows(source.ENGLISH_MEANINGS),
            ["word"],
        ),
    }
    try:
        with closing(Database(path)) as database:
            database.execute("pragma journal_mode = off")  # The draft is thrown away if this fails.
            for done, (name, (columns, rows, indexes)) in enumerate(tables.items(), 1):
                created = database.table(name).create(columns, pk="id" if "id" in columns else None)
                with database.conn:  # Several times as fast as `insert_all`.
                    database.conn.executemany(f"insert into {name} values ({','.join('?' * len(columns))})", rows)
                for column in indexes:
                    created.create_index([column])
                progress(STEP, done / len(tables))
    except sqlite3.OperationalError as error:  # SQLite's way to say that the disk is full or read-only.
        raise OSError(str(error)) from error


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in source.lines(path)]
