"""Cut sentences and queries into tokens, and fold away the differences that a search ignores.

A hyphenated word is one token. Clitics are split off as in the Penn Treebank: do|n't, author|'s.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import blake2b

VERSION = 1  # Stored with each segment. A change to this module must raise it, and migrate the stored ones.
MAX_SENTENCE_CHARACTERS = 10_000
END = "\n"  # The token after each sentence. No term matches it.
PHRASE_FACTOR = 0x9E3779B97F4A7C15  # A phrase's key is that of all but its last word times this, plus that word's.

_CLITIC = r"['’](?i:s|re|ve|ll|d|m)\b"
_NOT = r"[nN]['’][tT]\b"
CLITIC = re.compile(f"{_CLITIC}|{_NOT}")
TOKEN = re.compile(
    rf"""
      (?:[A-Za-z]\.){{2,}}
    | {_NOT}
    | \w+ (?: (?:[-‐‑&] | (?<=\d)[.,](?=\d) | (?!{_CLITIC})['’](?![tT]\b)) \w+ )* (?!(?<=[nN])['’][tT]\b)
    | {_CLITIC}
    | [^ ]
    """,
    re.VERBOSE,
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_TYPOGRAPHY = str.maketrans("‘’“”‐‑", "''\"\"--")


def cleaned(text: str) -> str:
    """On one line, with single spaces and nothing invisible. `TOKEN` expects such text."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def storable(sentences: Iterable[str]) -> Iterator[str]:
    """Cleaned, not empty, and cut up if they are longer than any real one."""
    for sentence in map(cleaned, sentences):
        for start in range(0, len(sentence), MAX_SENTENCE_CHARACTERS):
            yield sentence[start : start + MAX_SENTENCE_CHARACTERS].strip()


def split(text: str) -> list[str]:
    return TOKEN.findall(cleaned(text))


def fold(token: str) -> str:
    """The spelling under which a token is counted."""
    return token.lower() if token.isascii() else unicodedata.normalize("NFKC", token).lower().translate(_TYPOGRAPHY)


def is_word(token: str) -> bool:
    """Not punctuation or a symbol."""
    return any(map(str.isalnum, token))


def key(word: str) -> int:
    """A folded token's 64-bit hash, the same in every segment. `END` has the least."""
    return 0 if word == END else int.from_bytes(blake2b(word.encode(), digest_size=8).digest(), "little")
