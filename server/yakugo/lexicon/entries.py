"""What the lexicon holds for a Japanese word."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Form(NamedTuple):
    """A spelling or a reading."""

    text: str
    commonness: int  # 0 to 100
    irregular: bool


class Sense(NamedTuple):
    tags: list[str]  # JMdict's codes, as `server/build_hook.py` lists them.
    glosses: list[str]
    only_for: list[str]  # The forms that have this sense, if not all do.


class Entry(NamedTuple):
    spellings: list[Form]
    readings: list[Form]
    senses: list[Sense]

    @classmethod
    def from_json(cls, text: str) -> "Entry":
        spellings, readings, senses = json.loads(text)
        return cls([Form(*f) for f in spellings], [Form(*f) for f in readings], [Sense(*s) for s in senses])

    @property
    def forms(self) -> list[Form]:
        return self.spellings + self.readings


class Translations(NamedTuple):
    """How translators rendered a word."""

    uses: int
    shares: dict[str, float]  # By English word, as inflected, in lower case.


def english_uses(table: Iterable[Translations]) -> Counter[str]:
    """About how often each English word stood for any Japanese."""
    totals: Counter[str] = Counter()
    for uses, shares in table:
        totals.update({word: round(uses * share) for word, share in shares.items()})
    return totals


def translation_key(standard: str, verbal_noun: bool) -> str:
    """The table keeps 提案 and 提案する apart."""
    return f"{standard}する" if verbal_noun else standard
