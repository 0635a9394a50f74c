"""What each format's reader yields."""

import re

from yakugo.term import Term
from yakugo_corpus.tokens import cleaned

Found = list[Term] | str  # An entry's terms, or why it has none.
Record = tuple[str, Found]  # With its place in the file.

_PARTS_OF_SPEECH = re.compile(
    r"(?P<adverb>adv|副)|(?P<adjective>adj|形)|(?P<verb>v(?:erb|[tiksz15]|\b)|[自他句]?動)|(?P<noun>n(?:oun|\b)|名)",
    re.IGNORECASE,
)


def part_of_speech(label: str) -> str:
    return (match.lastgroup or "") if label and (match := _PARTS_OF_SPEECH.match(label)) else ""


def clean(text: str) -> str:
    """On one line, and with nothing that XML cannot hold."""
    return cleaned(text.replace("\ufffe", "").replace("\uffff", ""))
