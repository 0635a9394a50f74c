"""Cut Japanese into morphemes with Sudachi, which is loaded on first use. Safe to call from any thread."""

import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from yakugo.japanese.script import normalize, to_hiragana

if TYPE_CHECKING:
    import sudachipy

MAX_CHARACTERS = 2000  # Sudachi refuses more than 49,149 bytes, which normalising can multiply.

_lock = threading.Lock()  # A Sudachi tokenizer throws when two threads use it at once.
_in_hiragana = lru_cache(1 << 14)(to_hiragana)


class Morpheme(NamedTuple):
    surface: str
    lemma: str  # The dictionary form, in the writer's spelling.
    standard: str  # The dictionary form, in the standard spelling.
    reading: str  # Of the surface, in hiragana.
    tags: tuple[str, ...]  # UniDic's four levels of part of speech, conjugation type and conjugated form.
    known: bool

    @property
    def is_function_word(self) -> bool:
        return self.tags[0] in ("助詞", "助動詞")

    @property
    def needs_word_before(self) -> bool:
        """At the start of a text, Sudachi takes some particles for conjunctions."""
        return self.is_function_word or self.standard in ("為る", "出来る") or self.surface in ("で", "が", "と")

    @property
    def conjugates(self) -> bool:
        return self.tags[0] in ("動詞", "形容詞", "助動詞")

    @property
    def is_name(self) -> bool:
        return self.tags[1] == "固有名詞"

    @property
    def is_numeral(self) -> bool:
        return self.tags[1] == "数詞"


@lru_cache(maxsize=4096)
def morphemes(text: str, short: bool = False) -> tuple[Morpheme, ...]:
    """The morphemes of the normalised text, up to its first `MAX_CHARACTERS`. `short` splits compounds."""
    with _lock:
        return tuple(map(_convert, _tokenizer().tokenize(normalize(text)[:MAX_CHARACTERS], "A" if short else "C")))


def all_morphemes(text: str, mode: str = "C") -> list[Morpheme]:
    """Of a text of any length that will not come again. `mode` is Sudachi's, from "A" for the shortest units."""
    text = normalize(text)
    pieces = (text[start : start + MAX_CHARACTERS] for start in range(0, len(text), MAX_CHARACTERS))
    with _lock:
        return [_convert(each) for piece in pieces for each in _tokenizer().tokenize(piece, mode)]


def homographs(word: str) -> list[Morpheme]:
    """Every word that Sudachi knows with this spelling."""
    with _lock:
        return list(map(_convert, _dictionary().lookup(word)))


def _convert(found: sudachipy.Morpheme) -> Morpheme:
    return Morpheme(
        found.surface(),
        found.dictionary_form(),
        found.normalized_form(),
        _in_hiragana(found.reading_form()),
        found.part_of_speech(),
        not found.is_oov(),
    )


@cache
def _dictionary() -> sudachipy.Dictionary:
    import sudachipy

    return sudachipy.Dictionary()


@cache
def _tokenizer() -> sudachipy.Tokenizer:
    return _dictionary().tokenizer()
