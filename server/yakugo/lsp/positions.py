"""The one place where code points become the client's code units, and back."""

from weakref import WeakKeyDictionary

from lsprotocol import types

from yakugo.document import Document, Finding
from yakugo.spans.finder import Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, encoding: str) -> None:
        self._codec, self._unit_bytes = _CODECS[encoding]
        self._places: WeakKeyDictionary[Span, tuple[int, int, int, int]] = WeakKeyDictionary()

    def offset(self, document: Document, position: types.Position) -> int:
        """A column past the line's end means that end, and one inside a character means its start."""
        start, line = document.line(position.line)
        units = position.character
        column = min(units, len(line))
        # No character is shorter than one unit, so this is the column or too far. Each step is safe likewise.
        while (excess := self._units(line[:column]) - units) > 0:
            column -= max(excess * self._unit_bytes // 4, 1)
        return start + column

    def range(self, document: Document, start: int, end: int) -> types.Range:
        return types.Range(self._position(document, start), self._position(document, end))

    def place_in_block(self, finding: Finding) -> tuple[int, int, int, int]:
        """The line and character of a finding's start and end, with lines counted from its block's first.

        Unlike a range, it holds when a new line above moves every later span, so it is worked out once.
        """
        if (place := self._places.get(finding.span)) is None:
            ends = []
            for offset in (finding.span.start, finding.span.end):
                line, column = finding.block.position(offset)
                ends.append((line, self._units(finding.block.source[offset - column : offset])))
            place = self._places[finding.span] = (*ends[0], *ends[1])
        return place

    def _position(self, document: Document, offset: int) -> types.Position:
        line, column = document.position(offset)
        return types.Position(line, self._units(document.line(line)[1][:column]))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit_bytes
