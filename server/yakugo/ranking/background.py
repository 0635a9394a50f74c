"""The one thread that ranks for an editor: what somebody waits for, then what they may ask next, then spare work.

Work that nobody waits for is stopped as soon as there is something more urgent.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import chain, filterfalse
from typing import Any

from yakugo.errors import GaveWayError
from yakugo.gap import Equivalent
from yakugo.ranking.service import Question, RankingService

NICENESS = 10

type Answer = Future[tuple[Equivalent, ...]]


class BackgroundRanker:
    def __init__(self, service: RankingService) -> None:
        self._service = service
        self._awaited: deque[tuple[Question, Answer]] = deque()
        self._backlog: Iterator[Question] = iter(())
        self._spare: deque[tuple[Future[Any], Callable[[], None]]] = deque()
        self._unawaited: Question | Future[Any] | None = None  # The work in hand, if it may be stopped.
        self._is_closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._work, name="ranking", daemon=True)
        self._thread.start()

    def ask(self, question: Question) -> Answer:
        """Answer a question next, unless its answer is known."""
        answer: Answer = Future()
        if (known := self._service.remembered(question)) is not None:
            answer.set_result(known)
            return answer
        with self._changed:
            self._awaited.append((question, answer))
            if self._unawaited == question:
                self._unawaited = None
            self._wake()
        return answer

    def in_spare_time[T](self, steps: Generator[float, None, T], on_step: Callable[[float], None]) -> Future[T]:
        """Run work a step at a time, in turns with other such work. The result can be cancelled until it is there."""
        result: Future[T] = Future()
        result.add_done_callback(self._stop)
        with self._changed:
            self._spare.append((result, partial(self._step, steps, on_step, result)))
            self._changed.notify()
        return result

    def rank_ahead(self, first: Question | None, others: Iterable[Question] = ()) -> None:
        """Replace the questions to answer while nobody waits. The others are drawn on the ranking thread."""
        with self._changed:
            self._backlog = chain([first] if first else [], filterfalse(self._service.was_answered, others))
            if self._unawaited != first and (first or isinstance(self._unawaited, Question)):
                self._wake()

    def close(self) -> None:
        """Wait for the question in hand: ONNX Runtime must not be running when Python exits."""
        with self._changed:
            self._is_closed = True
            self._wake()
        self._thread.join()

    def _wake(self) -> None:
        if self._unawaited:
            self._service.give_way(True)
        self._changed.notify()

    def _stop(self, result: Future[Any]) -> None:
        with self._changed:
            if self._unawaited is result:
                self._wake()

    def _work(self) -> None:
        if sys.platform == "linux":
            # Here this lowers one thread, and those that it starts: a keystroke need not wait for a core.
            os.nice(NICENESS)
        while job := self._next_job():
            job()

    def _answer(self, question: Question, answer: Answer) -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(self._service.rank(question))
            except Exception as error:  # Whoever asks this question is told; the others go on.
                answer.set_exception(error)

    def _answer_ahead(self, question: Question, backlog: Iterator[Question]) -> None:
        with suppress(Exception):  # Whoever asks about that span meets the fault again, and is told.
            try:
                self._service.rank(question)
            except GaveWayError:
                with self._changed:
                    if self._backlog is backlog:
                        self._backlog = chain([question], backlog)

    def _step(self, steps: Generator[float, None, Any], on_step: Callable[[float], None], result: Future[Any]) -> None:
        if result.cancelled():
            return
        try:
            on_step(next(steps))
        except StopIteration as done:
            if result.set_running_or_notify_cancel():
                result.set_result(done.value)
        except Exception as error:
            if result.set_running_or_notify_cancel():
                result.set_exception(error)
        else:
            self._spare.append((result, partial(self._step, steps, on_step, result)))

    def _next_job(self) -> Callable[[], None] | None:
        with self._changed:
            self._unawaited = None
            self._service.give_way(False)
            while not self._is_closed:
                if self._awaited:
                    return partial(self._answer, *self._awaited.popleft())
                with suppress(Exception):  # As in `_answer_ahead`.
                    if question := next(self._backlog, None):
                        self._unawaited = question
                        return partial(self._answer_ahead, question, self._backlog)
                if self._spare:
                    self._unawaited, step = self._spare.popleft()
                    return step
                self._changed.wait()
            return None
