"""The rows of TSV, CSV and XLSX files as people save them, and which columns hold what."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from yakugo.errors import InputError
from yakugo.japanese.script import has_japanese, normalize
from yakugo.readers.limits import read_whole
from yakugo.readers.packed import check_members

MAX_WORKBOOK_BYTES, MAX_SHEET_BYTES = 100_000_000, 1_000_000_000
SAMPLED_ROWS, HEAD_ROWS = 300, 10
MAX_COLUMNS = 100
_HEADS = {
    "japanese": "japanese|ja|jp|ja-jp|日本語|和文|和訳|和名|和語|日本語訳|(src|tgt|term):ja.*",
    "english": "english|en|en-(us|gb)|英語|英文|英訳|英名|英語訳|(src|tgt|term):en.*",
    "pos": "pos|part of speech|品詞|.*:pos.*",
    "note": "notes?|comments?|definition|備考|説明|メモ|コメント|定義",
    "status": "(term )?status.*",
    "score": "score",
    "count": "count",
    "example_japanese": "example_japanese",
    "example_english": "example_english",
    "": "kind|new|source|src|tgt|id|no\\.?|番号|読み|よみ|ふりがな|用語|訳語|原文|訳文|term|target",
}
_ENGLISH = re.compile(r"[A-Za-z]{2}(?![A-Za-z-]*_?\d+$)")  # Not an identifier, such as TERM-12.
FORMULA_START = "[-=+@＝＋－＠]"
_GUARDED = re.compile(f"^'(?={FORMULA_START})")  # As it is written so that no spreadsheet runs it.
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')


class Row(NamedTuple):
    place: str  # For messages.
    cells: list[str]


def text_rows(lines: Iterator[str], name: str) -> Iterator[Row]:
    """The lines have no ends. Between tabs there is no quoting, so a stray quote is only a character."""
    sample = list(islice(lines, SAMPLED_ROWS))
    counts = {mark: sum(mark in line for line in sample) * bias for mark, bias in {"\t": 2, ";": 1.01, ",": 1}.items()}
    mark, lines = max(counts, key=counts.__getitem__), chain(sample, lines)
    if mark == "\t":
        for number, line in enumerate(lines, 1):
            cells = line.split(mark)
            yield Row(f"line {number}", _unquoted(cells) if '"' in line else cells)
        return
    reader, number = csv.reader((f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield Row(f"line {number}", [_GUARDED.sub("", cell) for cell in cells])
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}: line {number} has a quote that is not closed, or is out of place.") from error


def _unquoted(cells: list[str]) -> list[str]:
    """Between tabs, some programs quote every text, and Excel those with a comma or a quote."""
    matches = [_QUOTED.fullmatch(cell) for cell in cells]
    quotes_all = sum(map(bool, matches)) > 1 and all(
        match or not any(map(str.isalpha, cell)) for match, cell in zip(matches, cells, strict=True)
    )
    return [
        match[1].replace('""', '"') if match and (quotes_all or "," in cell or '""' in cell) else cell
        for match, cell in zip(matches, cells, strict=True)
    ]


def sheets(stream: IO[bytes], name: str) -> Iterator[Iterator[Row]]:
    import openpyxl

    data = io.BytesIO(read_whole(stream, name, MAX_WORKBOOK_BYTES))
    try:
        check_members(members := zipfile.ZipFile(data).infolist(), name)
        if sum(member.file_size for member in members) > MAX_SHEET_BYTES:
            raise InputError(f"{name}: its text is over the limit of {MAX_SHEET_BYTES // 10**6} MB.")
        for sheet in openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets:
            rows = enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1)
            yield iter(
                [Row(f"{sheet.title}!{at}", [str(cell or "") for cell in cells]) for at, cells in rows if any(cells)]
            )
    except (zipfile.BadZipFile, KeyError, SyntaxError, ValueError) as error:
        raise InputError(f"{name}: this workbook is damaged, or needs a password.") from error


def named_rows(rows: Iterable[Row]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row after any head, with its place. Where no head names the Japanese and the English, their scripts do."""
    filled = (row for row in rows if any(map(str.strip, row.cells)))
    sample, columns = list(islice(filled, SAMPLED_ROWS)), dict[str, int]()
    for at, row in enumerate(sample[:HEAD_ROWS]):
        heads = [_head(cell) for cell in row.cells]
        if sum(head is not None for head in heads) >= 2:
            columns, sample = {head: at for at, head in reversed(list(enumerate(heads))) if head}, sample[at + 1 :]
            break
    for key, test in (("japanese", has_japanese), ("english", _is_english)):
        cells = {(at, cell) for row in sample for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if test(cell)}
        places = [at for at, cell in cells if at not in columns.values() and not _is_comment(at, cell)]
        if key not in columns and places:
            most = max(map(places.count, set(places)))
            columns[key] = min(at for at in set(places) if places.count(at) >= 0.6 * most)
    if sorted(columns.values()) == [0, 1]:
        columns["note"] = 2
    for place, own in chain(sample, filled):
        if not _is_comment(0, own[0]):
            yield place, {key: own[at].strip() for key, at in columns.items() if at < len(own)}


def _head(cell: str) -> str | None:
    plain = normalize(cell).strip("# ").lower()
    return next((key for key, names in _HEADS.items() if re.fullmatch(names, plain)), None)


def _is_comment(column: int, cell: str) -> bool:
    return not column and cell.startswith("#")


def _is_english(text: str) -> bool:
    return bool(_ENGLISH.search(text)) and (text.isascii() or sum(map(has_japanese, text)) <= 0.2 * len(text))
