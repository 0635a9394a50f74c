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
