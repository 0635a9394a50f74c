"""The Python API for corpora that live in an OpenSearch cluster."""

from collections.abc import Callable, Iterable
from pathlib import Path

from yakugo.corpora.changes import Changes
from yakugo.corpora.names import checked_name, no_such_corpus, normal_name
from yakugo.corpora.store import as_own_error
from yakugo.errors import SettingsError
from yakugo.progress import Progress, log_warning, silent
from yakugo.settings import load_settings, user_file
from yakugo_corpus.catalogue import Summary
from yakugo_corpus.cluster.connection import Connection
from yakugo_corpus.query import parse
from yakugo_corpus.results import Hits


class ClusterCorpora:
    """As `Corpora`, in the cluster of the user's settings. A hit is a sentence, and there are no tags or fillers."""

    def __init__(self, *, progress: Progress = silent, warn: Callable[[str], None] = log_warning) -> None:
        web = load_settings().web
        if not web.opensearch.urls:
            raise SettingsError(f'no cluster is set up. Put its "url" under [web.opensearch] in {user_file()}.')
        with as_own_error():
            self._connection = Connection(web.opensearch, web.timeout_s)
        self._progress = progress
        self._warn = warn

    def add(self, paths: Iterable[str | Path] | str | Path, name: str, encoding: str | None = None) -> Changes:
        from yakugo.corpora.adding import add_words, checked_roots
        from yakugo_corpus.cluster.writer import ClusterWriter

        name, roots = checked_name(name), checked_roots(paths)
        with as_own_error():
            return add_words(ClusterWriter(self._connection, name), roots, encoding, self._progress, self._warn)

    def list(self) -> list[Summary]:
        from yakugo_corpus.cluster.writer import summary

        with as_own_error():
            return sorted(summary(self._connection, name) for name in self._connection.corpora().values())

    def remove(self, name: str) -> None:
        with as_own_error(), self._connection.explained():
            self._connection.client.indices.delete(index=self._connection.index_of(self._existing(name)))

    def count(self, query: str, corpus: str | None = None) -> int:
        return self.query(query, corpus, examples=0).hits

    def query(self, query: str, corpus: str | None = None, examples: int = 5, fillers: int = 0) -> Hits:
        from yakugo_corpus.cluster.search import ClusterSource

        with as_own_error():
            terms, source = parse(query), ClusterSource(self._connection, corpus and self._existing(corpus))
            return source.search(terms, examples)._replace(query=query)

    def _existing(self, name: str) -> str:
        if normal_name(name) not in (names := sorted(self._connection.corpora().values())):
            raise no_such_corpus(name, names)
        return normal_name(name)
