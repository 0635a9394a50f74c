"""What everything that counts hits has in common."""

from collections.abc import Sequence
from typing import Protocol

from yakugo_corpus.query import Query


class CountSource(Protocol):
    """Counts of different sources have different units and scales. They are never added or compared."""

    @property
    def name(self) -> str: ...

    def can_answer(self, query: Query) -> bool:
        """Whether it knows the query's kinds of term, and takes its length."""

    def counts(self, queries: Sequence[Query]) -> list[int | None]:
        """The hits of each query. None is no answer, which is not zero hits."""


class RemoteSource(CountSource, Protocol):
    """A source on another machine. Its queries keep their capitals, since some services tell them apart."""

    @property
    def address(self) -> str:
        """Where its queries go."""

    @property
    def failure(self) -> str:
        """Why it last gave no answer. It never quotes a query or a credential."""

    def as_sent(self, query: Query) -> str:
        """The text that leaves the machine."""
