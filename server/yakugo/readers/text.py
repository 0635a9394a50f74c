"""Plain text and the markups that drafts are written in, of any length."""

from collections.abc import Iterator
from typing import IO

from yakugo import files
from yakugo.errors import InputError
from yakugo.markup import PLAIN, Markup
from yakugo.readers.wrapping import unwrapped

PIECE_BYTES = 16_000_000


def passages(markup: Markup, stream: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    is_first = True
    while piece := stream.read(PIECE_BYTES):
        piece += (rest_of_line := stream.readline(PIECE_BYTES))
        if len(rest_of_line) == PIECE_BYTES:
            raise InputError(f"{name}: a line is over the limit of {PIECE_BYTES // 10**6} MB.")
        texts = prose_of(files.decode(piece, name, encoding).text, markup, name, is_first)
        # Only plain text has no mark for a heading.
        yield from unwrapped(texts) if markup is PLAIN else texts
        is_first = False


def prose_of(text: str, markup: Markup, name: str, starts_document: bool = True) -> list[str]:
    try:
        passages = [
            prose for block in markup.syntax().read(text, starts_document) for prose in block.content().passages
        ]
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return [prose.text for prose in passages if prose.role in ("body", "display")]
