"""Wikipedia's search, which counts pages."""

import json
from typing import Any

import httpx2

from yakugo_corpus.query import Query, spell
from yakugo_corpus.web.service import BusyError, NoAnswerError, WebService, retry_after

MAX_CHARACTERS = 300
MAX_LAG_S = 5
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")
_SEARCH = {"action": "query", "list": "search", "srwhat": "text", "srinfo": "totalhits", "srprop": "", "srlimit": 1}


class Wikipedia(WebService):
    name = "wikipedia"
    at_once = 3
    spacing_s = 0.3  # 200 a minute.

    def can_answer(self, query: Query) -> bool:
        return super().can_answer(query) and len(self.as_sent(query)) <= MAX_CHARACTERS

    def as_sent(self, query: Query) -> str:
        return f'"{spell(query).lower()}"'  # A word holds no quote or backslash, so it cannot end the phrase.

    def _request(self, text: str) -> dict[str, Any]:
        more = {"srsearch": text, "maxlag": MAX_LAG_S, "format": "json", "formatversion": 2}
        return {"method": "GET", "params": _SEARCH | more}

    def _count(self, body: bytes, headers: httpx2.Headers) -> Any:
        reply = json.loads(body)
        if (code := reply.get("error", {}).get("code")) in _BUSY:
            raise BusyError("it is too busy", max(retry_after(headers), MAX_LAG_S if code == "maxlag" else 0))
        if "error" in reply:
            raise NoAnswerError("it refused the query")
        found = reply["query"].get("searchinfo", {})
        if "search" in reply.get("warnings", {}) or found.get("approximate_totalhits") or "totalhits" not in found:
            raise NoAnswerError("its count is partial or missing")
        return found["totalhits"]
