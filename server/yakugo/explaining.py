"""What helps a writer to judge an offer: its nuance in Japanese, and sentences that use it."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from yakugo import installation
from yakugo.corpora.store import Store
from yakugo.errors import CorpusError
from yakugo.gap import Word
from yakugo.lexicon.source import lexicon_folder
from yakugo.progress import silent
from yakugo_corpus.query import Query, parse, phrase
from yakugo_corpus.results import Example

if TYPE_CHECKING:
    from yakugo.lexicon.back import BackTranslations

NUANCES = 4


class Explainer:
    """Safe among threads, and never waits for the ranking."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def nuance(self, word: Word) -> tuple[str, ...]:
        """The other Japanese that the English stands for. What the writer typed would tell no two offers apart."""
        own = word.japanese.removesuffix("する")
        found = self._back.of(word.lemma, word.pos) if word.lemma else []
        return tuple(each for each in found if each.removesuffix("する") != own)[:NUANCES]

    def examples(self, text: str, query: str, count: int) -> tuple[Example, ...]:
        """From the user's corpora: those of `query`, or of the longest part of it around `text` that they hold."""
        try:
            index = self._store.index()
        except CorpusError:  # Ranking has told why.
            return ()
        for part in _parts(parse(query), phrase(text)) if index and query else ():
            if index and index.counts([part])[0]:
                return index.search(part, count, 0).examples
        return ()

    @property
    def has_corpus(self) -> bool:
        return self._store.version() is not None

    @cached_property
    def _back(self) -> BackTranslations:
        from yakugo.lexicon.back import BackTranslations

        installation.set_up_lexicon(silent)
        return BackTranslations(lexicon_folder())


def _parts(query: Query, core: Query) -> Iterator[Query]:
    places = (at for at in range(len(query)) if query[at : at + len(core)] == core)
    if (start := next(places, None)) is None:
        yield from (query, core)
        return
    parts = [query[first:last] for first in range(start + 1) for last in range(start + len(core), len(query) + 1)]
    yield from sorted(parts, key=len, reverse=True)
