"""Run long work in a process of its own, where it cannot hold the GIL against the editor and can be killed."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from yakugo.errors import YakugoError
from yakugo.progress import Progress

T = TypeVar("T")


async def run_in_process(work: Callable[[Progress], T], progress: Progress) -> T:
    """`work` must be picklable. Its progress and its `YakugoError` come back here; cancelling kills it."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(work, sender), daemon=True)
    with sender:
        process.start()
    try:
        while True:
            kind, value = await asyncio.to_thread(receiver.recv)
            if kind == "progress":
                progress(*value)
            elif kind == "error":
                raise value
            else:
                return cast("T", value)
    except EOFError:
        raise YakugoError("the background process ended early. The server's log may say why.") from None
    finally:
        process.kill()
        process.join()


def _serve(work: Callable[[Progress], object], sender: "Connection[Any, Any]") -> None:
    os.dup2(2, 1)  # Standard output belongs to the editor's protocol.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        sender.send(("result", work(lambda step, share: sender.send(("progress", (step, share))))))
    except YakugoError as error:
        sender.send(("error", error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
