"""Count the sentences of a cluster that match a query."""

import time
from collections.abc import Sequence

from opensearchpy import TransportError

from yakugo_corpus.cluster.connection import Connection
from yakugo_corpus.cluster.records import Json, first_match, search_for
from yakugo_corpus.errors import ClusterError, CorpusError
from yakugo_corpus.query import Query, needs_tags, spell
from yakugo_corpus.results import Example, Hits, check_sizes
from yakugo_corpus.threads import in_thread
from yakugo_corpus.web.service import FIRST_BACK_OFF_S, REST_S, TRIES

OVERLOADED = 429


class ClusterSource:
    """A `RemoteSource`, over one corpus or all. It has no tags."""

    name = "opensearch"

    def __init__(self, connection: Connection, corpus: str | None = None) -> None:
        self.address = connection.address
        self.failure = ""
        self._connection = connection
        self._index = connection.all_indexes if corpus is None else connection.index_of(corpus)
        self._resting_until = 0.0

    def can_answer(self, query: Query) -> bool:
        return bool(query) and not needs_tags(query)

    def as_sent(self, query: Query) -> str:
        return spell(query).lower()

    def counts(self, queries: Sequence[Query]) -> list[int | None]:
        asked = list(filter(self.can_answer, queries))
        found: dict[Query, Json] = {}
        if asked and time.monotonic() >= self._resting_until:
            # The client's own timeout starts again with each byte that comes.
            try:
                found = in_thread(lambda: self._searched(asked, 0)).result(TRIES * self._connection.timeout_s)
            except TimeoutError:
                self.failure = "it did not reply in time"
            except ClusterError as error:
                self.failure = error.cause
            self._resting_until = 0 if found else time.monotonic() + REST_S
        return [found[query]["total"]["value"] if query in found else None for query in queries]

    def search(self, query: Query, example_count: int) -> Hits:
        check_sizes(example_count)
        if not self.can_answer(query):
            raise CorpusError("the query has a tag, and a cluster holds none. Use words and wildcards.")
        corpora = self._connection.corpora()
        if (found := self._searched([query], example_count).get(query)) is None:
            raise ClusterError(self.address, self.failure)
        examples = tuple(
            Example(record["text"], record["file"], corpora.get(index, ""), *first_match(query, record["text"]))
            for index, record in ((hit["_index"], hit["_source"]) for hit in found["hits"])
        )
        return Hits(spell(query), found["total"]["value"], examples)

    def _searched(self, queries: list[Query], size: int) -> dict[Query, Json]:
        """The whole answers. Only what was turned away for overload is sent again."""
        found = {}
        for attempt in range(TRIES):
            time.sleep(attempt and FIRST_BACK_OFF_S * 2 ** (attempt - 1))
            replies = self._replies(queries, size)
            for query, reply in replies.items():
                if fault := _fault(reply):
                    self.failure = fault
                else:
                    found[query] = reply["hits"]
            if not (queries := [query for query, reply in replies.items() if reply.get("status") == OVERLOADED]):
                break
        return found

    def _replies(self, queries: list[Query], size: int) -> dict[Query, Json]:
        options = {"size": size, "track_total_hits": True, "_source": ["text", "file"]}
        body = [line for query in queries for line in ({}, {"query": search_for(query), **options})]
        with self._connection.explained():
            try:
                replies = self._connection.client.msearch(index=self._index, body=body)["responses"]
            except TransportError as error:
                if error.status_code != OVERLOADED:
                    raise
                replies = [{"status": OVERLOADED}] * len(queries)
            return {query: dict(replies[at]) for at, query in enumerate(queries)}


def _fault(reply: Json) -> str:
    if "hits" not in reply:
        return f"it answered with status {reply.get('status')}"
    shards = reply.get("_shards", {})
    if not shards.get("total"):
        return "it holds no corpus"
    is_whole = shards.get("successful") == shards["total"] and not reply.get("timed_out")
    return "" if is_whole and reply["hits"].get("total", {}).get("relation") == "eq" else "its count is partial"
