"""What the lexicon holds for a Japanese word."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple


class Form(NamedTuple):
    """A spelling or a reading."""

    text: str
    commonness: int  # 0 to 100
    irregular: bool


class Sense(NamedTuple):
    tags: list[str]  # JMdict's codes, as `codes.py` lists them.
    glosses: list[str]
    only_for: list[str]  # The forms that have this sense, if not all do.


class Entry(NamedTuple):
    spellings: list[Form]
    readings: list[Form]
    senses: list[Sense]

    @classmethod
    def from_json(cls, text: str) -> Entry:
        spellings, readings, senses = json.loads(text)
        return cls([Form(*f) for f in spellings], [Form(*f) for f in readings], [Sense(*s) for s in senses])

    @property
    def forms(self) -> list[Form]:
        return self.spellings + self.readings


class NameKind(StrEnum):
    SURNAME = "s"
    GIVEN = "g"
    PERSON = "p"  # A full name, the surname first if it is Japanese.
    PLACE = "l"
    TITLE = "t"  # Of an organisation, a station, a product or a work.
    UNKNOWN = "u"


class Name(NamedTuple):
    english: str  # JMnedict spells long vowels out: Satou.
    kinds: str  # The letters of its `NameKind`s.


def read_names(text: str) -> list[Name]:
    """From "sl Higashi|sg Azuma"."""
    return [Name(english, kinds) for kinds, _, english in (name.partition(" ") for name in text.split("|"))]


class Translations(NamedTuple):
    """How translators rendered a word."""

    uses: int
    shares: dict[str, float]  # By English word or phrase, as inflected, in lower case.


def english_uses(table: Mapping[str, Translations]) -> Counter[str]:
    """About how often each English word stood for any Japanese word."""
    totals: Counter[str] = Counter()
    for uses, shares in (row for key, row in table.items() if " " not in key):
        totals.update({word: round(uses * share) for word, share in shares.items()})
    return totals


def phrase_key(standards: Iterable[str]) -> str:
    """The table's key for several morphemes. Its spaces tell it from that of a word."""
    return " ".join(standards)


def translation_key(standard: str, verbal_noun: bool) -> str:
    """The table keeps 提案 and 提案する apart."""
    return f"{standard}する" if verbal_noun else standard
