"""Give English the capitals that its place asks for."""

import re
from functools import lru_cache

from yakugo.english.words import FUNCTION_WORDS
from yakugo.gap import OTHER_GAP, Gap

_OPENS_SENTENCE = re.compile(rf"[^\w{OTHER_GAP}]*|.*\b(?:said|says|asked)[,:] [\"“]")
_WORD = re.compile(r"[A-Za-z][\w'’]*")
_MIN_TITLE_WORDS = 2


def capitalize(text: str, gap: Gap) -> str:
    opens_sentence, in_title = _place(gap)
    if in_title:
        text = _WORD.sub(lambda word: word[0] if word[0] in FUNCTION_WORDS else _upper_first(word[0]), text)
    return _upper_first(text) if opens_sentence else text


@lru_cache(maxsize=16)
def _place(gap: Gap) -> tuple[bool, bool]:
    """Whether the gap opens its sentence, and whether that is a Title in Capitals."""
    words = _WORD.findall(f"{gap.left} {gap.right}")
    content = [word for word in words[bool(gap.left) :] if word.lower() not in FUNCTION_WORDS]
    in_title = (
        sum(word.istitle() and len(word) > 1 for word in content) >= _MIN_TITLE_WORDS
        and not any(word.islower() for word in content)
        and not re.search(r"[.?!]\W*$", gap.right)
    )
    return _OPENS_SENTENCE.fullmatch(gap.left) is not None, in_title


def _upper_first(text: str) -> str:
    # A capital further on is the word's own spelling: "iPhone", "pH".
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
