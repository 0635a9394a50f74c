"""Corpora that stand for those that writers add: the English of some documents."""

from collections.abc import Iterable
from pathlib import Path

from yakugo_corpus.catalogue import Catalogue
from yakugo_corpus.index import Index
from yakugo_corpus.writer import writing


def add_field(work: Path, name: str, sentences: Iterable[str]) -> str:
    """Index the sentences under a name, unless an earlier run has."""
    catalogue = _catalogue(work)
    catalogue.folder.mkdir(exist_ok=True)
    if not catalogue.documents(name):
        with writing(catalogue, name, on_busy=lambda: None) as writer:
            writer.add(name, "", sentences)
            writer.commit()
    return name


def open_field(work: Path, name: str) -> Index:
    return Index.open(_catalogue(work), name)


def _catalogue(work: Path) -> Catalogue:
    return Catalogue(work / "fields")
