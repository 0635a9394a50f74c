"""Turn a JMdict gloss, which is written for a reader, into words that can stand in a sentence."""

import re
from collections.abc import Iterator

_INSIDE_A_WORD = re.compile(r"(?<=\w)\((\w{1,4})\)")  # quick(ly)
_PARENTHESES = re.compile(r"\s*\([^()]*\)")
_EDGE_SLOT = re.compile(r"^(?:\.\.\.|~)\s*|\s*(?:\.\.\.|~|,? etc\.|(?<= )some(?:one|body|thing))$")
_CLAUSE = re.compile(r"(?:I'm|I am|[Ii]t's|[Ii]t is) (.+)")
_COUNTER = re.compile(r"counter for (.*)")
_NOT_A_PHRASE = re.compile(r"\.\.\.|[()~;]|^-|-$|\b(?:e\.g|esp|i\.e|indicates|used (?:to|as|for|in|when|with))\b")
_OPEN_SLOT = re.compile(r"\b(?:one's|oneself|someone|somebody|something)\b")


def phrases(gloss: str) -> Iterator[str]:
    """Yield what a gloss offers to insert: nothing, if it only explains."""
    for variant in dict.fromkeys((_INSIDE_A_WORD.sub("", gloss), _INSIDE_A_WORD.sub(r"\1", gloss))):
        removed = 1
        while removed:
            variant, removed = _PARENTHESES.subn("", variant)
        variant = _EDGE_SLOT.sub("", variant.strip()).strip().rstrip("!?")
        counted = _COUNTER.match(variant)
        for phrase in re.split(r", (?:and |or )?| and | or ", counted[1]) if counted else [variant]:
            if phrase and not _NOT_A_PHRASE.search(phrase):
                yield phrase
                if clause := _CLAUSE.match(phrase):
                    yield clause[1]  # The writer may have typed the subject.


def has_open_slot(phrase: str) -> bool:
    """Whether the writer must still put in a word of their own, as in "do one's best"."""
    return " " in phrase and _OPEN_SLOT.search(phrase) is not None
