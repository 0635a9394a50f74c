"""Split a paragraph of any language into sentences."""

import re
from itertools import pairwise

from yakugo.english.sentences import split_sentences
from yakugo.japanese.script import LETTER
from yakugo.japanese.sentences import japanese_ends

LEAST_JAPANESE = 0.1  # Of the characters. With fewer, it is English that quotes some.
_MYANMAR_END = re.compile(r"""။+["”’)]*""")


def sentences_in(paragraph: str) -> list[str]:
    if "။" in paragraph:
        ends = [match.end() for match in _MYANMAR_END.finditer(paragraph)]
    elif not paragraph.isascii() and len(LETTER.findall(paragraph)) > LEAST_JAPANESE * len(paragraph):
        ends = list(japanese_ends(paragraph))
    else:
        return list(split_sentences(paragraph))
    return [sentence for start, end in pairwise([0, *ends, None]) if (sentence := paragraph[start:end].strip())]
