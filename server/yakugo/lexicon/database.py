"""Look words up in the built lexicon. One thread at a time may use it."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path

from sqlite_utils import Database

from yakugo.errors import SetupError
from yakugo.lexicon.entries import Entry, Name, Translations, read_names
from yakugo.lexicon.meanings import CACHED_WORDS, Meanings
from yakugo.lexicon.source import BUILT_IN, DATABASE_FILE, PHRASES_FILE, VOCABULARY_FILE
from yakugo.term import Term
from yakugo_corpus.errors import CorpusError
from yakugo_corpus.phrases import PhraseCounts
from yakugo_corpus.transactions import sqlite_uri


class Lexicon:
    def __init__(self, folder: Path) -> None:
        uri = sqlite_uri(folder / DATABASE_FILE, "immutable=1")  # So that no query takes a lock.
        try:
            connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self._database = Database(connection, execute_plugins=False)
            self.entries("辞書")  # A damaged file should fail here, not in the middle of a draft.
            self.meanings = Meanings(self._database)
            self.phrases = PhraseCounts(folder / PHRASES_FILE, BUILT_IN)
            self._vocabulary = (folder / VOCABULARY_FILE).read_bytes()
        except (sqlite3.Error, CorpusError, OSError) as error:
            raise SetupError(f"the dictionary in {folder} is damaged. Run `yakugo setup`.") from error
        self.own_terms: Callable[[Collection[str]], Sequence[Term]] = lambda spellings: ()
        self.translated_uses = lru_cache(CACHED_WORDS)(self._read_translated_uses)
        self._cached_inflections = lru_cache(CACHED_WORDS)(self._read_inflections)
        self._cached_lemmas = lru_cache(CACHED_WORDS)(self._read_lemmas)

    def with_own_terms(self, own_terms: Callable[[Collection[str]], Sequence[Term]]) -> Lexicon:
        """Another object, so that nothing which was remembered for this one is taken for its answer."""
        other = copy(self)
        other.own_terms = own_terms
        return other

    def entries(self, form: str) -> list[Entry]:
        """The entries with this spelling or reading, in JMdict's order."""
        query = "select json from entries where id in (select entry from forms where form = ?) order by id"
        return [Entry.from_json(text) for (text,) in self._database.execute(query, [form])]

    def names(self, spelling: str) -> list[Name]:
        """JMnedict's, in no order of likelihood."""
        row = self._database.execute("select names from names where spelling = ?", [spelling]).fetchone()
        return read_names(row[0]) if row else []

    def on_reading(self, kanji: str) -> str:
        row = self._database.execute("select reading from kanji where kanji = ?", [kanji]).fetchone()
        return row[0] if row else ""

    @cached_property
    def vocabulary(self) -> list[str]:
        """The words of the built-in counts that are spelled with a to z alone, in their order."""
        return self._vocabulary.decode().split()

    def translations(self, key: str) -> Translations:
        row = self._database.execute("select uses, shares from translations where japanese = ?", [key]).fetchone()
        return Translations(row[0], json.loads(row[1])) if row else Translations(0, {})

    def inflections(self, lemma: str) -> Mapping[str, Sequence[str]]:
        return self._cached_inflections(lemma)

    def spellings(self, lemma: str) -> set[str]:
        """The lemma and all its forms."""
        return {lemma}.union(*self.inflections(lemma).values())

    def lemmas(self, word: str) -> Sequence[tuple[str, str]]:
        return self._cached_lemmas(word)

    def lemma(self, word: str) -> str:
        """The shortest, which all forms of most words share. An unknown word is its own."""
        return min((lemma for lemma, _ in self.lemmas(word)), key=len, default=word)

    def _read_translated_uses(self, word: str) -> int:
        row = self._database.execute("select uses from english_uses where word = ?", [word]).fetchone()
        return row[0] if row else 0

    def _read_lemmas(self, word: str) -> Sequence[tuple[str, str]]:
        return self._database.execute("select lemma, tag from inflections where form = ?", [word]).fetchall()

    def _read_inflections(self, lemma: str) -> Mapping[str, Sequence[str]]:
        forms = defaultdict(list)
        for tag, form in self._database.execute("select tag, form from inflections where lemma = ?", [lemma]):
            forms[tag].append(form)
        return dict(forms)
