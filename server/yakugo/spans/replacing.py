"""The edits that put English in a span's place, and touch nothing but it and what it makes wrong."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from yakugo.edits import Edit
from yakugo.english.articles import article_before, indefinite_article
from yakugo.markup.blocks import EOL, LINE_END, Syntax
from yakugo.spans.finder import Span

_LAST_BREAK = re.compile(rf"{EOL}[ \t>]*\Z")  # Markup after a line break must stay, and so that break too.
_LOOKED_BACK = 100


def replacement(span: Span, source: str, english: str, replaces: str, syntax: Syntax) -> list[Edit]:
    """The edits for one span, at offsets in its block's `source`; none if the word that it `replaces` cannot go."""
    line_before = LINE_END.split(source[max(span.start - _LOOKED_BACK, 0) : span.start])[-1]
    edits = list(_in_prose(span, source, english, syntax.escape(english, line_before), replaces))
    growth = sum(_columns(edit.text) - _columns(source[edit.start : edit.end]) for edit in edits)
    insertions = syntax.on_growth(source, span.start, growth) if growth > 0 else ()
    return [*edits, *(Edit(at, at, text) for at, text in insertions)]


def _columns(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def _in_prose(span: Span, source: str, english: str, escaped: str, replaces: str) -> Iterator[Edit]:
    prose, removal = span.prose, replaces and _without_next_word(span, replaces)
    if removal is None:
        return
    if span.code != "fullwidth":
        yield from _article(span, english)
    if span.needs_space_before:
        yield Edit(prose.seam(span.first), prose.seam(span.first), " ")
    for offset in range(span.last, span.last + len(span.suffix)):
        yield Edit(*prose.source_range(offset), "")
    if removal:
        yield removal
    elif span.needs_space_after:
        yield Edit(prose.seam(span.last), prose.seam(span.last), " ")
    yield from _words(list(prose.source_ranges(span.first, span.last)), source, escaped)


def _without_next_word(span: Span, word: str) -> Edit | None:
    """Take it out with one space, but with no line break. None if it is marked up, or anything else comes first."""
    prose, with_space = span.prose, re.compile(rf"(?i)( ?{word})\s|\n({word} )")
    found = with_space.match(prose.text, span.last + len(span.suffix))
    if not found:
        return None
    start, end = found.span(found.lastindex or 0)
    first, last = prose.source_range(start)[0], prose.source_range(end - 1)[1]
    is_plain = last - first == end - start and prose.seam(start) == first and prose.seam(end) == last
    return Edit(first, last, "") if is_plain else None


def _words(pieces: list[tuple[int, int]], source: str, english: str) -> Iterator[Edit]:
    """Put the English where the pieces of a span were. Closing marks between them stay.

    So does one line break: between the English words, or in place of a space next to them.
    """
    (start, _), (_, end) = pieces[0], pieces[-1]
    breaks = [_LAST_BREAK.search(source, before[1], after[0]) for before, after in pairwise(pieces)]
    first_line, _, second_line = english.rpartition(" ")
    keeps_break = any(breaks)
    if keeps_break and not first_line and source[end : end + 1] == " ":
        yield Edit(end, end + 1, "")
        first_line, second_line = english, ""
    elif keeps_break and not first_line and re.fullmatch(r"\w ", source[start - 2 : start]):
        yield Edit(start - 1, start, "")
    elif not (keeps_break and first_line):
        first_line, keeps_break = english, False
    yield Edit(*pieces[0], first_line)
    for (piece_start, piece_end), line_end in zip(pieces[1:], breaks, strict=True):
        if line_end and keeps_break:
            yield Edit(piece_start, piece_end, second_line)
            keeps_break = False
        else:
            yield Edit(line_end.start() if line_end else piece_start, piece_end, "")


def _article(span: Span, english: str) -> Iterator[Edit]:
    before = span.prose.text[max(span.sentence_start, span.first - 20) : span.first]
    if typed := article_before(before + " " * span.needs_space_before):
        wanted = typed[0][0] + indefinite_article(english)[1:]
        if wanted != typed[0]:
            first = span.first - len(before) + typed.start()
            yield Edit(
                span.prose.source_range(first)[0],
                span.prose.source_range(first + len(typed[0]) - 1)[1],
                wanted,
            )
