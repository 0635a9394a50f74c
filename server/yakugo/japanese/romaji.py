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
_SOUNDS = [("ph", "f"), (r"c(?=[eiy])|[tsc]h|ts|[zj]|ti(?=[oa])|g(?=e\b)", "s"), ("x", "ks"), ("[cq]", "k")]
_ALIKE = str.maketrans("lvmf", "rbnh")
_SILENT = re.compile(r"r(?![aeiouy])|gh|[aeiouwy]|[^a-z]")


def romanize(reading: str) -> str:
    """In Hepburn, as a passport has it."""
    import jaconv

    return _LONG_VOWEL.sub("", str(jaconv.kana2alphabet(reading))).replace("cch", "tch")


def consonants(word: str) -> str:
    """What is left of a word both in English and after its way through katakana, in capitals."""
    for pattern, sound in _SOUNDS:
        word = re.sub(pattern, sound, word)
    return re.sub(r"(.)\1+", r"\1", _SILENT.sub("", word).translate(_ALIKE)).upper()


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
