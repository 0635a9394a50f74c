"""The one way by which words of a draft can leave the machine."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from yakugo import folders
from yakugo.errors import WebError
from yakugo.gap import Equivalent
from yakugo.ranking.service import Question
from yakugo.version import VERSION
from yakugo.web_settings import WebSettings
from yakugo_corpus.errors import CorpusError

if TYPE_CHECKING:
    from yakugo_corpus.source import RemoteSource

DAY_S = 24 * 3600


class WebQuery(NamedTuple):
    service: str
    address: str
    text: str  # Exactly what leaves.


class Web:
    """Keeps the services, so that their limits hold across calls. Safe among threads."""

    def __init__(self) -> None:
        self._sources: dict[tuple[WebSettings, str], RemoteSource] = {}
        self._lock = threading.Lock()

    @staticmethod
    def is_wanted(question: Question, local: Sequence[Equivalent], settings: WebSettings) -> bool:
        """Whether to ask although the user did not, for this very span."""
        if not settings.enabled:
            return False
        from yakugo.ranking import by_web

        return by_web.lacks_hits(question.method, local)

    def queries(self, question: Question, local: Sequence[Equivalent], settings: WebSettings) -> list[WebQuery]:
        """What `ask` sends to each service that it comes to, unless it is cached. This sends nothing."""
        from yakugo.ranking import by_web

        queries = [query for row in by_web.plan(question.gap, question.method, local) for query in row.values()]
        sources = (self._source(settings, name) for name in settings.services)
        sent = (
            WebQuery(s.name, s.address, s.as_sent(query)) for s in sources for query in queries if s.can_answer(query)
        )
        return list(dict.fromkeys(sent))

    def ask(self, question: Question, local: Sequence[Equivalent], settings: WebSettings) -> tuple[Equivalent, ...]:
        """The ranking with the counts of the first service that answers all it can. Raises `WebError` if none does."""
        from yakugo.ranking import by_web

        plan = by_web.plan(question.gap, question.method, local)
        queries = [query for row in plan for query in row.values()]
        failures: list[str] = []
        for name in settings.services:
            try:
                source = self._source(settings, name)
            except WebError as error:
                failures.append(str(error))
                continue
            if any(map(source.can_answer, queries)):
                counts = dict(zip(queries, source.counts(queries), strict=True))
                if all(hits is not None for query, hits in counts.items() if source.can_answer(query)):
                    return by_web.refined(question.method, local, plan, counts, source.name)
                failures.append(f"{source.name} gave no answer: {source.failure}.")
        if failures:
            raise WebError(" ".join(failures))
        return tuple(local)

    def _source(self, settings: WebSettings, name: str) -> RemoteSource:
        from yakugo_corpus.web.cache import CachedSource

        with self._lock:
            if (settings, name) not in self._sources:
                source = open_service(settings, name)
                if name != "opensearch":  # Its owners change it, and it needs no sparing.
                    source = CachedSource(source, folders.cache(), settings.cache_days * DAY_S)
                self._sources[settings, name] = source
            return self._sources[settings, name]


def open_service(settings: WebSettings, name: str) -> RemoteSource:
    """It connects only when it is asked for a count."""
    agent, timeout_s = f"yakugo/{VERSION}", settings.timeout_s
    if name == "infini-gram":
        from yakugo_corpus.web.infini_gram import InfiniGram

        return InfiniGram(settings.infini_gram_url, agent, timeout_s, settings.infini_gram_index)
    if name == "netspeak":
        from yakugo_corpus.web.netspeak import Netspeak

        return Netspeak(settings.netspeak_url, agent, timeout_s)
    if name == "wikipedia":
        from yakugo_corpus.web.wikipedia import Wikipedia

        return Wikipedia(settings.wikipedia_url, f"{agent} ({settings.wikipedia_contact})", timeout_s)
    from yakugo_corpus.cluster.connection import Connection
    from yakugo_corpus.cluster.search import ClusterSource

    try:
        return ClusterSource(Connection(settings.opensearch, timeout_s))
    except CorpusError as error:
        raise WebError(str(error)) from None
