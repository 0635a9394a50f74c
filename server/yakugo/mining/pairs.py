"""Read pairs of Japanese and English sentences from TSV, CSV, XLSX or TMX."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from xml.etree.ElementTree import Element

from yakugo.errors import InputError
from yakugo.japanese.script import has_japanese
from yakugo.readers import tables, xml
from yakugo.readers.packed import reading, unpacked, unpacked_name
from yakugo.readers.pieces import pieces
from yakugo.readers.request import Request
from yakugo.readers.text import lines_of
from yakugo.vocabulary.formats.records import clean

Pair = tuple[str, str]

MAX_PAIRS = 1_000_000
PAIRS_AT_ONCE = 60_000
LONGEST_SENTENCE = 2000
_MARKUP = ("bpt", "ept", "it", "ph", "ut")  # TMX's elements that hold the original's own codes.


def read_file(path: Path, encoding: str | None) -> Iterator[Pair]:
    with reading(name := str(path)), path.open("rb") as raw:
        if unpacked_name(path).suffix.lower() == ".xlsx":
            yield from _some(chain.from_iterable(map(_in_rows, tables.sheets(raw, name))), name)
        else:
            yield from read_text(pieces(unpacked(raw, name), Request(name, encoding)), name)


def read_text(texts: Iterator[str], name: str) -> Iterator[Pair]:
    first = next(texts, "")
    texts = chain([first], texts)
    if first.isascii() and "&#" not in first:
        return _some(iter(()), name)
    if first[:200].lstrip().startswith(("<?xml", "<tmx", "<!DOCTYPE tmx")):
        return _some(map(_of_unit, xml.records(texts, name, ["tu"])), name)
    return _some(_in_rows(tables.text_rows(chain.from_iterable(map(lines_of, texts)), name)), name)


def usable(pairs: Iterable[Pair]) -> list[Pair]:
    """Each once, since a copy would vouch for it."""
    found: dict[Pair, None] = {}
    for japanese, english in filter(_is_whole, pairs):
        found[clean(japanese[:LONGEST_SENTENCE]), clean(english[:LONGEST_SENTENCE])] = None
        if len(found) > MAX_PAIRS:
            raise InputError(f"there are over {MAX_PAIRS:,} pairs, which is the limit. Mine them in parts.")
    return list(found)


def split(pairs: Sequence[Pair], parts: int) -> list[Sequence[Pair]]:
    """In order, so that a document's sentences stay together."""
    return [pairs[len(pairs) * at // parts : len(pairs) * (at + 1) // parts] for at in range(parts)]


def _is_whole(pair: Pair) -> bool:
    return has_japanese(pair[0]) and bool(pair[1].strip())


def _some(pairs: Iterator[Pair], name: str) -> Iterator[Pair]:
    if not (first := next(filter(_is_whole, pairs), None)):
        raise InputError(f"{name}: it holds no pair of Japanese and English. Align the two documents first.")
    return chain([first], pairs)


def _in_rows(rows: Iterable[tables.Row]) -> Iterator[Pair]:
    return ((cells.get("japanese", ""), cells.get("english", "")) for _, cells in tables.named_rows(rows))


def _of_unit(unit: Element) -> Pair:
    for code in (each for each in unit.iter() if each.tag in _MARKUP):
        code.text, code[:] = "", []
    texts = {xml.language(each): "".join(seg.itertext()) for each in unit.iter("tuv") for seg in each.iter("seg")}
    return texts.get("ja", ""), texts.get("en", "")
