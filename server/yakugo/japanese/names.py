"""Japanese names in Hepburn, from Sudachi's readings."""

import re
from collections.abc import Sequence
from itertools import islice, product

from yakugo.japanese.morphemes import Morpheme, homographs
from yakugo.japanese.script import KANJI

HONORIFICS = ("さん", "氏", "様", "さま", "君", "くん")
MAX_READINGS = 8
_KANJI = re.compile(f"[{KANJI}]")
# Long vowels are written short, but not where two words meet: Inoue, Matsuura.
_LONG_VOWEL = re.compile(r"(?<=o)[ou](?!e)|(?<=u)u(?!ra|e)")


def romanize(reading: str) -> str:
    import jaconv

    return _LONG_VOWEL.sub("", str(jaconv.kana2alphabet(reading))).replace("cch", "tch")


def may_be_name(morpheme: Morpheme) -> bool:
    """Katakana spell foreign names, which a Japanese reading would get wrong."""
    return morpheme.known and not morpheme.conjugates and _KANJI.search(morpheme.surface) is not None


def name_readings(name: Sequence[Morpheme]) -> list[str]:
    """The ways to read a name, Sudachi's choice first. A full name has the given name first."""
    if len(name) > 2 or not all(_known_readings(part) for part in name):
        return [romanize("".join(part.reading for part in name)).capitalize()]
    parts = [_known_readings(part) for part in name]
    if [part.tags[3] for part in name] == ["姓", "名"]:
        parts.reverse()
    return [" ".join(readings) for readings in islice(product(*parts), MAX_READINGS)]


def _known_readings(part: Morpheme) -> list[str]:
    names = [word for word in homographs(part.surface) if word.is_name]
    kind = part.tags[2:4] if part.is_name else ("人名", "姓")
    readings = [word.reading for word in names if word.tags[2:4] == kind] or [word.reading for word in names]
    readings.sort(key=lambda reading: reading != part.reading)
    return list(dict.fromkeys(romanize(reading).capitalize() for reading in readings))
