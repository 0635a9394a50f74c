"""Ask the web in the background. Nothing waits for it: its answer replaces the local one when it comes."""

import asyncio
from collections.abc import Callable

from yakugo.errors import WebError
from yakugo.gap import Equivalent
from yakugo.memory import Recent
from yakugo.ranking.service import Question
from yakugo.web import Web
from yakugo.web_settings import WebSettings
from yakugo_corpus.threads import in_thread

REMEMBERED_ANSWERS = 500
MOST_AT_ONCE = 3
AGAIN_AFTER_S = 60  # Editors ask for quick fixes whenever the cursor rests.

Ranking = tuple[Equivalent, ...]


class WebAnswers:
    def __init__(self, web: Web, on_answer: Callable[[], None], on_failure: Callable[[str], None]) -> None:
        self._web = web
        self._on_answer = on_answer
        self._on_failure = on_failure
        self._answers = Recent[tuple[Question, Ranking], Ranking](REMEMBERED_ANSWERS)
        self._asking: dict[Question, asyncio.Task[None]] = {}

    def known(self, question: Question, local: Ranking) -> Ranking:
        """The best ranking that is here now."""
        return self._answers.get((question, local), local) if self._answers else local

    def latest(self, question: Question, local: Ranking, settings: WebSettings) -> Ranking:
        """As `known`, but it starts to ask if the user has switched that on."""
        if (answer := self._answers.get((question, local))) is not None:
            return answer
        is_free = question not in self._asking and len(self._asking) < MOST_AT_ONCE
        if is_free and self._web.is_wanted(question, local, settings):
            self._asking[question] = asyncio.create_task(self._ask_unbidden(question, local, settings))
        return local

    async def ask(self, question: Question, local: Ranking, settings: WebSettings) -> Ranking:
        answer = await asyncio.wrap_future(in_thread(lambda: self._web.ask(question, local, settings)))
        self._answers[question, local] = answer
        self._on_answer()
        return answer

    async def _ask_unbidden(self, question: Question, local: Ranking, settings: WebSettings) -> None:
        try:
            await self.ask(question, local, settings)
        except WebError as error:
            self._on_failure(str(error))
            await asyncio.sleep(AGAIN_AFTER_S)
        finally:
            del self._asking[question]
