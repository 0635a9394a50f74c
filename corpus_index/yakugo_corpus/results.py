"""What a search finds."""

from typing import NamedTuple

from yakugo_corpus.errors import CorpusError

MAX_LISTED = 1000


class Example(NamedTuple):
    text: str
    file: str
    corpus: str
    start: int  # The match, in code points of `text`.
    end: int


class Filler(NamedTuple):
    text: str  # Empty where a wildcard took no word.
    hits: int


class Hits(NamedTuple):
    query: str
    hits: int
    examples: tuple[Example, ...] = ()
    fillers: tuple[Filler, ...] = ()

    def as_json(self) -> dict[str, object]:
        examples, fillers = ([each._asdict() for each in items] for items in (self.examples, self.fillers))
        return {"query": self.query, "hits": self.hits, "examples": examples, "fillers": fillers}


def check_sizes(*sizes: int) -> None:
    if not all(0 <= size <= MAX_LISTED for size in sizes):
        raise CorpusError(f"the numbers of examples and fillers must be from 0 to {MAX_LISTED:,}.")
