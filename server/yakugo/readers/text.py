"""Plain text and the markups that drafts are written in, of any length."""

from collections.abc import Iterator
from typing import IO

from yakugo import files
from yakugo.errors import InputError
from yakugo.markup.blocks import Markup
from yakugo.markup.plain import PLAIN
from yakugo.readers.wrapping import unwrapped

PIECE_BYTES = 16_000_000


def passages(markup: Markup, stream: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    is_first = True
    while piece := stream.read(PIECE_BYTES):
        piece += (rest_of_line := stream.readline(PIECE_BYTES))
        if len(rest_of_line) == PIECE_BYTES:
            raise InputError(f"{name}: a line is over the limit of {PIECE_BYTES // 10**6} MB.")
        blocks = markup.read(files.decode(piece, name, encoding).text, is_first)
        texts = [prose.text for block in blocks for prose in block.passages]
        # Only plain text has no mark for a heading.
        yield from unwrapped(texts) if markup is PLAIN else texts
        is_first = False
