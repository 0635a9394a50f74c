"""Word's files: the body with its tables, text boxes and notes, as it reads with all changes accepted."""

import io
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

from yakugo.errors import InputError
from yakugo.markup.prose import STAND_IN
from yakugo.readers.limits import read_whole
from yakugo.readers.packed import check_members
from yakugo.readers.request import Request

MAX_BYTES = 300_000_000  # Of the file, and of each part once it is unpacked.
_BODY = "word/document.xml"
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
# Furigana, text that was moved away, a second copy for older programs, tab stops, and formulas.
_SKIPPED = {"rt": "", "moveFrom": "", "Fallback": "", "pPr": "", "oMath": STAND_IN}
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}


def passages(stream: IO[bytes], request: Request) -> Iterator[str]:
    name = request.name
    try:
        with zipfile.ZipFile(io.BytesIO(read_whole(stream, name, MAX_BYTES))) as archive:
            check_members(archive.infolist(), name)
            for part in (_BODY, *(notes for notes in _NOTES if notes in archive.namelist())):
                if archive.getinfo(part).file_size > MAX_BYTES:
                    raise InputError(f"{name}: its text is over the limit of {MAX_BYTES // 10**6} MB.")
                yield from _paragraphs(archive.open(part))
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError) as error:
        raise InputError(f"{name}: this Word file is damaged, or needs a password.") from error


def _paragraphs(xml: IO[bytes]) -> Iterator[str]:
    open_paragraphs: list[list[str]] = [[]]  # A text box has paragraphs inside a paragraph.
    skipping = 0
    for event, element in ElementTree.iterparse(xml, ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if event == "start":
            skipping += tag in _SKIPPED
            if tag == "p":
                open_paragraphs.append([])
            continue
        skipping -= tag in _SKIPPED
        if tag == "p":
            yield "".join(open_paragraphs.pop())
        elif not skipping:
            open_paragraphs[-1].append((element.text or "") if tag == "t" else (_SKIPPED | _CHARACTERS).get(tag, ""))
        element.clear()
