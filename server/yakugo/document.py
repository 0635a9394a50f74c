"""A text that is being edited, kept as blocks so that an edit re-reads only those around it.

Offsets, lines and columns count code points from 0. Lines end at CRLF, CR or LF.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from yakugo.edits import Edit, merged
from yakugo.english.words import spaced_words
from yakugo.errors import InputError
from yakugo.gap import Gap
from yakugo.japanese.limits import is_too_long
from yakugo.markup import markup_named
from yakugo.markup.blocks import LINE_END, Block, Content, Macros
from yakugo.markup.prose import Prose
from yakugo.spans.finder import Code, Passage, Span, read_passage
from yakugo.spans.replacing import replacement
from yakugo.spans.selections import selected_english, selected_japanese
from yakugo.spans.signs import may_have_spans

MAX_CHARACTERS = 20_000_000
NEARBY_CHARACTERS = 25_000  # On each side. That holds most of a paper.
_MESSAGES = {
    "japanese": "Japanese in English text: {}",
    "note": "A note in Japanese: {}",
    "fullwidth": "Full-width characters: {}",
    "english": "Alternatives to: {}",
}
_SWITCH = re.compile(r"\s*yakugo:\s*(off|on|off-file)\s*")


class Position(NamedTuple):
    line: int
    column: int


class ReadBlock:
    """A block with all that can be known of it alone."""

    def __init__(self, block: Block, assume_english: bool) -> None:
        self.block = block
        self.source = block.source
        self.line_starts = [0, *(match.end() for match in LINE_END.finditer(block.source))]
        self._assume_english = assume_english
        self.is_plain = not may_have_spans(block.source) and "yakugo:" not in block.source  # It need not be parsed yet.
        self.marks: list[Span | str] = [] if self.is_plain else self._marks()

    @cached_property
    def content(self) -> Content:
        return self.block.content()

    @cached_property
    def weight(self) -> int:
        return sum(passage.weight for passage in self._passages)

    @cached_property
    def words(self) -> str:
        return "".join(spaced_words(prose.text) for prose in self.content.passages)

    @cached_property
    def _passages(self) -> list[Passage]:
        return [read_passage(prose, self._assume_english) for prose in self.content.passages]

    def _marks(self) -> list[Span | str]:
        spans = [(span.start, span) for passage in self._passages for span in passage.spans]
        switches = [(at, match[1]) for at, comment in self.content.comments if (match := _SWITCH.fullmatch(comment))]
        return [mark for _, mark in sorted([*spans, *switches], key=lambda placed: placed[0])]

    def position(self, offset: int) -> Position:
        line = bisect_right(self.line_starts, offset) - 1
        return Position(line, offset - self.line_starts[line])


class Finding(NamedTuple):
    """A span in its document. It holds until the document's next change."""

    span: Span
    block: ReadBlock
    block_start: int
    block_line: int

    @property
    def code(self) -> Code:
        return self.span.code

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def start(self) -> int:
        return self.block_start + self.span.start

    @property
    def end(self) -> int:
        return self.block_start + self.span.end

    @property
    def gap(self) -> Gap:
        return self.span.gap

    @property
    def message(self) -> str:
        if self.code == "japanese" and is_too_long(self.text):
            return f"Too much Japanese for one offer, so split it: {self.text}"
        return _MESSAGES[self.code].format(self.text) if self.text.strip() else "A full-width space"


