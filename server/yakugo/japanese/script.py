"""Which characters are Japanese, and their normal form."""

import re
import unicodedata

# The bodies of character classes, for use between brackets in patterns.
HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺㇰ-ㇿｦ-ｯｱ-ﾝ"
KANJI = "々〆\u2e80-\u2fd5\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
LETTERS = HIRAGANA + KATAKANA + KANJI + "\u3300-\u3357"  # With the squared words, such as ㌫.
SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
MARKS = "ーｰ〇ゝゞヽヾ\u3099-\u309cﾞﾟ" + SELECTORS  # These only go on from a letter.

LETTER = re.compile(f"[{LETTERS}]")
_KANJI = re.compile(f"[{KANJI}]")
_NO_CHARACTER = re.compile(f"[{SELECTORS}\ud800-\udfff]")  # Editors can send half a surrogate pair.
# NFKC would put a space before the free-standing sound marks, and leave these Jōyō variants apart.
_VARIANTS = str.maketrans("゛゜𠮟𠮷", "\u3099\u309a叱吉")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {hiragana: katakana for katakana, hiragana in _TO_HIRAGANA.items()}


def has_japanese(text: str) -> bool:
    return not text.isascii() and LETTER.search(text) is not None


def has_kanji(text: str) -> bool:
    return _KANJI.search(text) is not None


def normalize(text: str) -> str:
    """One spelling for all widths and Unicode forms of a word."""
    return unicodedata.normalize("NFKC", _NO_CHARACTER.sub("", text).translate(_VARIANTS))


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)
