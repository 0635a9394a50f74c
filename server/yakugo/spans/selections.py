"""The span that a writer asks about by selecting it, whether or not it would be flagged."""

import re
from bisect import bisect_left, bisect_right

from yakugo.english.sentences import sentence_ends
from yakugo.gap import OTHER_GAP
from yakugo.japanese.romaji import to_kana
from yakugo.markup.prose import Prose
from yakugo.spans.finder import Code, Span, overwritten
from yakugo.spans.runs import Run, find_runs

_ENGLISH_WORD = re.compile(r"(?<![\w'’-])[A-Za-z]+(?:-[A-Za-z]+)*(?![\w-]|['’]\w)")
LONGEST_WORD = 50


def selected_japanese(prose: Prose, start: int, end: int) -> Span | None:
    """The one run of Japanese or of romaji between two offsets of the source."""
    first, last = _in_prose(prose, start), _in_prose(prose, end)
    runs = find_runs(prose, first, last) or _romaji(prose.text, first, last)
    return _span("japanese", prose, runs[0]) if len(runs) == 1 else None


def selected_english(prose: Prose, start: int, end: int) -> Span | None:
    """The one word that is selected, or that a cursor touches."""
    first, last = _in_prose(prose, start), _in_prose(prose, end)
    words = _ENGLISH_WORD.finditer(prose.text, max(first - LONGEST_WORD, 0), last + LONGEST_WORD)
    ranges = {
        word.span(): (prose.source_range(word.start())[0], prose.source_range(word.end() - 1)[1]) for word in words
    }
    is_cursor = start == end
    touched = [run for run, (begins, ends) in ranges.items() if begins < end + is_cursor and start < ends + is_cursor]
    return _span("english", prose, touched[0]) if len(touched) == 1 else None


def _in_prose(prose: Prose, offset: int) -> int:
    return bisect_left(range(len(prose.text)), offset, key=lambda at: prose.source_range(at)[0])


def _span(code: Code, prose: Prose, run: Run) -> Span:
    bounds = [0, *sentence_ends(prose.text)]
    at = bisect_right(bounds, run[0])
    first, last = bounds[at - 1], bounds[at]
    runs = find_runs(prose, first, last)
    runs += [run] * all(end <= run[0] or run[1] <= start for start, end in runs)
    marks = [(start - first, end - first, OTHER_GAP) for start, end in sorted(runs)]
    return Span(code, prose, *run, True, first, overwritten(prose.text[first:last], marks))


def _romaji(text: str, start: int, end: int) -> list[Run]:
    """The selection without its spaces, if that is whole words of romaji."""
    first = end - len(text[start:end].lstrip())
    last = first + len(text[first:end].rstrip())
    is_whole = not (text[max(first - 1, 0) : first].isalpha() or text[last : last + 1].isalpha())
    return [(first, last)] if is_whole and first < last and to_kana(text[first:last]) else []
