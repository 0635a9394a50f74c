"""Show background work in the editor, and let the user cancel it."""

import asyncio
import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from lsprotocol import types

from yakugo.lsp.messages import TalkingServer
from yakugo.progress import Progress


@contextmanager
def work_done_progress(server: TalkingServer, title: str) -> Iterator[Progress]:
    """The work never waits for the editor to agree to show it. The cancel button cancels the current task."""
    window, task = server.client_capabilities.window, asyncio.current_task()
    channel, token = server.work_done_progress, str(uuid.uuid4())
    latest = types.WorkDoneProgressReport()
    is_over = False

    def begin(answer: Future[None]) -> None:
        if task and not (is_over or answer.cancelled() or answer.exception()):
            start = types.WorkDoneProgressBegin(
                server.as_shown(title), cancellable=True, message=latest.message, percentage=0
            )
            channel.begin(token, start)
            channel.tokens[token].add_done_callback(lambda _: task.cancel())

    def report(step: str, share: float | None) -> None:
        nonlocal latest
        update = types.WorkDoneProgressReport(
            message=server.as_shown(step), percentage=None if share is None else int(share * 100)
        )
        if update != latest and token in channel.tokens:
            channel.report(token, update)
        latest = update

    if window and window.work_done_progress:
        server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(token)).add_done_callback(begin)
    try:
        yield report
    finally:
        is_over = True
        if token in channel.tokens:
            channel.end(token, types.WorkDoneProgressEnd())
