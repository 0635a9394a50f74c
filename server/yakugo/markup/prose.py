"""A passage as a reader would say it, with the way back from each character to the source."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from yakugo.markup.not_prose import ALL_NOTATIONS, Notation, ranges_of

STAND_IN = "\ufffc"  # Holds the place of code, math, a citation or an address.
_LINE_BREAK = re.compile(r"(?:(?<![ \t])[ \t]++)?\n[ \t]*+(?P<blank>\n[ \t\n]*+)?")
_SPACES = re.compile(r"[ \t]*")

# "display" is text whose wording has rules of its own: a heading, a caption, a table cell or a quotation.
# A "note" is flagged but never edited, and a web page's "menu" is no example of English.
Role = Literal["body", "display", "menu", "note"]


class Piece(NamedTuple):
    """Prose that starts at `offset` and comes from the source between `start` and `end`."""

    offset: int
    start: int
    end: int
    verbatim: bool  # Otherwise the prose stands for that source as a whole.


@dataclass
class Prose:
    """A paragraph, heading or table cell. Line ends are "\\n", without the next line's indent or marks."""

    text: str = ""
    role: Role = "body"
    pieces: list[Piece] = field(default_factory=list)
    # The offsets at which inline markup opens, each with the source offset of its first mark.
    openings: dict[int, int] = field(default_factory=dict)

    def source_range(self, offset: int) -> tuple[int, int]:
        """Where the character at `offset` comes from."""
        piece = self.pieces[bisect_right(self.pieces, offset, key=lambda piece: piece.offset) - 1]
        start = piece.start + offset - piece.offset
        return (start, start + 1) if piece.verbatim else (piece.start, piece.end)

    def source_ranges(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Where a stretch of prose comes from, leaving out its line ends and the markup inside it."""
        ranges = [self.source_range(offset) for offset in range(start, end) if self.text[offset] != "\n"]
        first, last = ranges[0]
        for next_first, next_last in ranges[1:]:
            if next_first > last:
                yield first, last
                first = next_first
            last = next_last
        yield first, last

    def moved(self, new_offset: Callable[[int], int]) -> Prose:
        """The same prose in a source whose line ends are longer."""
        pieces = [each._replace(start=new_offset(each.start), end=new_offset(each.end)) for each in self.pieces]
        return Prose(self.text, self.role, pieces, {at: new_offset(start) for at, start in self.openings.items()})

    def seam(self, offset: int) -> int:
        """The source offset before the character at `offset`, outside the markup of both its sides."""
        return self.openings.get(offset, self.source_range(offset)[0])


class ProseBuilder:
    """Collects the passages of one block, from pieces of its source in their order."""

    def __init__(self, source: str, notations: tuple[Notation, ...] = ALL_NOTATIONS) -> None:
        """`notations` are those that the markup's own parser leaves in the text."""
        self._source = source
        self._not_prose = ranges_of(notations, source)[::-1]
        self._taken = 0  # The source up to here is accounted for.
        self._passages: list[Prose] = []
        self._prose = Prose()
        self._parts: list[str] = []
        self._length = 0
        self._suspended: list[tuple[Prose, list[str], int]] = []

    def add_text(self, start: int, end: int) -> None:
        """Add source that is prose as it stands, but for any code, math or address in it."""
        while self._not_prose and self._not_prose[-1][0] < end:
            hidden_start, hidden_end = self._not_prose.pop()
            if hidden_end > max(start, self._taken):
                self._add(start, hidden_start)
                self._add(max(hidden_start, self._taken), hidden_end, STAND_IN)
        self._add(start, end)

    def add_lines(self, start: int, end: int) -> None:
        """Add text with its indents and its line ends, which are LF. A blank line ends the passage."""
        for match in _LINE_BREAK.finditer(self._source, start, end):
            self._add_line(start, match.start())
            if match["blank"]:
                self.end_passage()
            elif not self._opens_line:
                self.add_symbol("\n", *match.span())
            start = match.end()
        self._add_line(start, end)

    def add_symbol(self, text: str, start: int, end: int) -> None:
        """Add prose that stands for some source: a line end, an entity or a stand-in."""
        if start >= self._taken:
            self._add(start, end, text)

    def open_markup(self, start: int) -> None:
        if start >= self._taken:
            self._prose.openings.setdefault(self._length, start)

    def leave_out(self, end: int) -> None:
        """Mark that something which is no word ends here, such as a label or a footnote. No span crosses it."""
        self.open_markup(end)

    def end_passage(self) -> None:
        if text := "".join(self._parts).rstrip(" \n"):
            self._prose.text = text
            self._passages.append(self._prose)
        self._prose, self._parts, self._length = Prose(role=self._prose.role), [], 0

    def enter(self, role: Role) -> None:
        """Set the passage aside until `leave`, and collect others. A body within something else is no body."""
        self._suspended.append((self._prose, self._parts, self._length))
        outer = self._prose.role
        self._prose, self._parts, self._length = Prose(role=role if outer == "body" or role == "note" else outer), [], 0

    def leave(self) -> None:
        self.end_passage()
        if self._suspended:
            self._prose, self._parts, self._length = self._suspended.pop()

    @contextmanager
    def aside(self, role: Role) -> Iterator[None]:
        self.enter(role)
        yield
        self.leave()

    def finish(self) -> tuple[Prose, ...]:
        while self._suspended:
            self.leave()
        self.end_passage()
        return tuple(sorted(self._passages, key=lambda prose: prose.pieces[0].start))

    @property
    def _opens_line(self) -> bool:
        return not self._parts or self._parts[-1] == "\n"

    def _add_line(self, start: int, end: int) -> None:
        if self._opens_line and (indent := _SPACES.match(self._source, start, end)):
            start = indent.end()
        self.add_text(start, end)

    def _add(self, start: int, end: int, symbol: str = "") -> None:
        start = max(start, self._taken)
        if start < end:
            self._prose.pieces.append(Piece(self._length, start, end, verbatim=not symbol))
            self._parts.append(symbol or self._source[start:end])
            self._length += len(self._parts[-1])
            self._taken = end
