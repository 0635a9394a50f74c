"""Show background work in the editor, and let the user cancel it."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from yakugo.progress import Progress, silent


@asynccontextmanager
async def work_done_progress(server: LanguageServer, title: str) -> AsyncIterator[Progress]:
    """The editor's cancel button cancels the current task."""
    window, task = server.client_capabilities.window, asyncio.current_task()
    if not (window and window.work_done_progress and task):
        yield silent
        return
    token = str(uuid.uuid4())
    # Messages arrive in order, so the work need not wait for the answer.
    server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(token))
    server.work_done_progress.begin(token, types.WorkDoneProgressBegin(title=title, cancellable=True, percentage=0))
    server.work_done_progress.tokens[token].add_done_callback(lambda _: task.cancel())
    shown = None

    def report(step: str, share: float | None) -> None:
        nonlocal shown
        update = types.WorkDoneProgressReport(message=step, percentage=None if share is None else int(share * 100))
        if update != shown:
            server.work_done_progress.report(token, shown := update)

    try:
        yield report
    finally:
        server.work_done_progress.end(token, types.WorkDoneProgressEnd())
