"""What the API gives for a draft."""

from dataclasses import dataclass, field

from yakugo.edits import Edit, apply_edits, merged
from yakugo.gap import MODEL_SOURCE, PARTS_SOURCE, Word
from yakugo.japanese.limits import TOO_LONG, is_too_long
from yakugo.term import is_own


@dataclass(frozen=True)
class Suggestion:
    text: str  # The English, inflected and capitalised for its place.
    score: float
    sense: str
    source: str
    doubt: str  # Why it is never put in unasked; empty if it may be.
    edits: tuple[Edit, ...]  # They may also add spaces, escape for the markup and mend "a" or "an".
    hits: int | None = None  # Those of `query` in `corpus`. None if no source could count it.
    query: str = ""
    corpus: str = ""
    replaces: str = ""  # The preposition after the span, if the edits take that out.
    word: Word = field(default=Word(), repr=False)

    @property
    def label(self) -> str:
        """The text, with what else changes."""
        if self.source == MODEL_SOURCE:
            return self.text or "no article"
        if not self.text.strip():
            return "a plain space" if self.text else "no space"
        return f'{self.text} (without "{self.replaces}")' if self.replaces else self.text

    @property
    def remark(self) -> str:
        """Its sense, after its source if that is the user's own."""
        return ": ".join(filter(None, (self.source * is_own(self.source), self.sense)))

    @property
    def term(self) -> tuple[str, str]:
        """The Japanese and the English as a glossary would have them."""
        word = self.word
        return (
            word.japanese,
            self.text if word.pos == "other" and self.source == PARTS_SOURCE else word.lemma or self.text,
        )

    @property
    def example(self) -> tuple[str, str] | None:
        """The Japanese sentence and its English that it was mined from."""
        return self.word.example

    @property
    def evidence(self) -> str:
        """The hits in words; empty if there are none."""
        wording = '{} hit for "{}" ({})' if self.hits == 1 else '{} hits for "{}" ({})'
        return wording.format(self.hits, self.query, self.corpus) if self.hits else ""


@dataclass(frozen=True)
class Flag:
    """A finding with its suggestions, best first. Lines and columns count code points from 1."""

    code: str
    text: str
    message: str
    line: int
    column: int
    end_line: int
    end_column: int
    suggestions: tuple[Suggestion, ...]

    @property
    def reason_to_leave(self) -> str:
        """Why `fix` leaves it alone; empty if it does not."""
        if self.code == "note":
            return "it is a note"
        if self.suggestions:
            return self.suggestions[0].doubt
        return TOO_LONG if is_too_long(self.text) else "no English is known for it"


@dataclass(frozen=True)
class Result:
    original: str
    flags: tuple[Flag, ...]

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The edits that put in the best English wherever that is safe."""
        return merged(edit for flag in self.flags if not flag.reason_to_leave for edit in flag.suggestions[0].edits)

    @property
    def text(self) -> str:
        """The text with those edits made."""
        return apply_edits(self.original, self.edits)

    @property
    def left_alone(self) -> tuple[Flag, ...]:
        return tuple(flag for flag in self.flags if flag.reason_to_leave)
