"""Find the spans of a passage, each with the sentence that it will be ranked in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from yakugo.english.sentences import sentence_ends
from yakugo.gap import OTHER_GAP, STAND_IN_WORD, Gap
from yakugo.japanese.romaji import to_kana
from yakugo.japanese.script import LETTERS, MARKS, normalize
from yakugo.markup.prose import STAND_IN, Prose
from yakugo.spans.asides import Aside, find_asides
from yakugo.spans.language import sentence_language, weight
from yakugo.spans.runs import Run, find_runs
from yakugo.spans.signs import may_have_spans
from yakugo.spans.widths import half_width, lacks_space, wide_runs

Code = Literal["japanese", "note", "fullwidth", "english"]  # The last is only asked about, and never flagged.

CONTEXT_CHARACTERS = 300  # On each side; more than ranking reads.
SHORT_SENTENCE_WORDS = 12
_JAPANESE = re.compile(f"[{LETTERS}][{LETTERS}{MARKS}]*")
BLANK = "\0"  # Fills what is no part of the sentence, so that offsets stay as they are.
_CONTEXT = str.maketrans(
    {BLANK: None, STAND_IN: f" {STAND_IN_WORD} ", OTHER_GAP: f" {OTHER_GAP} ", "。": ".", "、": ","}
)
_LOOSE_SPACE = re.compile(r" (?=[.,;:!?)](?: |$))|(?<=\() ")
_ENGLISH_SUFFIX = re.compile(r"(?:e?s|ed|ing)\b(?![-'’]\w)")
_NEEDS_SPACE_AFTER = re.compile(rf"[\w{STAND_IN},;:.!?)\]”%]")
_NEEDS_SPACE_BEFORE = re.compile(rf"[\w{STAND_IN}(\[“]")


@dataclass(frozen=True, eq=False)
class Span:
    """A run of Japanese. `first` and `last` are offsets in the prose; `start` and `end`, in its block's source."""

    code: Code
    prose: Prose
    first: int
    last: int
    in_english: bool  # Its sentence is surely English. If not, the document's language decides.
    sentence_start: int
    sentence: str  # With a mark for each run, and blanks for the rest of it and for notes.
    runs: Sequence[Run] = ()  # Those that are marked.
    neighbours: tuple[str, str] = ("", "")  # The text before and after the sentence.

    @cached_property
    def text(self) -> str:
        return self.prose.text[self.first : self.last].replace("\n", "")

    @cached_property
    def normal_text(self) -> str:
        return normalize(self.text)

    @cached_property
    def start(self) -> int:
        return self.prose.source_range(self.first)[0]

    @cached_property
    def end(self) -> int:
        return self.prose.source_range(self.last - 1)[1]

    @property
    def needs_space_before(self) -> bool:
        return self.first > 0 and _NEEDS_SPACE_AFTER.match(self.prose.text, self.first - 1) is not None

    @cached_property
    def suffix(self) -> str:
        """An English ending that the writer hung on the Japanese, as in 手法s. The English takes it over."""
        return match[0] if (match := _ENGLISH_SUFFIX.match(self.prose.text, self.last)) else ""

    @property
    def needs_space_after(self) -> bool:
        return not self.suffix and _NEEDS_SPACE_BEFORE.match(self.prose.text, self.last) is not None

    @property
    def half_width(self) -> str:
        return half_width(self.prose.text, self.first, self.last)

    @cached_property
    def gap(self) -> Gap:
        """The same however the text is wrapped, spaced around the span or marked up."""
        first, last = self.first - self.sentence_start, self.last - self.sentence_start
        left = self.sentence[max(first - CONTEXT_CHARACTERS, 0) : first] + " " * self.needs_space_before
        right = " " * self.needs_space_after + self.sentence[last + len(self.suffix) : last + CONTEXT_CHARACTERS]
        at = bisect_left(self.runs, (self.first, self.last))
        others = [*self.runs[at - left.count(OTHER_GAP) : at], *self.runs[at + 1 : at + 1 + right.count(OTHER_GAP)]]
        japanese = tuple(self.prose.text[start:end].replace("\n", "") for start, end in others)
        own = self.text if self.code == "english" else to_kana(self.text) or self.text
        gap = Gap(_as_context(left).lstrip(), own, _as_context(right).rstrip(), self.suffix, japanese)
        if gap.left.count(" ") + gap.right.count(" ") >= SHORT_SENTENCE_WORDS:
            return gap
        # As a blank, a neighbour's Japanese would invite the model to fill this one alike.
        before, after = (_as_context(_JAPANESE.sub(STAND_IN, text)).strip() for text in self.neighbours)
        return gap._replace(before=before and f"{before} ", after=after and f" {after}")


