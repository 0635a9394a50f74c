"""The question that span finding hands to ranking, and the answer. Neither knows of documents or markup."""

from typing import NamedTuple

OTHER_GAP = "\ue000"  # Stands in `left` and `right` for other Japanese that is still to be replaced.
STAND_IN_WORD = "X"  # Stands there for code, math or an address.
NO_HITS = "no candidate has a hit here"  # A doubt.


class Gap(NamedTuple):
    """Japanese in its sentence. Equal gaps get equal answers, so a gap is the key of every cache."""

    left: str
    japanese: str
    right: str
    suffix: str = ""  # The "s", "es", "ed" or "ing" that the writer hung on the Japanese.


class Equivalent(NamedTuple):
    """English for a gap, inflected and capitalised for it."""

    text: str
    score: float  # From 0 to 1; the scores of all of a gap's equivalents add up to 1.
    sense: str  # The other glosses of its sense, or how it was made.
    source: str
    doubt: str  # Why only the writer can choose it; empty if it may be put in unasked.
    hits: int | None = None  # Those of `query` in `corpus`. None if no source could count it.
    query: str = ""
    corpus: str = ""
