"""Runs of Japanese: the stretches of prose that one edit would replace."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from yakugo.japanese.script import HIRAGANA, KATAKANA, LETTER, LETTERS, MARKS, normalize
from yakugo.lexicon.source import mixed_script_words
from yakugo.markup.prose import Prose

Run = tuple[int, int]

_NUMBER = r"\d++(?:[.,．，]\d++)*+"
_RUN = re.compile(
    rf"""
    (?: (?<![A-Za-z\d.,]) {_NUMBER} (?: [〜～] {_NUMBER} )? )? [{LETTERS}]
    (?: [{LETTERS}{MARKS}]++
      | {_NUMBER} (?![A-Za-z])
      | (?<=[{KATAKANA}ー]) [・･＝] (?=[{KATAKANA}])
      | [ \u3000] (?=(?:する|した|して|しない|され|でき)[{HIRAGANA}]*+(?![{LETTERS}]))   # A space before the ending.
      | \n (?=[{LETTERS}])   # A hard-wrapped line.
    )*+
    """,
    re.VERBOSE,
)
_LATIN = "A-Za-zＡ-Ｚａ-ｚ"
_LATIN_BEFORE = re.compile(rf"(?<![{_LATIN}\d])[{_LATIN}\d]+\Z")
_LATIN_AFTER = re.compile(rf"[{_LATIN}\d]+")
_LONGEST_LATIN = 12
_LONGEST_MIXED_WORD = 24


def find_runs(prose: Prose, start: int, end: int) -> list[Run]:
    """The runs of one sentence."""
    runs: list[Run] = []
    for match in _RUN.finditer(prose.text, start, end):
        for run in _cut_at_markup(prose, *match.span()):
            first, last = _with_latin(prose.text, *run)
            if runs and first < runs[-1][1]:  # Latin letters joined two runs.
                first = runs.pop()[0]
            runs.append((first, last))
    return runs


def _cut_at_markup(prose: Prose, start: int, end: int) -> Iterator[Run]:
    """An ending may follow the mark that closes its word, as in **重要**な. A mark that opens starts a new run."""
    cuts = [offset for offset in range(start + 1, end) if offset in prose.openings] if prose.openings else []
    for first, last in pairwise([start, *cuts, end]):
        if LETTER.search(prose.text, first, last):
            yield first, last - (prose.text[last - 1] == "\n")


def _with_latin(text: str, start: int, end: int) -> Run:
    """Take in the Latin letters that touch a run, where the dictionary has the whole: X線, ビタミンC."""
    before = _LATIN_BEFORE.search(text, max(start - _LONGEST_LATIN, 0), start)
    after = _LATIN_AFTER.match(text, end)
    lengths = range(1, min(end - start, _LONGEST_MIXED_WORD) + 1)
    if before and any(_is_word(before[0], text[start : start + length], "") for length in lengths):
        start = before.start()
    if after and any(_is_word("", text[end - length : end], after[0]) for length in lengths):
        end = after.end()
    return start, end


def _is_word(before: str, japanese: str, after: str) -> bool:
    word = normalize(before + japanese + after)
    # "x線" is X線, but "a" and "it" are English.
    return word in mixed_script_words() or (before + after != "a" and word in _with_one_small_letter())


@cache
def _with_one_small_letter() -> frozenset[str]:
    return frozenset(word.lower() for word in mixed_script_words() if len(re.findall("[A-Z]", word)) == 1)
