"""Put a message into Japanese on its way to the editor.

Messages are written in English where they arise, in other processes too. The catalogue has each one's pattern, with
{} for the parts that vary. A translation numbers those parts, and {0:t} translates one in its turn.
"""

import re
import tomllib
from collections.abc import Callable
from functools import cache

from yakugo import folders

CATALOGUE = folders.SHIPPED_DATA / "messages.ja.toml"
LONGEST_MESSAGE = 2000

Translate = Callable[[str], str]


class _Part(str):
    def __format__(self, specification: str) -> str:
        return in_japanese(self) if specification == "t" else str(self)


def translator(locale: str) -> Translate:
    """For a tag such as "ja" or "ja_JP.UTF-8"."""
    return in_japanese if re.match(r"(?i)ja(?:panese)?(?![a-z])", locale) else str


def in_japanese(message: str) -> str:
    """One that the catalogue lacks stays as it is."""
    for pattern, japanese in _patterns() if len(message) <= LONGEST_MESSAGE else ():
        if match := pattern.fullmatch(message):
            return japanese.format(*map(_Part, match.groups()))
    return str(message)


def catalogue() -> dict[str, str]:
    return tomllib.loads(CATALOGUE.read_text(encoding="utf-8"))


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """Those with the most words of their own come first."""
    entries = sorted(catalogue().items(), key=lambda entry: -len(entry[0].replace("{}", "")))
    return [(re.compile("(.*?)".join(map(re.escape, english.split("{}"))), re.DOTALL), own) for english, own in entries]
