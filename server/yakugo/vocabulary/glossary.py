"""The user's glossary, which also takes what was mined, and a project's, which is a plain file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from yakugo import files, folders, saving
from yakugo.edits import Edit
from yakugo.errors import InputError, VocabularyError
from yakugo.settings import GLOSSARY_FILE
from yakugo.term import GLOSSARY, MINED, PROJECT_GLOSSARY, Term
from yakugo.vocabulary import formats, places, table

PROJECT_FORMAT = 1
_HEAD = f"# yakugo glossary {PROJECT_FORMAT}: Japanese, English and a note, with tabs between\n"
_VERSION = re.compile(r'"?# yakugo glossary (\d+)')


def with_source(term: Term) -> Term:
    return term._replace(source=GLOSSARY if term.score >= 1 else MINED)


def glossary_terms() -> Iterator[Term]:
    if places.glossary().exists():
        with table.opened(places.glossary()) as terms:
            yield from map(with_source, terms.terms())


def save_terms(terms: Iterable[Term]) -> int:
    """All or none. A mined term replaces an earlier one, but never one that the user entered."""
    count, wanted = 0, list(terms)  # Before the lock is taken.
    with table.opened(places.glossary(), writes=True) as stored:
        stored.index()
        for term in wanted:
            known = [each for each in stored.find([table.key_of(term.japanese)]) if each.english == term.english]
            if term.score >= 1 or all(each.score < 1 for each in known):
                stored.remove(term.japanese, term.english)
                count += stored.append([term])
    return count


def add_term(japanese: str, english: str, note: str = "", project: Path | str | None = None) -> None:
    """To the user's glossary, or to that of a `project`'s folder, which is made if there is none."""
    if fault := formats.fault_of(term := formats.tidy(Term(japanese.strip(), english.strip(), note=note))):
        raise InputError(f"this cannot go into a glossary: {fault}.")
    if project is None:
        save_terms([term])
        return
    file = Path(project, GLOSSARY_FILE)
    with folders.taking_turns("glossary"):
        if not file.exists():
            saving.replace_file(file, _HEAD.encode())
        if all(each[:2] != term[:2] for each in project_terms(file)):
            _append(file, term)


def remove_term(japanese: str, english: str | None = None) -> int:
    """From the user's glossary. Returns how many there were."""
    with table.opened(places.glossary(), writes=True) as stored:
        return stored.remove(japanese, english)


def project_terms(file: Path) -> list[Term]:
    text = files.read(file).text
    if (version := _VERSION.match(text)) and int(version[1][:9]) > PROJECT_FORMAT:
        raise VocabularyError(f"{file} is from a newer yakugo. Upgrade to use it.")
    if not re.search(r"(?m)^[^#\s]", text):
        return []
    return [term._replace(source=PROJECT_GLOSSARY) for term in formats.read_text(text, str(file), formats.Skipped())]


def _append(file: Path, term: Term) -> None:
    """In the file's own encoding, line ends and order of columns."""
    original = files.read(file)
    rows = (line.split("\t") for line in reversed(original.text.splitlines()) if "\t" in line and line[0] != "#")
    is_english_first = next(rows, ["あ"])[0].isascii()
    cells = [*term[:2][:: -1 if is_english_first else 1], *filter(None, [term.note])]
    end, size = "\r\n" if "\r\n" in original.text else "\n", len(original.text)
    start = end if original.text and not original.text.endswith("\n") else ""
    files.write_edits(file, original, [Edit(size, size, start + "\t".join(cells) + end)])
