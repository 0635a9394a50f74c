"""Changes to a text."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """Replace the code points from `start` up to `end`."""

    start: int
    end: int
    text: str

    def moved(self, distance: int) -> Edit:
        return Edit(self.start + distance, self.end + distance, self.text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    done = 0
    for edit in sorted(edits):
        parts += (text[done : edit.start], edit.text)
        done = edit.end
    return "".join([*parts, text[done:]])


def merged(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Join the edits that touch, since editors differ on their order. Two spans may ask for one space."""
    joined: list[Edit] = []
    for edit in sorted(set(edits)):
        if joined and joined[-1].end >= edit.start:
            last = joined.pop()
            text = last.text + (edit.text.removeprefix(" ") if last.text.endswith(" ") else edit.text)
            edit = Edit(last.start, edit.end, text)
        joined.append(edit)
    return tuple(joined)
