"""Plain text and the markups that drafts are written in, of any length."""

import re
from collections.abc import Iterator
from typing import IO

from yakugo.errors import InputError
from yakugo.markup import PLAIN, Markup
from yakugo.markup.blocks import EOL, LINE_END
from yakugo.markup.prose import STAND_IN, Prose
from yakugo.readers.pieces import pieces
from yakugo.readers.request import Request
from yakugo.readers.wrapping import unwrapped

_ENDS_WITH_BLANK_LINE = re.compile(rf"{EOL}[^\S\r\n]*+{EOL}")


def passages(markup: Markup, stream: IO[bytes], request: Request) -> Iterator[str]:
    for number, text in enumerate(pieces(stream, request)):
        yield from passages_of(text, markup, request, starts_document=not number)


def lines(stream: IO[bytes], request: Request) -> Iterator[str]:
    for text in pieces(stream, request):
        yield from lines_of(text)


def lines_of(text: str) -> list[str]:
    found = LINE_END.split(text)
    return found if found[-1] else found[:-1]


def passages_of(text: str, markup: Markup, request: Request, starts_document: bool = True) -> Iterator[str]:
    texts: list[str] = []
    try:
        for block in markup.syntax().read(text, starts_document):
            found = [prose for prose in block.content().passages if prose.role in ("body", "display")]
            texts += (_as_written(prose, block.source) if request.is_whole else prose.text for prose in found)
            if request.is_whole and _ENDS_WITH_BLANK_LINE.search(block.source, len(block.source.rstrip())):
                texts.append("")
    except InputError as error:
        raise InputError(f"{request.name}: {error}") from error
    return unwrapped(texts) if markup is PLAIN else iter(texts)  # Only plain text has no mark for a heading.


def _as_written(prose: Prose, source: str) -> str:
    return re.sub(STAND_IN, lambda match: source[slice(*prose.source_range(match.start()))], prose.text)
