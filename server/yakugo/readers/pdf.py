"""PDF, through PDFium."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import IO

from yakugo.errors import InputError
from yakugo.readers.limits import read_whole
from yakugo.readers.request import Request
from yakugo.readers.wrapping import unwrapped

MAX_BYTES = 300_000_000
MARGIN_LINES = 2  # At each end of a page, where running heads and page numbers stand.
LEAST_REPEATS = 3
# TeX's bitmap fonts keep their ligatures at these codes.
_LIGATURES = str.maketrans({"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"})


def passages(stream: IO[bytes], request: Request) -> Iterator[str]:
    import pypdfium2

    name, pages = request.name, []
    try:
        with closing(pypdfium2.PdfDocument(read_whole(stream, name, MAX_BYTES))) as document:
            for page in document:
                with closing(page):
                    text = page.get_textpage().get_text_range().translate(_LIGATURES)
                pages.append([line.strip() for line in text.splitlines() if line.strip()])
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{name}: this PDF is damaged, or needs a password.") from error
    if not any(pages):
        raise InputError(f"{name}: this PDF holds no text. If it is a scan, run OCR on it first.")
    return unwrapped(["\n".join(_without_margins(pages))])


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    def margins(lines: list[str]) -> dict[int, str]:
        numbers = {*range(len(lines))[:MARGIN_LINES], *range(len(lines))[-MARGIN_LINES:]}
        return {at: re.sub(r"\d+", "0", lines[at]) for at in numbers}

    repeats = Counter(line for lines in pages for line in set(margins(lines).values()))
    for lines in pages:
        dropped = {at for at, line in margins(lines).items() if line == "0" or repeats[line] >= LEAST_REPEATS}
        yield from (line for at, line in enumerate(lines) if at not in dropped)
