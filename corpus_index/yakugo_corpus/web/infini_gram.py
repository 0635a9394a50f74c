"""infini-gram, which counts occurrences in trillions of tokens. It tells capitals apart."""

import json
from typing import Any

import httpx2

from yakugo_corpus.query import Query, spell
from yakugo_corpus.web.service import NoAnswerError, WebService

MAX_CHARACTERS = 1000
_OPERATORS = ("AND", "OR")


class InfiniGram(WebService):
    name = "infini-gram"
    at_once = 4
    spacing_s = 0.02

    def __init__(self, url: str, user_agent: str, timeout_s: float, index: str) -> None:
        super().__init__(url, user_agent, timeout_s)
        self.address = f"{url} ({index})"
        self._index = index

    def can_answer(self, query: Query) -> bool:
        return super().can_answer(query) and len(spell(query)) <= MAX_CHARACTERS

    def as_sent(self, query: Query) -> str:
        return spell(tuple(str(word).lower() if word in _OPERATORS else word for word in query))

    def _request(self, text: str) -> dict[str, Any]:
        return {"method": "POST", "json": {"index": self._index, "query_type": "count", "query": text}}

    def _count(self, body: bytes, headers: httpx2.Headers) -> Any:
        reply = json.loads(body)
        if "error" in reply:
            raise NoAnswerError("it refused the query")
        if reply["approx"]:
            raise NoAnswerError("its count is only an estimate")
        return reply["count"]
