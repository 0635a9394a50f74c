"""Yomitan's zip archives."""

import json
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from yakugo.errors import InputError
from yakugo.lexicon.glosses import phrases
from yakugo.readers.packed import check_members
from yakugo.term import Term
from yakugo.vocabulary.formats.records import Found, Record, part_of_speech

MAX_BANK_BYTES = 100_000_000
_BANK = re.compile(r"(?:.*/)?term_bank_(\d+)\.json")


def records(stream: IO[bytes], name: str) -> Iterator[Record]:
    with zipfile.ZipFile(stream) as archive:
        check_members(archive.infolist(), name)
        banks = {int(match[1]): each for each in archive.infolist() if (match := _BANK.fullmatch(each.filename))}
        if not banks:
            raise InputError(f"{name}: this is no Yomitan dictionary. Unpack it, and import the file within.")
        for _, bank in sorted(banks.items()):
            if bank.file_size > MAX_BANK_BYTES:
                raise InputError(f"{name}: its text is over the limit of {MAX_BANK_BYTES // 10**6} MB.")
            try:
                rows = enumerate(json.loads(archive.read(bank)), 1)
                yield from [(f"{bank.filename}, entry {number}", _terms(row)) for number, row in rows]
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
                raise InputError(f"{name}: {bank.filename} is damaged.") from error


def _terms(row: list[Any]) -> Found:
    word, reading, tags = row[0], row[1], (row[2] or "").split()
    definitions = row[5] if isinstance(row[5], list) else row[5:]  # Format 1 has them in a row.
    pos = next(filter(None, map(part_of_speech, tags)), "")
    english = [phrase for each in definitions for gloss in _glosses(each) for phrase in phrases(gloss)]
    words = [word.strip(), *([reading.strip()] if reading and "uk" in tags else [])]
    return [Term(each, phrase, pos) for each in words for phrase in english]


def _glosses(definition: Any) -> list[str]:
    """Of structured content, the items of its lists of glosses; or all its text, if it marks none."""
    if isinstance(definition, list):  # An inflected form's way back.
        return []
    if isinstance(definition, dict):
        content: Any = definition.get("content") or definition.get("text") or ""
        lists = [node for node in _nodes(content) if (node.get("data") or {}).get("content") == "glossary"]
        items = [node for each in lists for node in _nodes(each) if node.get("tag") == "li"]
        definition = "\n".join(map(_text, items or [content]))
    return [part.strip() for part in re.split("[\n;]", definition)]


def _nodes(content: Any) -> Iterator[dict[str, Any]]:
    if isinstance(content, list):
        yield from (node for each in content for node in _nodes(each))
    elif isinstance(content, dict):
        yield content
        yield from _nodes(content.get("content"))


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(map(_text, content))
    if isinstance(content, dict):
        end = "\n" * (content.get("tag") in ("br", "div", "li"))
        return "" if content.get("tag") == "rt" else _text(content.get("content")) + end
    return content or ""
