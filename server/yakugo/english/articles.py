"""Choose "a" or "an" by the sound of the next word."""

import re

_VOWEL_SOUND = re.compile(
    r"""
      h(?:our|onest|onou?r|eir) | x(?:-|\b) | 8 | 1[18](?:\d{3})*(?!\d) | [aefhilmnors](?:-|\d|$)
    | un(?:i[nm](?!o[dl])|ide|ille|a(?!nim)|[^ia])   # The prefix of "unimportant", not "uniform".
    | (?! eu | ewe | one\b | once | oui | u(?:-|$) | u[bfgklnrstv][aeiou] | ukr ) [aeiou]
    """,
    re.VERBOSE,
)
# Capitals that are read as a word have a shape that English can say: NASA, RAM, but not RNN or FBI.
_SAYABLE = re.compile(r"(?!LED$|SAT$|FAQ$)(?:[^AEIOU]|S[CHKLMNPTW]|F[LR])[AEIOU]+[^AEIOU].*")
_LETTERS_WITH_VOWEL_SOUND = "AEFHILMNORSX"
# A capital "A" is an article only where a sentence starts: not in "vitamin A".
_TYPED_ARTICLE = re.compile(r"(?<![\w'’/&-])(?:an?|An|(?<!\w\s)A)(?=\s+[\"“‘(]?\Z)")


def article_before(left: str) -> re.Match[str] | None:
    """The "a" or "an" that the text before a word ends in."""
    return _TYPED_ARTICLE.search(left)


def with_article_for(left: str, phrase: str) -> str:
    """The text before a phrase, with any "a" or "an" at its end made to fit."""
    return _TYPED_ARTICLE.sub(lambda typed: typed[0][0] + indefinite_article(phrase)[1:], left)


def indefinite_article(phrase: str) -> str:
    word = match[0] if (match := re.search(r"[^\W_][\w,-]*", phrase)) else ""
    capitals = re.match(r"[A-Z]{2,}(?=s?\b|\d)|[a-z][A-Z]", word)
    if capitals and not _SAYABLE.fullmatch(capitals[0]):
        vowel = word[0].upper() in _LETTERS_WITH_VOWEL_SOUND
    else:
        vowel = _VOWEL_SOUND.match(word.lower().replace(",", "")) is not None
    return "an" if vowel else "a"
