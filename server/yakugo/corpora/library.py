"""The Python API for the user's corpora."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from yakugo import installation
from yakugo.corpora.changes import Changes
from yakugo.corpora.names import checked_name, no_such_corpus, normal_name
from yakugo.corpora.store import HOW_TO_ADD, Store
from yakugo.errors import CorpusError, SetupError
from yakugo.lexicon.source import BUILT_IN
from yakugo.progress import Progress, log_warning, silent
from yakugo_corpus import errors
from yakugo_corpus.catalogue import Summary
from yakugo_corpus.query import Query, parse, spell
from yakugo_corpus.results import Hits as Hits

if TYPE_CHECKING:
    from yakugo_corpus.index import Index


class Corpora:
    """Each call sees the corpora as they are now, whichever process changed them. Safe among threads."""

    def __init__(self, *, progress: Progress = silent, warn: Callable[[str], None] = log_warning) -> None:
        self._store = Store()
        self._progress = progress
        self._warn = warn

    def add(self, paths: Iterable[str | Path] | str | Path, name: str, encoding: str | None = None) -> Changes:
        """Index files and folders, or what changed in them. Returns when words and tags are both searchable."""
        from yakugo.corpora.adding import add_words, checked_roots
        from yakugo_corpus.writer import writing

        name, roots = checked_name(name), checked_roots(paths)

        def wait() -> None:
            self._progress(f'Waiting for another process that is adding to "{name}"', None)

        with self._store.explained(), writing(self._store.catalogue, name, wait) as writer:
            changes = add_words(writer, roots, encoding, self._progress, self._warn)
            try:
                writer.tag(lambda: installation.open_tagger(self._progress), self._tagging)
            except SetupError as error:
                raise SetupError(f"the words can be searched, but not yet the tags: {error} Then add again.") from error
        return changes

    def list(self) -> list[Summary]:
        with self._store.explained():
            return self._store.catalogue.summaries()

    def remove(self, name: str) -> None:
        """Delete a corpus's index. Its files stay where they are."""
        from yakugo_corpus.writer import writing

        def refuse() -> None:
            raise CorpusError(f'another process is adding to "{name}". Stop it, or wait for it.')

        name = normal_name(name)
        with self._store.explained():
            if not (self._store.catalogue.corpus_folder(name).exists() or name in [each.name for each in self.list()]):
                raise self._no_such(name)
            with writing(self._store.catalogue, name, refuse) as writer:
                writer.remove()

    def count(self, query: str, corpus: str | None = None) -> int:
        """The hits in one corpus, or in all."""
        try:
            terms = parse(query)
            return self._built_in_count(terms) if corpus == BUILT_IN else self._searchable(corpus).count(terms)
        except errors.CorpusError as error:
            raise CorpusError(str(error)) from error

    def query(self, query: str, corpus: str | None = None, examples: int = 5, fillers: int = 10) -> Hits:
        """The hits, with example sentences and the commonest fillers of the query's open places."""
        with self._store.explained():
            terms = parse(query)
            if corpus == BUILT_IN:
                return Hits(query, self._built_in_count(terms))
            return self._searchable(corpus).search(terms, examples, fillers)._replace(query=query)

    def _searchable(self, corpus: str | None) -> Index:
        if index := self._store.index(corpus and normal_name(corpus)):
            return index
        if corpus is None:
            raise CorpusError(f'you have no corpus yet, only "{BUILT_IN}", which has no examples. {HOW_TO_ADD}')
        raise self._no_such(corpus)

    def _built_in_count(self, query: Query) -> int:
        (hits,) = installation.open_lexicon(self._progress).phrases.counts([query])
        if hits is None:
            raise CorpusError(f'"{spell(query)}" needs a corpus: "{BUILT_IN}" counts up to 4 words alone. {HOW_TO_ADD}')
        return hits

    def _tagging(self, share: float) -> None:
        self._progress("Tagging (the words can already be searched)", share)

    def _no_such(self, name: str) -> CorpusError:
        return no_such_corpus(name, [summary.name for summary in self.list()])
