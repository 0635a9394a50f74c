"""The imported dictionaries. Each is a file that is made whole beside the others, and never changed."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from yakugo import folders
from yakugo.errors import InputError, VocabularyError
from yakugo.progress import Progress, silent
from yakugo.readers.packed import unpacked_name
from yakugo.term import DICTIONARY, GLOSSARY, Term
from yakugo.vocabulary import formats, places, table

LONGEST_NAME = 60
DRAFT_FILE = "import.draft"


class Dictionary(NamedTuple):
    name: str
    terms: int
    file: str  # What it was imported from.


class Imported(NamedTuple):
    name: str
    terms: int
    skipped: list[str]  # A line for each reason.


def import_dictionary(
    file: Path | str, name: str | None = None, *, encoding: str | None = None, progress: Progress = silent
) -> Imported:
    """All of it or nothing. It replaces one that has the same name, which by default is the file's."""
    file, skipped = Path(file), formats.Skipped()
    name = unpacked_name(file).stem[:LONGEST_NAME] if name is None else name
    if not (name.strip() and name.isprintable() and len(name) <= LONGEST_NAME) or name == GLOSSARY:
        raise InputError(f'a dictionary needs a name of 1 to {LONGEST_NAME} visible characters, and not "{GLOSSARY}".')
    with folders.taking_turns("import"):
        draft = folders.home() / DRAFT_FILE
        _discard(draft)  # That of an import that was killed.
        try:
            with table.opened(draft, writes=True) as terms:
                count = terms.append(formats.read_file(file, encoding, skipped, progress))
                progress("Indexing", None)
                terms.index()
                terms.describe(name=name, terms=count, file=file.name if file.name.isprintable() else ascii(file.name))
            places.dictionary_folder().mkdir(exist_ok=True)
            draft.replace(_path(name))
        finally:
            _discard(draft)
    return Imported(name, count, skipped.lines())


def list_dictionaries() -> list[Dictionary]:
    found = []
    for path in places.dictionaries():
        with table.opened(path) as terms:
            if (about := terms.about).keys() != set(Dictionary._fields):
                raise VocabularyError(f"{path} is damaged. Import its dictionary again, or delete it.")
            found.append(Dictionary(**about))
    return sorted(found)


def remove_dictionary(name: str) -> None:
    with folders.taking_turns("import"):
        _existing(name).unlink()


def dictionary_terms(name: str) -> Iterator[Term]:
    with table.opened(_existing(name)) as terms:
        yield from (term._replace(source=DICTIONARY + name) for term in terms.terms())


def _discard(draft: Path) -> None:
    for path in draft.parent.glob(f"{draft.name}*"):  # With its journal.
        path.unlink()


def _path(name: str) -> Path:
    return places.dictionary_folder() / f"{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:16]}.db"


def _existing(name: str) -> Path:
    if not _path(name).exists():
        raise VocabularyError(f'there is no dictionary named "{name}". `yakugo dict list` shows yours.')
    return _path(name)
