"""What aligning gives. Light enough to import anywhere."""

from dataclasses import dataclass
from typing import NamedTuple

METHODS = ("auto", "gale-church")
DOUBTFUL = 0.8


class Link(NamedTuple):
    """Sentences that translate each other, or one that has no partner. Indexes count from 0 in each file."""

    source: tuple[int, ...]
    english: tuple[int, ...]
    score: float  # About the chance that it is exactly right.
    source_text: str
    english_text: str
    source_file: str
    english_file: str

    @property
    def is_pair(self) -> bool:
        return bool(self.source and self.english)

    @property
    def is_doubtful(self) -> bool:
        return self.score < DOUBTFUL


@dataclass(frozen=True)
class Alignment:
    links: tuple[Link, ...]
    language: str  # The source's: "ja", "my", or "und" for any other.

    @property
    def pairs(self) -> tuple[Link, ...]:
        return tuple(link for link in self.links if link.is_pair)

    @property
    def written(self) -> tuple[Link, ...]:
        """All but those of empty lines."""
        return tuple(link for link in self.links if link.source_text or link.english_text)

    def __str__(self) -> str:
        pairs = self.pairs
        doubtful, alone = sum(link.is_doubtful for link in pairs), len(self.written) - len(pairs)
        return f"Pairs: {len(pairs):,}. Doubtful: {doubtful:,}. Sentences left alone: {alone:,}."
