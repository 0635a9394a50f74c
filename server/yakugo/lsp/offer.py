"""Tell from a document's changes that the writer took one of our offers. No client needs to report it."""

from collections.abc import Sequence

from yakugo import Suggestion, apply_edits
from yakugo.document import Document

MARGIN = 20  # So many characters on each side must be as they were.


class Offer:
    """What the text would be after each suggestion for a span."""

    def __init__(self, document: Document, suggestions: Sequence[Suggestion]) -> None:
        edits = [edit for suggestion in suggestions for edit in suggestion.edits]
        self._start = start = max(min(edit.start for edit in edits) - MARGIN, 0)
        before = document.slice(start, max(edit.end for edit in edits) + MARGIN)
        self._untouched = len(document) - len(before)
        self._outcomes = {
            apply_edits(before, (edit.moved(-start) for edit in suggestion.edits)): suggestion
            for suggestion in reversed(suggestions)
        }

    def taken_in(self, document: Document) -> Suggestion | None:
        length = len(document) - self._untouched
        if all(len(outcome) != length for outcome in self._outcomes):
            return None
        return self._outcomes.get(document.slice(self._start, self._start + length))