class Document:
    def __init__(self, text: str, markup: str = "text", macros: Macros = (), *, assume_english: bool = False) -> None:
        """With `assume_english`, no sentence is left alone for being written in Japanese."""
        self.markup, self.macros = markup, macros
        self._syntax = markup_named(markup).syntax(macros)
        self._assume_english = assume_english
        self._blocks: list[ReadBlock] = []
        self._lengths: list[int] = []
        self._line_counts: list[int] = []
        _check_length(len(text))
        self._splice(0, 0, self._syntax.read(text, True))

    def __len__(self) -> int:
        return self._starts[-1]

    @cached_property
    def text(self) -> str:
        return "".join(block.source for block in self._blocks)

    def replace(self, start: int, end: int, text: str) -> None:
        _check_length(len(self) + len(text) - (end - start))
        # An edit can join its block to the one before, and a line can give the one above it a meaning.
        first = max(self._block_at(start) - 2, 0)
        stop = self._block_at(end) + 1
        offset, reach = self._starts[first], 1
        while True:
            stop = min(stop + reach, len(self._blocks))
            old = "".join(block.source for block in self._blocks[first:stop])
            fresh = self._syntax.read(old[: start - offset] + text + old[end - offset :], first == 0)
            # Once a block after the edit starts where it did, all later ones read as before.
            if stop == len(self._blocks) or fresh[-1].source == self._blocks[stop - 1].source:
                break
            reach *= 4
        self._splice(first, stop, fresh)

    def findings(self, keep: Collection[str] = ()) -> list[Finding]:
        """The spans to flag, in order. `keep` holds the words, in normal form, that stay Japanese."""
        findings = []
        is_on = True
        for index in self._marked_blocks:
            block = self._blocks[index]
            for mark in block.marks:
                if isinstance(mark, str):
                    if mark == "off-file":
                        return []
                    is_on = mark == "on"
                elif is_on and (mark.in_english or self._is_english) and mark.normal_text not in keep:
                    findings.append(Finding(mark, block, self._starts[index], self._lines[index]))
        return [f for f in findings if f.span.code != "note" or f.span.text not in self._link_labels]

    def selection(self, start: int, end: int) -> Finding | None:
        """The one run of Japanese or of romaji that is selected, even if it is not flagged."""
        return self._selected(start, end, selected_japanese)

    def word_at(self, start: int, end: int) -> Finding | None:
        """The one English word that is selected, or that a cursor touches."""
        return self._selected(start, end, selected_english)

    def english_blocks(self, start: int, end: int) -> list[ReadBlock]:
        """Those that a range touches, but for what a comment has switched off."""
        blocks, is_on = [], True
        first, last = self._block_at(start), self._block_at(max(end - 1, start))
        for index, block in enumerate(self._blocks):
            switches = [mark for mark in block.marks if isinstance(mark, str)]
            if "off-file" in switches:
                return []
            if first <= index <= last and is_on and "off" not in switches:
                blocks.append(block)
            is_on = switches[-1] == "on" if switches else is_on
        return blocks

    def block_starts(self) -> dict[ReadBlock, int]:
        """A block that an edit leaves as it was stays the same object."""
        return dict(zip(self._blocks, self._starts, strict=False))

    def slice(self, start: int, end: int) -> str:
        first, last = self._block_at(start), self._block_at(end)
        offset = self._starts[first]
        return "".join(block.source for block in self._blocks[first : last + 1])[start - offset : end - offset]

    def text_near(self, finding: Finding) -> str:
        return self.slice(max(finding.start - NEARBY_CHARACTERS, 0), finding.end + NEARBY_CHARACTERS)

    def words_near(self, finding: Finding) -> str:
        """The English prose around a finding, as `spaced_words` gives it."""
        first, last = (self._block_at(max(finding.start + side * NEARBY_CHARACTERS, 0)) for side in (-1, 1))
        # One block may be a whole book.
        blocks = zip(self._blocks[first : last + 1], self._starts[first : last + 1], strict=True)
        return "".join(
            block.words[max(finding.start - start - NEARBY_CHARACTERS, 0) : finding.start - start + NEARBY_CHARACTERS]
            for block, start in blocks
        )

    def edits(self, finding: Finding, english: str, replaces: str = "") -> tuple[Edit, ...]:
        """The edits that replace a finding, add the spaces that it lacks and mend "a" or "an" before it.

        `replaces` is the word after it, if that is to go too.
        """
        edits = replacement(finding.span, finding.block.source, english, replaces, self._syntax)
        return merged(edit.moved(finding.block_start) for edit in edits)

    def position(self, offset: int) -> Position:
        index = self._block_at(offset)
        line, column = self._blocks[index].position(offset - self._starts[index])
        return Position(self._lines[index] + line, column)

    def line(self, number: int) -> tuple[int, str]:
        """A line's offset and its text without the line end. Past the last line comes an empty one."""
        if number > self._lines[-1]:
            return len(self), ""
        index = min(bisect_right(self._lines, number), len(self._blocks)) - 1
        block = self._blocks[index]
        start, *end = block.line_starts[number - self._lines[index] :][:2]
        return self._starts[index] + start, block.source[start : end[0] if end else None].rstrip("\r\n")

    @cached_property
    def _is_english(self) -> bool:
        """A plain block can only add to the weight, so no more of those are parsed than it takes."""
        weight = sum(block.weight for block in self._blocks if not block.is_plain)
        totals = accumulate((block.weight for block in self._blocks if block.is_plain), initial=weight)
        return any(total >= 0 for total in totals)

    @cached_property
    def _link_labels(self) -> frozenset[str]:
        return frozenset(label for block in self._blocks if not block.is_plain for label in block.content.labels)

    @property
    def _marked_blocks(self) -> Iterator[int]:
        return (index for index, block in enumerate(self._blocks) if block.marks)

    def _selected(self, start: int, end: int, find: Callable[[Prose, int, int], Span | None]) -> Finding | None:
        index = self._block_at(start)
        block, offset = self._blocks[index], self._starts[index]
        passages = block.content.passages if end <= self._starts[index + 1] else ()
        spans = (find(prose, start - offset, end - offset) for prose in passages if prose.role != "note")
        return Finding(span, block, offset, self._lines[index]) if (span := next(filter(None, spans), None)) else None

    def _block_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._blocks)) - 1

    def _splice(self, first: int, stop: int, blocks: list[Block]) -> None:
        known = {old.source: old for old in self._blocks[first:stop]}
        fresh = []
        for block in blocks:
            old = known.pop(block.source, None)
            fresh.append(old if old and old.block == block else ReadBlock(block, self._assume_english))
        self._blocks[first:stop] = fresh
        self._lengths[first:stop] = (len(block.source) for block in fresh)
        self._line_counts[first:stop] = (len(block.line_starts) - 1 for block in fresh)
        self._starts = [0, *accumulate(self._lengths)]
        self._lines = [0, *accumulate(self._line_counts)]
        for cached in ("text", "_is_english", "_link_labels"):
            self.__dict__.pop(cached, None)


def _check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"the text has {characters:,} characters, and the limit is {MAX_CHARACTERS:,}. Split it up.")
