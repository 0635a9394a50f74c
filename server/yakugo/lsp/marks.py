"""The articles that a buffer shows as diagnostics. Each follows the text until an edit touches it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from yakugo import Flag, Suggestion
from yakugo.document import Document


class Mark(NamedTuple):
    start: int
    end: int
    flag: Flag  # As it was found,
    distance: int  # and how far it has moved since.
    is_for_review: bool  # Otherwise it is a hint, which the next hints replace.

    @classmethod
    def of(cls, document: Document, flag: Flag, is_for_review: bool) -> Mark:
        start = document.line(flag.line - 1)[0] + flag.column - 1
        end = document.line(flag.end_line - 1)[0] + flag.end_column - 1
        return cls(start, end, flag, 0, is_for_review)

    @property
    def suggestions(self) -> list[Suggestion]:
        return [replace(s, edits=tuple(e.moved(self.distance) for e in s.edits)) for s in self.flag.suggestions]

    @property
    def reach(self) -> int:
        """Where its edits start, which may be before markup that opens."""
        return min(self.start, self.flag.suggestions[0].edits[0].start + self.distance)


def after_change(marks: Iterable[Mark], start: int, end: int, length: int) -> list[Mark]:
    growth = length - (end - start)
    return [
        mark._replace(start=mark.start + growth, end=mark.end + growth, distance=mark.distance + growth)
        if end < mark.start
        else mark
        for mark in marks
        if end < mark.reach or start > mark.end
    ]
