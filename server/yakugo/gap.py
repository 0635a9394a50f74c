"""The question that span finding hands to ranking, and the answer. Neither knows of documents or markup."""

from typing import NamedTuple

OTHER_GAP = "\ue000"  # Stands in `left` and `right` for other Japanese that is still to be replaced.
STAND_IN_WORD = "X"  # Stands there for code, math or an address.
NO_HITS = "no candidate has a hit here"  # A doubt.

# The sources of what neither the dictionary nor the table gives.
NEAR_SOURCE = "synonyms"
PARTS_SOURCE = "parts"
READING_SOURCE = "reading"  # It is or holds a listed name,
SOUND_SOURCE = "sound"  # or katakana that were spelled back.
DRAFT_SOURCE = "draft"
RULE_SOURCE = "rule"
MODEL_SOURCE = "model"  # Of an article.
OWN_SOURCE = "yours"  # The writer's own word, among its alternatives.


class Gap(NamedTuple):
    """Japanese in its sentence. Equal gaps get equal answers, so a gap is the key of every cache."""

    left: str
    japanese: str  # Or the English word whose alternatives are asked for.
    right: str
    suffix: str = ""  # The "s", "es", "ed" or "ing" that the writer hung on the Japanese.
    others: tuple[str, ...] = ()  # The Japanese of each `OTHER_GAP`, from left to right.
    before: str = ""  # The sentences next to a short one, with the spaces between. Only the model reads them.
    after: str = ""

    def right_after(self, replaced: str) -> str:
        """The right side without the word that it starts with, if there is one to replace."""
        return self.right.lstrip()[len(replaced) :] if replaced else self.right


class Word(NamedTuple):
    """What an equivalent is a form of."""

    japanese: str = ""  # Both in their dictionary forms.
    lemma: str = ""
    forms: tuple[str, ...] = ()  # In lower case.
    pos: str = ""
    example: tuple[str, str] | None = None  # The pair of sentences that it was mined from.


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
    replaces: str = ""  # The preposition after the gap, if that goes too.
    word: Word = Word()
