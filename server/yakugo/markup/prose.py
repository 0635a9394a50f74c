"""A passage as a reader would say it, with the way back from each character to the source."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

STAND_IN = "\ufffc"  # Holds the place of code, math or an address.

_WITHIN_PARAGRAPH = r"(?:(?!\n\s*\n|\r[ \t]*\r)[\s\S])"
_ADDRESS_CHARACTER = r"[^\s<>()\[\]\"`（）「」、。，．]"
_FILE_SUFFIXES = "md|txt|tex|pdf|png|jpe?g|gif|svg|csv|tsv|json|ya?ml|toml|xml|html?|docx?|xlsx?|pptx?|py|js|zip"
# What is no prose in any markup, since people also write it so in plain text.
_NOT_PROSE = re.compile(
    rf"""
    (?=[`$\\<{{\[\#@]) (?:
        (?<![`\\]) (?P<ticks>`++) {_WITHIN_PARAGRAPH}{{1,2000}}? (?<!`) (?P=ticks) (?!`)
      | \$\$ [\s\S]{{1,2000}}? \$\$
      | (?<!\\) \$ (?=\S) [^$\r\n]{{1,300}} (?<=\S) \$ (?!\d)
      | \\[(\[] {_WITHIN_PARAGRAPH}{{1,1000}}? \\[)\]]
      | \\begin\{{(?P<environment>[a-z]+\*?)\}} [\s\S]{{1,2000}}? \\end\{{(?P=environment)\}}
      | <(?P<tag>code|kbd|samp|ruby|\w+(?=[^<>]{{0,100}}\blang=.?ja))\b [\s\S]{{1,1000}}? </(?P=tag)>
      | \{{\{{ .{{1,200}}? \}}\}} | \[\[ .{{1,200}}? \]\] | \{{\#[\w:.-]++\}}
      | (?<!\S) [\#@] \w[\w/-]*+
    )
    | (?:https?://|ftp://|file://|mailto:|www\.) (?:{_ADDRESS_CHARACTER}|\({_ADDRESS_CHARACTER}*+\))+ (?<![.,;:!?*_])
    | (?<![\w./\\@+:~-]) (?=[\w/\\+:~-]*+[.@]\w) (?:
        [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)+
      | [\w./\\:~-]{{1,200}} \. (?:{_FILE_SUFFIXES}) (?![a-z])
    )
    """,
    re.VERBOSE,
)
# Each match holds one of these, and most blocks hold none. They are much quicker to search for.
_SIGN_OF_NOT_PROSE = re.compile(r"[`$\\<{#@]|\[\[|://|\.[A-Za-z]|mailto:|www\.")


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

    def seam(self, offset: int) -> int:
        """The source offset before the character at `offset`, outside the markup of both its sides."""
        return self.openings.get(offset, self.source_range(offset)[0])


class ProseBuilder:
    """Collects the passages of one block, from pieces of its source in their order."""

    def __init__(self, source: str) -> None:
        self._source = source
        not_prose = _NOT_PROSE.finditer(source) if _SIGN_OF_NOT_PROSE.search(source) else ()
        self._not_prose = [match.span() for match in not_prose][::-1]
        self._taken = 0  # The source up to here is accounted for.
        self._passages: list[Prose] = []
        self._prose = Prose()
        self._parts: list[str] = []
        self._length = 0

    def add_text(self, start: int, end: int) -> None:
        """Add source that is prose as it stands, but for any code, math or address in it."""
        while self._not_prose and self._not_prose[-1][0] < end:
            hidden_start, hidden_end = self._not_prose.pop()
            if hidden_end > max(start, self._taken):
                self._add(start, hidden_start)
                self._add(max(hidden_start, self._taken), hidden_end, STAND_IN)
        self._add(start, end)

    def add_symbol(self, text: str, start: int, end: int) -> None:
        """Add prose that stands for some source: a line end, an entity or a stand-in."""
        if start >= self._taken:
            self._add(start, end, text)

    def open_markup(self, start: int) -> None:
        if start >= self._taken:
            self._prose.openings.setdefault(self._length, start)

    def end_passage(self) -> None:
        if self._parts:
            self._prose.text = "".join(self._parts)
            self._passages.append(self._prose)
        self._prose, self._parts, self._length = Prose(), [], 0

    def finish(self) -> tuple[Prose, ...]:
        self.end_passage()
        return tuple(self._passages)

    def _add(self, start: int, end: int, symbol: str = "") -> None:
        start = max(start, self._taken)
        if start < end:
            self._prose.pieces.append(Piece(self._length, start, end, verbatim=not symbol))
            self._parts.append(symbol or self._source[start:end])
            self._length += len(self._parts[-1])
            self._taken = end
