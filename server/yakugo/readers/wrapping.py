"""Tell the line ends that only wrap a paragraph from those that end a heading, a list item or a caption."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from yakugo.japanese.script import LETTERS

LINE_END_HYPHEN = "\ufffe"  # As PDFium marks one, in place of the hyphen and the line end.
WIDEST_WRAPPED_LINE = 140
FULL_LINE = 0.7  # Of the page's width.
FULL_JAPANESE_LINE = 0.9
JAPANESE_LINE = 1.3  # Columns for a character.
USUAL_WIDTH = 70
NARROWEST_COLUMN = 25
SHORTEST_PART = 3

_HYPHEN = re.compile(rf"(?<![\w-])([A-Za-z]++)(?:{LINE_END_HYPHEN}|-\n)([A-Za-z]+)")
_OTHER_HYPHEN = re.compile(rf"{LINE_END_HYPHEN}|-\n(?<=\w-\n)")  # Beside a digit or in a compound, so it is real.
_WIDE = f"[{LETTERS}ー\\u3001-\\u303f！-～]"
_IS_WIDE = re.compile(_WIDE)
_WITHIN_JAPANESE = re.compile(rf"\n(?<={_WIDE}\n)(?={_WIDE})")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)?")
_GOES_ON = re.compile(r"(?:[,;&、，]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with))$")


def unwrapped(texts: Sequence[str]) -> Iterator[str]:
    """The passages of one file's texts, each on one line."""

    @cache
    def words() -> frozenset[str]:
        return frozenset(word for text in texts for word in _WORD.findall(_HYPHEN.sub("", text).lower()))

    for text in texts:
        if "-\n" in text or LINE_END_HYPHEN in text:
            text = _HYPHEN.sub(lambda parts: _rejoined(parts[1], parts[2], words()), text)
        yield from _paragraphs(_OTHER_HYPHEN.sub("-", text).split("\n"))


def _rejoined(first: str, second: str, words: frozenset[str]) -> str:
    """The rest of the file tells "well-known" from "exam-ple"."""
    one, other = first.lower(), second.lower()
    are_words = all(len(part) >= SHORTEST_PART and part in words for part in (one, other))
    is_compound = one + other not in words and (f"{one}-{other}" in words or are_words or second[0].isupper())
    return f"{first}-{second}" if is_compound else first + second


def _paragraphs(lines: list[str]) -> Iterator[str]:
    start = 0
    for at, following in enumerate(lines[1:], 1):
        nearby = sorted(map(_columns, lines[max(at - 5, 0) : at + 4]))  # Two that a hyphen joined count as one.
        if not _goes_on(lines[at - 1].strip(), following, nearby[len(nearby) // 2]):
            yield on_one_line("\n".join(lines[start:at]))
            start = at
    yield on_one_line("\n".join(lines[start:]))


def _goes_on(line: str, following: str, width: int) -> bool:
    size = _columns(line)
    if size > JAPANESE_LINE * len(line):  # It breaks anywhere, so a wrapped line is all but full.
        is_full = FULL_JAPANESE_LINE * width <= size <= WIDEST_WRAPPED_LINE
    else:
        reach = size + len(following.partition(" ")[0])
        is_full = FULL_LINE * min(width, USUAL_WIDTH) <= reach <= WIDEST_WRAPPED_LINE
    return bool(following[:1].islower() or _GOES_ON.search(line[-6:]) or (is_full and size >= NARROWEST_COLUMN))


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_IS_WIDE.findall(line))


def on_one_line(text: str) -> str:
    """Between two Japanese characters, a line end is no space."""
    return _WITHIN_JAPANESE.sub("", text).replace("\n", " ") if "\n" in text else text
