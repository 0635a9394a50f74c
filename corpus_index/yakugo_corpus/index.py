"""Search corpora as they stood when they were opened. Other processes may change them meanwhile."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from yakugo_corpus import tokens
from yakugo_corpus.catalogue import Catalogue, SegmentRow
from yakugo_corpus.errors import CorpusError
from yakugo_corpus.examples import Sample
from yakugo_corpus.fillers import Tally
from yakugo_corpus.matching import matches
from yakugo_corpus.query import Query, is_phrase, needs_tags, spell
from yakugo_corpus.results import Hits, check_sizes
from yakugo_corpus.segment import Segment

REMEMBERED_DOCUMENTS = 4096


class Index:
    """A `CountSource`. Threads may share it."""

    def __init__(self, catalogue: Catalogue, segments: Mapping[SegmentRow, Segment]) -> None:
        self._catalogue = catalogue
        self._origin = lru_cache(REMEMBERED_DOCUMENTS)(catalogue.origin)
        self._rows = segments
        self._segments = list(segments.values())
        self.corpora = list(dict.fromkeys(row.corpus for row in segments))
        self.untagged = list(dict.fromkeys(row.corpus for row in segments if not row.tagger))
        self.name = ", ".join(self.corpora)

    @classmethod
    def open(cls, catalogue: Catalogue, corpus: str | None = None) -> Index:
        """One corpus, or all."""
        segments = {}
        with catalogue.segments() as rows:
            for row in rows:
                try:
                    if corpus in (None, row.corpus):
                        segments[row] = Segment(catalogue.stem(row), bool(row.tagger))
                except CorpusError as error:
                    raise CorpusError(f'{error} Remove the corpus "{row.corpus}", and add it again.') from error
        return cls(catalogue, segments)

    def without(self, corpora: Collection[str]) -> Index:
        return Index(self._catalogue, {row: each for row, each in self._rows.items() if row.corpus not in corpora})

    def can_answer(self, query: Query) -> bool:
        return not (self.untagged and needs_tags(query))

    def counts(self, queries: Sequence[Query]) -> list[int | None]:
        return [self.count(query) if self.can_answer(query) else None for query in queries]

    def count(self, query: Query) -> int:
        total = 0
        if is_phrase(query):
            keys = list(map(tokens.key, query))
            for segment in self._segments:
                low, high = segment.suffix_range(segment.words(keys))
                total += high - low
            return total
        self._check(query)
        return sum(len(found.starts) for segment in self._segments for found in matches(segment, query))

    def search(self, query: Query, example_count: int, filler_count: int) -> Hits:
        check_sizes(example_count, filler_count)
        self._check(query)
        total, sample, tally = 0, Sample(example_count), Tally()
        for segment in self._segments:
            for found in matches(segment, query):
                total += len(found.starts)
                sample.add(segment, found)
                if filler_count and not is_phrase(query):
                    tally.add(segment, found)
        return Hits(spell(query), total, sample.examples(self._origin), tally.commonest(filler_count))

    def _check(self, query: Query) -> None:
        if not self.can_answer(query):
            raise CorpusError(
                f'the query has a tag, and the corpus "{self.untagged[0]}" is not yet tagged to its end. '
                "Wait for the command that adds it or, if that was stopped, run it again."
            )
