"""The one thread that ranks for an editor: first what somebody waits for, then what they may ask next."""

import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future

from yakugo.gap import Equivalent
from yakugo.ranking.service import Question, RankingService

NICENESS = 10

Answer = Future[tuple[Equivalent, ...]]


class BackgroundRanker:
    def __init__(self, service: RankingService) -> None:
        self._service = service
        self._awaited: deque[tuple[Question, Answer]] = deque()
        self._backlog: Iterator[Question] | None = None
        self._is_closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._work, name="ranking", daemon=True)
        self._thread.start()

    def ask(self, question: Question) -> Answer:
        """Answer a question next, unless its answer is known."""
        answer: Answer = Future()
        if (known := self._service.remembered(question)) is not None:
            answer.set_result(known)
        else:
            with self._changed:
                self._awaited.append((question, answer))
                self._changed.notify()
        return answer

    def rank_ahead(self, questions: Iterator[Question] | None) -> None:
        """Replace the questions to answer while nobody waits. They are drawn on the ranking thread."""
        with self._changed:
            self._backlog = questions
            self._changed.notify()

    def close(self) -> None:
        """Wait for the question in hand: ONNX Runtime must not be running when Python exits."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        if sys.platform == "linux":
            # Here this lowers one thread, and those that it starts: a keystroke need not wait for a core.
            os.nice(NICENESS)
        while job := self._next_job():
            question, answer = job
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._service.rank(question))
                except Exception as error:  # Whoever asks this question is told; the others go on.
                    answer.set_exception(error)

    def _next_job(self) -> tuple[Question, Answer] | None:
        with self._changed:
            while not self._is_closed:
                if self._awaited:
                    return self._awaited.popleft()
                if self._backlog and (question := next(self._backlog, None)):
                    return question, Future()
                self._changed.wait()
            return None
