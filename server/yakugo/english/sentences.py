"""Split English, which may hold Japanese, into sentences.

As in Htay et al., a decision tree judges each delimiter by the words on its two sides. What it knows of a word was
counted in running text. `training/splitter.py` makes both.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from yakugo import folders
from yakugo.japanese.script import LETTERS

MODEL = folders.SHIPPED_DATA / "splitter.json"

DELIMITER = re.compile(
    r"""
    (?P<marks> [.?!…] (?<![.?!…]{2}) (?<![.?!…]\ \.) (?:[.?!…]|\ \.(?!\w))*+ )
    (?P<closers> ["'”’)\]）」』]*+ )
    (?: \[ \d [\d,–\ -]{0,20} \] )*+  # A citation.
    (?= \s++ (?P<openers>["'“‘(\[]{0,3}) (?P<after>\w{1,20}\.?|\S) | \s*+\Z )
    """,
    re.VERBOSE,
)
_BOUNDARY = re.compile(rf"{DELIMITER.pattern} | [。？！．](?![\d）」』)]) | \n(?<=[{LETTERS}]\n)(?=[A-Z])", re.VERBOSE)
_WORD_BACKWARDS = re.compile(r"[A-Za-z\d]+(?:[.'’][A-Za-z\d]+)*|\S?")
_SHAPES = re.compile(
    r"([A-Z]\.?$)|([a-z]\.?$)|(\d\d?\.?$)|(\d)|(\w+\.\w)|([A-Z]{2})|([A-Z])|([a-z]+[A-Z\d])|([a-z])|([,;:])"
)
_ORDINARY = (0, 0, 0, 100)  # The habits of a word that is no abbreviation.
_LONGEST_WORD = 20
_REMEMBERED = 1 << 14

# A tree is a verdict, or the number of a feature, a threshold, and the trees for up to it and for above it.
Tree = bool | Sequence[Any]


class Neighbours(NamedTuple):
    before: str
    marks: str
    closers: str
    openers: str
    after: str  # Empty if it is not known.
    is_first: bool  # `before` is all of the sentence so far.


class WordHabits(NamedTuple):
    # For a word that may be an abbreviation, in percent: how often it has a full stop; and how often that is
    # followed by a word in lower case, by a number, and by a word that starts sentences.
    abbreviations: Mapping[str, Sequence[int]]
    # For a capitalised word: the log-odds that its capital starts a sentence and does not mark a name.
    starters: Mapping[str, int]


def sentence_ends(text: str) -> Iterator[int]:
    """Yield the offset after each sentence. The last is the text's length."""
    start = line_start = 0
    for delimiter in _BOUNDARY.finditer(text):
        end = delimiter.end()
        if delimiter[0] == "\n":
            # A line without punctuation ends a sentence only if it is wholly Japanese, like a title.
            line_start = max(line_start, text.rfind("\n", line_start, end - 1) + 1)
            is_end = not re.search("[A-Za-z]", text[line_start:end])
        else:
            is_end = not delimiter["marks"] or _is_end(neighbours(delimiter, start))
        if is_end and end < len(text):
            yield (start := end)
    yield len(text)


def split_sentences(text: str) -> Iterator[str]:
    start = 0
    for end in sentence_ends(text):
        if sentence := text[start:end].strip():
            yield sentence
        start = end


def ends_sentence(line: str) -> bool:
    """Whether a sentence ends with this line, whatever follows."""
    line = line.rstrip()
    if not line.endswith((".", "?", "!")):
        return line.endswith(tuple("。？！．"))
    last = DELIMITER.match(line, len(line) - 1)
    # What ends a sentence even before a word in lower case does so before any.
    return last is not None and _is_end(neighbours(last, 0)._replace(after="of"))


def neighbours(delimiter: re.Match[str], sentence_start: int) -> Neighbours:
    text, end = delimiter.string, delimiter.start()
    word = _WORD_BACKWARDS.match(text[max(end - _LONGEST_WORD, 0) : end][::-1])
    before = word[0][::-1] if word else ""
    is_first = end - sentence_start < _LONGEST_WORD and text[sentence_start:end].strip() == before
    marks, closers, openers, after = delimiter.groups("")
    return Neighbours(before, marks, closers, openers, after, is_first)


def features(around: Neighbours, habits: WordHabits) -> list[int]:
    before, marks, closers, openers, after, is_first = around
    is_full_stop = marks == "."
    stopped, then_lower, then_number, then_starter = (is_full_stop and habits.abbreviations.get(before)) or _ORDINARY
    starter = habits.starters.get(after.rstrip("."), 0)
    return [
        is_full_stop,
        marks[-1] in ".…" and not is_full_stop,
        bool(closers),
        closers[-1:] in (")", "]"),
        bool(openers),
        openers[:1] in ("(", "["),
        is_first and is_full_stop and not (before.isalpha() and len(before) > 1),  # A list's "1." or "a."
        stopped,
        then_lower,
        then_number,
        then_starter,
        starter,
        then_starter * 2**starter,
        after.rstrip(".") in habits.abbreviations,
        *_shape(before if is_full_stop else ""),
        *_shape(after),
    ]


def _shape(word: str) -> list[bool]:
    shape = match.lastindex if (match := _SHAPES.match(word)) else 0
    return [shape == number for number in range(_SHAPES.groups + 1)]


@lru_cache(_REMEMBERED)
def _is_end(around: Neighbours) -> bool:
    habits, tree = _model()
    values = features(around, habits)
    while not isinstance(tree, bool):
        feature, threshold, up_to, above = tree
        tree = up_to if values[feature] <= threshold else above
    return tree


@cache
def _model() -> tuple[WordHabits, Tree]:
    model = json.loads(MODEL.read_bytes())
    return WordHabits(model["abbreviations"], model["starters"]), model["tree"]
