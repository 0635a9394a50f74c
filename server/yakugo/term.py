"""A term of the user's own: from the glossary, an imported dictionary, or mining."""

from typing import NamedTuple

SLOT = "@0"
GLOSSARY, PROJECT_GLOSSARY, MINED = "glossary", "project glossary", "mined"
DICTIONARY = "dictionary: "  # Then its name.


class Term(NamedTuple):
    japanese: str
    english: str
    pos: str = ""  # "noun", "verb", "adjective" or "adverb", if it is known.
    note: str = ""
    score: float = 1  # Less for one that was mined.
    uses: int = 0  # In the pairs that it was mined from,
    example_japanese: str = ""  # of which this is one.
    example_english: str = ""
    source: str = ""
    is_new: bool | None = None  # Whether no dictionary has it, if mining could tell.

    @property
    def kind(self) -> str:
        return "template" if SLOT in self.japanese else "lexical"


def is_own(source: str) -> bool:
    return source in (GLOSSARY, PROJECT_GLOSSARY, MINED) or source.startswith(DICTIONARY)
