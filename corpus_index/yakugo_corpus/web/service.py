"""Ask a service for counts politely: a few at a time, spaced out, with a deadline, and less when it is busy."""

import asyncio
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from email.utils import parsedate_to_datetime
from typing import Any, ClassVar

import httpx2

from yakugo_corpus import tokens
from yakugo_corpus.query import Query, is_phrase
from yakugo_corpus.threads import in_thread

TRIES = 3
FIRST_BACK_OFF_S = 0.5
LONGEST_WAIT_S = 10  # If the service asks for more, it gives no answer until then.
REST_S = 60  # After all tries have failed, so that a long document does not wait for each of its spans.
LONGEST_REST_S = 24 * 3600
MAX_REPLY_BYTES = 1_000_000
_BUSY = (403, 408, 429)  # 403 is how some services throttle.


class NoAnswerError(Exception):
    """This query has no count, and asking again would not help."""


class BusyError(NoAnswerError):
    """The service may answer later."""

    def __init__(self, cause: str, wait_s: float = 0) -> None:
        super().__init__(cause)
        self.wait_s = wait_s


class WebService(ABC):
    """A `RemoteSource` for words alone. Threads may share it, and take turns."""

    name: ClassVar[str]
    at_once: ClassVar[int]
    spacing_s: ClassVar[float]

    def __init__(self, url: str, user_agent: str, timeout_s: float) -> None:
        self.address = self._url = url
        self.failure = ""
        self._user_agent = user_agent
        self._timeout_s = timeout_s
        self._next_start = 0.0
        self._lock = threading.Lock()

    @abstractmethod
    def as_sent(self, query: Query) -> str: ...

    @abstractmethod
    def _request(self, text: str) -> dict[str, Any]:
        """The arguments of the HTTP request, but for its URL."""

    @abstractmethod
    def _count(self, body: bytes, headers: httpx2.Headers) -> int:
        """The count in a reply of status 200. Raises `NoAnswerError` for one that is partial or an error."""

    def can_answer(self, query: Query) -> bool:
        return bool(query) and is_phrase(query) and all(map(tokens.is_word, query))

    def counts(self, queries: Sequence[Query]) -> list[int | None]:
        texts = [self.as_sent(query) if self.can_answer(query) else "" for query in queries]
        wanted = list(dict.fromkeys(filter(None, texts)))
        with self._lock:
            # On a thread of its own, since the caller's may already run an event loop.
            answers = in_thread(lambda: asyncio.run(self._ask_all(wanted))).result() if wanted else {}
        return [answers.get(text) for text in texts]

    async def _ask_all(self, texts: Sequence[str]) -> dict[str, int]:
        answers: dict[str, int] = {}
        waiting = iter(texts)

        async def work(client: httpx2.AsyncClient) -> None:
            for text in waiting:
                try:
                    answers[text] = await self._ask(client, text)
                except NoAnswerError as error:
                    self.failure = str(error)

        try:
            # A redirect would take the query somewhere that the user did not choose.
            client = httpx2.AsyncClient(headers={"User-Agent": self._user_agent}, timeout=None, follow_redirects=False)
        except ImportError, ValueError, OSError:
            self.failure = "the proxy or the certificates that the environment names cannot be used"
            return answers
        async with client:
            await asyncio.gather(*(work(client) for _ in range(self.at_once)))
        return answers

    async def _ask(self, client: httpx2.AsyncClient, text: str) -> int:
        for attempt in range(1, TRIES + 1):
            await self._turn()
            try:
                return await self._ask_once(client, text)
            except BusyError as error:
                self.failure = str(error)
                back_off = REST_S if attempt == TRIES else FIRST_BACK_OFF_S * 2 ** (attempt - 1)
                wait = min(max(back_off, error.wait_s), LONGEST_REST_S)
                self._next_start = max(self._next_start, time.monotonic() + wait)  # All requests wait, not just this.
        raise NoAnswerError(self.failure)

    async def _turn(self) -> None:
        while (wait := self._next_start - time.monotonic()) > 0:
            if wait > LONGEST_WAIT_S:
                raise NoAnswerError(self.failure)
            await asyncio.sleep(wait)
        self._next_start = time.monotonic() + self.spacing_s

    async def _ask_once(self, client: httpx2.AsyncClient, text: str) -> int:
        body = b""
        try:
            async with asyncio.timeout(self._timeout_s), client.stream(url=self._url, **self._request(text)) as reply:
                if reply.status_code in _BUSY or reply.is_server_error:
                    raise BusyError(f"HTTP status {reply.status_code}", retry_after(reply.headers))
                if reply.status_code != httpx2.codes.OK:
                    raise NoAnswerError(f"HTTP status {reply.status_code}")
                async for chunk in reply.aiter_bytes():
                    if len(body := body + chunk) > MAX_REPLY_BYTES:
                        raise NoAnswerError("its reply is too long")
        except TimeoutError:
            raise BusyError(f"no reply in {self._timeout_s:g} s") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise BusyError(f"the connection failed ({type(error).__name__})") from None
        try:
            count = self._count(body, reply.headers)
        except ValueError, LookupError, TypeError, AttributeError:
            count = -1
        if type(count) is not int or count < 0:
            raise BusyError("its reply holds no count")
        return count


def retry_after(headers: httpx2.Headers) -> float:
    """In seconds. The header may also be a date."""
    value = headers.get("Retry-After", "0")
    try:
        return int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0