class WideSpan(Span):
    """A run of full-width characters."""

    suffix = ""

    @property
    def needs_space_before(self) -> bool:
        return lacks_space(self.prose.text, self.first)

    @property
    def needs_space_after(self) -> bool:
        return lacks_space(self.prose.text, self.last)


class Passage(NamedTuple):
    spans: list[Span]
    weight: int  # Its vote on the document's language: above zero for English.


def read_passage(prose: Prose, assume_english: bool = False) -> Passage:
    if not may_have_spans(prose.text):
        return Passage([], prose.text.count(" ") + 1)
    if prose.role == "note":
        runs = find_runs(prose, 0, len(prose.text))
        return Passage([Span("note", prose, *run, assume_english, 0, prose.text) for run in runs], 0)
    asides = find_asides(prose.text)
    text = without_asides(prose.text, asides)
    spans: list[Span] = []
    total = 0
    for start, end in pairwise([0, *sentence_ends(text)]):
        runs, notes = _sorted_runs(find_runs(prose, start, end), asides)
        sentence = text[start:end]
        own_runs = [(first - start, last - start) for first, last in runs]
        language = "english" if assume_english else sentence_language(sentence, own_runs)
        total += weight(sentence, language)
        if language != "japanese":
            marked = overwritten(sentence, [(*run, OTHER_GAP) for run in own_runs])
            found: list[tuple[Run, Code]] = [(run, "japanese") for run in runs]
            found += ((run, "note") for run in notes)
            found += ((run, "fullwidth") for run in wide_runs(prose, marked, start))
            neighbours = text[max(start - CONTEXT_CHARACTERS, 0) : start], text[end : end + CONTEXT_CHARACTERS]
            spans += (
                (WideSpan if code == "fullwidth" else Span)(
                    code, prose, first, last, language == "english", start, marked, runs, neighbours
                )
                for (first, last), code in sorted(found)
            )
    return Passage(spans, total)


def _sorted_runs(runs: Sequence[Run], asides: Sequence[Aside]) -> tuple[list[Run], list[Run]]:
    """The runs that are gaps, and those that are in notes."""
    gaps, notes = [], []
    for run in runs:
        at = bisect_right(asides, run[1] - 1, key=lambda aside: aside.start) - 1
        if at < 0 or asides[at].end <= run[0]:
            gaps.append(run)
        elif asides[at].kind == "note":
            notes.append(run)
    return gaps, notes


def without_asides(text: str, asides: Sequence[Aside]) -> str:
    marks = [(start, end, STAND_IN if kind == "mention" else BLANK) for start, end, kind in asides]
    return overwritten(text.replace(OTHER_GAP, STAND_IN), marks)


def overwritten(text: str, marks: Sequence[tuple[int, int, str]]) -> str:
    """Put a mark and then blanks over each range."""

    def parts() -> Iterator[str]:
        done = 0
        for start, end, mark in marks:
            yield text[done:start] + mark.ljust(end - start, BLANK)
            done = end
        yield text[done:]

    return "".join(parts())


def _as_context(text: str) -> str:
    return _LOOSE_SPACE.sub("", re.sub(r"\s+", " ", normalize(text).translate(_CONTEXT)))
