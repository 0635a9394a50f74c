"""Full-width letters, digits, spaces and punctuation that an input method left in English."""

import re
import unicodedata
from collections.abc import Iterator

from yakugo.markup.prose import STAND_IN, Prose
from yakugo.spans.runs import Run
from yakugo.spans.signs import FULL_WIDTH, WIDE_CHARACTERS

_QUOTED = re.compile(f"[\"“'‘][{WIDE_CHARACTERS}][\"”'’]")  # The text is about that character.
_PLAIN = str.maketrans("、。「」『』〜", ",.“”“”~")
_WORD = rf"[\w{STAND_IN}]"
# A full-width mark holds its own space. A point or comma inside a number or an abbreviation has none.
_LACKS_SPACE = re.compile(
    rf"""
      (?<=[、。，．：；？！）］」』]) (?={_WORD}|[(\[“（［「『]) (?! (?<=\d[，．：、]) \d | (?<=．)[a-zａ-ｚ] )
    | (?<={_WORD}|[,.:;?!]) (?=[（［「『])
    """,
    re.VERBOSE,
)


def wide_runs(prose: Prose, sentence: str, start: int) -> Iterator[Run]:
    """`sentence` is the prose from `start` on, with its Japanese and its notes blanked. No run crosses markup."""
    for match in FULL_WIDTH.finditer(sentence):
        first, last = start + match.start(), start + match.end()
        if not _QUOTED.fullmatch(prose.text, max(first - 1, 0), last + 1):
            for offset in range(first + 1, last):
                if prose.source_range(offset)[0] != prose.source_range(offset - 1)[1]:
                    yield first, offset
                    first = offset
            yield first, last


def lacks_space(text: str, offset: int) -> bool:
    return _LACKS_SPACE.match(text, offset) is not None


def half_width(text: str, first: int, last: int) -> str:
    """What is to stand for a run of `text`, without the spaces that `lacks_space` asks for at its ends."""
    spaced = "".join(" " * (at > first and lacks_space(text, at)) + text[at] for at in range(first, last))
    plain = re.sub(" +", " ", unicodedata.normalize("NFKC", spaced.translate(_PLAIN)))
    before, after = text[max(first - 1, 0) : first], text[last : last + 1]
    plain = re.sub(r"(?<=\d)~(?=\d)", "–", before + plain + after)[len(before) : len(before) + len(plain)]
    plain = plain if before.strip() else plain.lstrip(" ")
    return plain if after.strip() else plain.rstrip(" ")
