"""The shipped files that the lexicon is built from. Light enough to import anywhere."""

import lzma
import zlib
from functools import cache, lru_cache
from pathlib import Path

from yakugo import folders
from yakugo.errors import SetupError

DATABASE_FORMAT = 4  # Raise it when `build.py` changes what it writes.
DATABASE_FILE = "lexicon.db"
PHRASES_FILE = "phrases.safetensors"
VOCABULARY_FILE = "vocabulary.txt"
BUILT_IN = "built-in"  # The name of the phrase counts, beside those of the user's corpora.

# A line for each entry: [spellings, readings, senses], as the tuples of `entries.py`.
JMDICT = folders.SHIPPED_DATA / "jmdict.jsonl.xz"
# spelling ⇥ its names, as `entries.read_names` reads them
JMNEDICT = folders.SHIPPED_DATA / "jmnedict.tsv.xz"
# kanji ⇥ its on-reading
KANJI = folders.SHIPPED_DATA / "kanji.tsv.xz"
# lemma ⇥ Penn tag ⇥ spellings with "/" between
INFLECTIONS = folders.SHIPPED_DATA / "inflections.tsv.xz"
# Japanese ⇥ its count ⇥ {English word: P(English | Japanese)} in JSON
TRANSLATIONS = folders.SHIPPED_DATA / "translations.tsv.xz"
# word ⇥ its vector, as `meanings.py` reads it
JAPANESE_MEANINGS = folders.SHIPPED_DATA / "japanese_meanings.tsv.xz"
# lemma ⇥ its vector ⇥ its hits ⇥ a `meanings.EnglishWord` in JSON
ENGLISH_MEANINGS = folders.SHIPPED_DATA / "english_meanings.tsv.xz"
# Packed by `yakugo_corpus.phrases`.
PHRASES = folders.SHIPPED_DATA / "phrases.xz"
_MIXED_SCRIPT_WORDS = folders.SHIPPED_DATA / "mixed_script_words.txt"


def updated_jmdict() -> Path:
    """Where `dict update` puts its extract, which then stands in for `JMDICT`. The number is its format."""
    return folders.home() / "jmdict-1.jsonl.xz"


def jmdict() -> Path:
    return path if (path := updated_jmdict()).exists() else JMDICT


def lexicon_folder() -> Path:
    """Where the lexicon of these very files lies. It exists only once it is whole."""
    path = jmdict()
    return (
        folders.cache() / f"lexicon-{DATABASE_FORMAT}-{checksum() ^ _checksum_of(path, folders.version_of(path)):08x}"
    )


def lines(path: Path) -> list[str]:
    try:
        return lzma.decompress(path.read_bytes()).decode().split("\n")[:-1]
    except lzma.LZMAError as error:
        raise SetupError(f"{path} is damaged. Run `yakugo dict update`, or delete it.") from error


@cache
def mixed_script_words() -> frozenset[str]:
    """JMdict's words that hold Latin letters, such as X線. Finding spans needs no more of it than these."""
    return frozenset(_MIXED_SCRIPT_WORDS.read_text(encoding="utf-8").split())


@cache
def checksum() -> int:
    total = 0
    for path in (JMNEDICT, KANJI, INFLECTIONS, TRANSLATIONS, JAPANESE_MEANINGS, ENGLISH_MEANINGS, PHRASES):
        total = zlib.crc32(path.read_bytes(), total)
    return total


@lru_cache(2)
def _checksum_of(path: Path, version: object) -> int:
    return zlib.crc32(path.read_bytes())
