"""What every markup reader gives: blocks of whole lines, each with its prose."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from yakugo.errors import InputError
from yakugo.markup.prose import Prose

LINE_END = re.compile(r"\r\n|\r|\n")  # As LSP has it. `str.splitlines` knows more.
EOL = r"(?:\r\n?+|\n)"  # For use within patterns,
LINE_START = r"(?<![^\r\n])(?!(?<=\r)\n)"  # whose own ^ and $ do not know CR.
_NO_WORD = re.compile(r"[\W\d]*")

Macros = tuple[tuple[str, str], ...]  # The user's LaTeX macros, each with what its arguments are.


class Content(NamedTuple):
    """Offsets count from the start of the block."""

    passages: tuple[Prose, ...] = ()
    comments: tuple[tuple[int, str], ...] = ()  # Each with its offset, and without its comment marks.
    labels: frozenset[str] = frozenset()  # The link labels that it defines.

    def moved(self, new_offset: Callable[[int], int]) -> Content:
        comments = tuple((new_offset(offset), comment) for offset, comment in self.comments)
        return Content(tuple(prose.moved(new_offset) for prose in self.passages), comments, self.labels)


Parser = Callable[[str], Content]  # It is given a block whose line ends are all LF.


class Block(NamedTuple):
    """Whole lines that read the same alone as after the text before them."""

    source: str
    reading: Content | Parser = Content()  # A slow parser need not run for a block that holds no Japanese.

    def content(self) -> Content:
        if isinstance(self.reading, Content):
            return self.reading
        with _limited_nesting():
            content = self.reading(LINE_END.sub("\n", self.source))
        pairs = [match.start() - number for number, match in enumerate(re.finditer("\r\n", self.source))]
        return content.moved(lambda offset: offset + bisect_left(pairs, offset)) if pairs else content


class Syntax(NamedTuple):
    # Cuts a text into one block or more. The flag tells whether the text starts its document.
    read: Callable[[str, bool], list[Block]]
    # Makes English safe to insert after the given source of its line.
    escape: Callable[[str, str], str]
    # What else to insert, and where, when a block's line grows at an offset by so many columns.
    on_growth: Callable[[str, int, int], Iterable[tuple[int, str]]] = lambda source, offset, columns: ()
    with_macros: Callable[[Macros], Syntax] | None = None


def cut_into_blocks(text: str, end_of_block: Callable[[str, int], int], parser: Parser) -> list[Block]:
    """Where a block ends may depend on the line after it, but on no text further on."""
    blocks, start = list[Block](), 0
    with _limited_nesting():
        while start < len(text) or not blocks:
            end = end_of_block(text, start)
            blocks.append(Block(text[start:end], parser))
            start = end
    return blocks


def first_cut(pattern: re.Pattern[str], text: str, start: int) -> int:
    """The end of the first match of the group `cut`. Other matches are stretches that no cut may part."""
    return next((match.end() for match in pattern.finditer(text, start) if match["cut"] is not None), len(text))


def opens_line(before: str) -> bool:
    """Whether nothing but marks stands before a place in its line. Some characters are special only there."""
    return _NO_WORD.fullmatch(before) is not None


@contextmanager
def _limited_nesting() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise InputError("the markup is nested too deeply. Look for brackets that are never closed.") from None
