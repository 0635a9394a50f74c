"""Between kana and Latin letters."""

import re

# Long vowels are written short, but not where two words meet: Inoue, Matsuura.
_LONG_VOWEL = re.compile(r"(?<=[oO])[ou](?!e)|(?<=[uU])u(?!ra|e)")
_ROMAJI = re.compile(
    r"(?:(?:([kstpgzdbf])(?=\1)|[tc](?=ch))?(?:[kgnhbpmrzst]y|[sc]h|ts(?=u)|f(?=u)|[kgsztdnhbpmrywj])?[aiueo]-?"
    r"|n(?![aiueoy])'?|m(?=[bmp]))++",
    re.IGNORECASE,
)
_LONG = str.maketrans({"ā": "aa", "ī": "ii", "ū": "uu", "ē": "ee", "ō": "ou", "û": "uu", "ô": "ou", "’": "'"})
MAX_ROMAJI_LETTERS = 60


def romanize(reading: str) -> str:
    """In Hepburn, as a passport has it."""
    import jaconv

    return _LONG_VOWEL.sub("", str(jaconv.kana2alphabet(reading))).replace("cch", "tch")


def with_short_vowels(name: str) -> str:
    """JMnedict's "Satou" as "Sato". A word that is no romaji, such as "Seoul", stays."""
    return re.sub(r"[\w']+", lambda word: _LONG_VOWEL.sub("", word[0]) if _ROMAJI.fullmatch(word[0]) else word[0], name)


def to_kana(text: str) -> str:
    """Romaji as an input method takes them, or with macrons. Empty for any other text."""
    words = text.lower().translate(_LONG).split()
    if len(text) > MAX_ROMAJI_LETTERS or not all(map(_ROMAJI.fullmatch, words)):
        return ""
    import jaconv

    plain = (re.sub(r"m(?=[bmp])|nn?(?![aiueoy])", "n'", word).replace("tch", "cch") for word in words)
    return "".join(str(jaconv.alphabet2kana(piece)) for word in plain for piece in word.split("'"))
