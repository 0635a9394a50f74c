"""Keep the user's corpora open, and notice when any process changes them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from yakugo import folders
from yakugo.errors import CorpusError
from yakugo_corpus import errors
from yakugo_corpus.catalogue import Catalogue

if TYPE_CHECKING:
    from yakugo_corpus.index import Index

HOW_TO_ADD = "Add one: yakugo corpus add papers/ --name papers"


class Store:
    """Safe among threads."""

    def __init__(self) -> None:
        self.catalogue = Catalogue(folders.home() / "corpora")
        self._path = os.fspath(self.catalogue.path)
        self._opened: tuple[object, dict[str | None, Index]] = (None, {})

    def version(self) -> object:
        """Differs from an earlier one if the corpora may have changed since. None if there never were any."""
        return folders.version_of(self._path)

    def index(self, corpus: str | None = None) -> Index | None:
        """One corpus or all, as they are now. None if there is none."""
        version, (known, indexes) = self.version(), self._opened
        if version != known:
            self._opened = (version, indexes := {})
        if version and corpus not in indexes:
            from yakugo_corpus.index import Index

            with self.explained():
                indexes[corpus] = Index.open(self.catalogue, corpus)
        return index if (index := indexes.get(corpus)) and index.corpora else None

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            with as_own_error():
                yield
        except OSError as error:
            raise CorpusError(f"cannot use {self.catalogue.folder}: {error.strerror or error}.") from error


@contextmanager
def as_own_error() -> Iterator[None]:
    try:
        yield
    except errors.CorpusError as error:
        raise CorpusError(str(error)) from error
