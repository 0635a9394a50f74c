"""Read a dictionary in any of the formats that people have. Its content tells which."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO

from yakugo.errors import InputError
from yakugo.japanese.script import has_japanese
from yakugo.progress import Progress, silent
from yakugo.readers import tables
from yakugo.readers.packed import reading, unpacked, unpacked_name
from yakugo.readers.pieces import pieces
from yakugo.readers.request import Request
from yakugo.readers.text import lines_of
from yakugo.term import SLOT, Term
from yakugo.vocabulary.formats import by_line, by_row, in_xml, yomitan
from yakugo.vocabulary.formats.records import Record, clean

STEP = "Reading the dictionary"
LONGEST_JAPANESE, LONGEST_ENGLISH, LONGEST_NOTE = 60, 120, 200
REPORTED_EVERY = 10_000
_LETTER = re.compile("[A-Za-z]")
_OTHER_SUFFIXES = (".dic", ".xls", ".ods", ".pdf", ".docx", ".tmx")


@dataclass
class Skipped:
    """How many entries gave no term, and where the first one stands, by the reason."""

    counts: Counter[str] = field(default_factory=Counter)
    firsts: dict[str, str] = field(default_factory=dict)

    def lines(self) -> list[str]:
        return [f"Skipped {count:,}, first at {self.firsts[why]}: {why}." for why, count in self.counts.most_common()]


def read_file(path: Path, encoding: str | None, skipped: Skipped, progress: Progress = silent) -> Iterator[Term]:
    with reading(str(path)), path.open("rb") as raw:
        size = max(path.stat().st_size, 1)
        records = _records(unpacked(raw, path.name), unpacked_name(path).suffix.lower(), Request(str(path), encoding))
        yield from _usable(records, str(path), skipped, lambda: progress(STEP, min(raw.tell() / size, 1)))


def read_text(text: str, name: str, skipped: Skipped) -> Iterator[Term]:
    return _usable(_in_text(iter([text]), name), name, skipped, lambda: None)


def _records(stream: IO[bytes], suffix: str, request: Request) -> Iterator[Record]:
    if suffix in _OTHER_SUFFIXES:
        raise InputError(f"{request.name}: {suffix} is not read as a dictionary. Export it as text, CSV or XLSX.")
    if suffix == ".zip":
        return yomitan.records(stream, request.name)
    if suffix in (".xlsx", ".xlsm"):
        return chain.from_iterable(map(by_row.records, tables.sheets(stream, request.name)))
    return _in_text(pieces(stream, request), request.name)


def _in_text(texts: Iterator[str], name: str) -> Iterator[Record]:
    first = next(texts, "")
    texts, start = chain([first], texts), first[:20_000]
    if start.lstrip().startswith("<"):
        return in_xml.records(texts, name)
    lines = chain.from_iterable(map(lines_of, texts))
    if read_line := by_line.reader_for(lines_of(start)[:-1] or [start.strip()]):
        return ((f"line {number}", read_line(line.strip())) for number, line in enumerate(lines, 1) if line.strip())
    return by_row.records(tables.text_rows(lines, name))


def _usable(records: Iterator[Record], name: str, skipped: Skipped, report: Callable[[], None]) -> Iterator[Term]:
    is_empty = True
    for number, (place, found) in enumerate(records):
        if not number % REPORTED_EVERY:
            report()
        if isinstance(found, str):
            faults = [found]
        else:
            faults = [fault_of(term) for term in found] or ["it has no equivalent"]
            yield from (tidy(term) for term, fault in zip(found, faults, strict=False) if not fault)
        if all(faults):
            skipped.counts[faults[0]] += 1
            skipped.firsts.setdefault(faults[0], place)
        else:
            is_empty = False
    if is_empty:
        raise InputError(" ".join([f"{name}: no pair of Japanese and English was found.", *skipped.lines()[:1]]))


def fault_of(term: Term) -> str:
    japanese, english = term[:2]
    if not has_japanese(japanese):
        return "it has no Japanese"
    if not _LETTER.search(english) or has_japanese(english):
        return "it has no English"
    if len(japanese) > LONGEST_JAPANESE or len(english) > LONGEST_ENGLISH:
        return "it is too long for a term"
    if "\n" in japanese + english:
        return "it holds a line break"
    return "" if japanese.count(SLOT) == english.count(SLOT) <= 1 else "a template needs one @0 on each side"


def tidy(term: Term) -> Term:
    if (whole := "|".join((term.japanese, term.english, term.note))).isprintable() and len(whole) < LONGEST_NOTE:
        return term
    return term._replace(
        japanese=clean(term.japanese), english=clean(term.english), note=clean(term.note)[:LONGEST_NOTE]
    )
