"""Split English, which may hold Japanese, into sentences."""

import re
from collections.abc import Iterator

from yakugo.japanese.script import LETTERS

_CLOSERS = "\"'”’)\\]）」』"
_DELIMITER = re.compile(
    rf"[.?!](?<![.?!]{{2}})[.?!]*+[{_CLOSERS}]*+(?=\s|$)"
    rf"|[。？！．](?![\d）」』)])"
    rf"|\n(?<=[{LETTERS}]\n)(?=[A-Z])"
)
_ABBREVIATION = re.compile(
    r"(?:(?<![\w'’])(?:[A-Z]|Mrs?|Ms|Drs?|Profs?|St|Mt|Jr|Inc|Ltd|Co|Gov|Sen|Rep|Gen|Nos?"
    r"|(?i:figs?|eqs?|refs?|secs?|tab|vol|al|cf|vs|approx|pp?))|\.[A-Za-z])\.$"
)
_LOWER_CASE = re.compile(r"\s+[a-z]")
_LONGEST_ABBREVIATION = 8


def sentence_ends(text: str) -> Iterator[int]:
    """Yield the offset after each sentence. The last is the text's length."""
    line_start = 0
    for delimiter in _DELIMITER.finditer(text):
        end = delimiter.end()
        if delimiter[0] == "\n":
            # A line without punctuation ends a sentence only if it is wholly Japanese, like a title.
            line_start = max(line_start, text.rfind("\n", line_start, end - 1) + 1)
            is_end = not re.search("[A-Za-z]", text[line_start:end])
        else:
            is_end = not _ends_in_abbreviation(text, end) and not _LOWER_CASE.match(text, end)
        if is_end and end < len(text):
            yield end
    yield len(text)


def ends_sentence(line: str) -> bool:
    """Whether a sentence ends with this line, whatever follows."""
    line = line.rstrip()
    return line.endswith(tuple(".?!。？！．")) and not _ends_in_abbreviation(line, len(line))


def _ends_in_abbreviation(text: str, end: int) -> bool:
    return _ABBREVIATION.search(text, max(end - _LONGEST_ABBREVIATION, 0), end) is not None
