"""The formats that are tables: TSV, CSV, XLSX, UTX, OmegaT's glossaries, and what `yakugo mine` writes."""

import re
from collections.abc import Iterable, Iterator

from yakugo.readers.tables import Row, named_rows
from yakugo.term import SLOT, Term
from yakugo.vocabulary.formats.records import Found, Record, clean, part_of_speech

_NARROW = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}  # NFKC would spoil CO₂.
_SEVERAL = re.compile(r"\s*[;；\n]\s*")


def records(rows: Iterable[Row]) -> Iterator[Record]:
    return ((place, _terms(cells)) for place, cells in named_rows(rows))


def _terms(cells: dict[str, str]) -> Found:
    if cells.get("status", "").lower() == "forbidden":
        return "it is marked as forbidden"
    try:
        score, uses = float(cells.get("score", "").replace(",", ".") or 1), int(cells.get("count") or 0)
    except ValueError:
        return "its score or its count is no number"
    if not (0 <= score <= 1 and 0 <= uses < 10**12):
        return "its score is not from 0 to 1"
    japanese, english = cells.get("japanese", ""), cells.get("english", "").translate(_NARROW)
    if any(cell.startswith('"') and cell.count('"') == 1 for cell in (japanese, english)):
        return "it has a quote that is not closed"
    examples = clean(cells.get("example_japanese", "")), clean(cells.get("example_english", ""))
    about = part_of_speech(cells.get("pos", "")), cells.get("note", ""), score, uses, *examples
    if SLOT in japanese:
        return [Term(japanese, english, *about)]
    return [Term(word, each, *about) for word in _SEVERAL.split(japanese) for each in _SEVERAL.split(english)]
