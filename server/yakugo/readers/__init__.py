"""Draw the passages of prose out of a file that is only read, never edited. A format is one module, listed here."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePath
from typing import IO

from yakugo.markup import HTML, MARKUPS
from yakugo.readers import docx, html, pdf, text
from yakugo.readers.request import Request

Reader = Callable[[IO[bytes], Request], Iterator[str]]

READERS: dict[str, Reader] = {
    **{suffix: partial(text.passages, markup) for markup in MARKUPS.values() for suffix in markup.suffixes},
    **dict.fromkeys(HTML.suffixes, html.passages),
    ".pdf": pdf.passages,
    ".docx": docx.passages,
}


def reader_for(path: PurePath) -> Reader | None:
    return READERS.get(path.suffix.lower())
