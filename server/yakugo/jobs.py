"""Run long work in a process of its own, where it cannot hold the GIL against the editor and can be killed."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any, cast

from yakugo.errors import YakugoError
from yakugo.memory import collect_seldom
from yakugo.progress import Progress, logged_fault, silent

NICENESS = 19  # Below the ranking, which a writer may be waiting for.
PROCESSES = 2  # For one large job. Each more would cost about 1 GB.


async def run_in_process[T](work: Callable[[Progress], T], progress: Progress) -> T:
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
        raise YakugoError("the background process ended early. It may have run out of memory.") from None
    finally:
        process.kill()
        process.join()


def run_side_by_side[T](works: Sequence[Callable[[Progress], T]], progress: Progress) -> list[T]:
    """Each in a process of its own, unless there is only one. The first one's progress stands for all."""

    async def run_all() -> list[T]:
        return await asyncio.gather(
            *(run_in_process(work, silent if at else progress) for at, work in enumerate(works))
        )

    if len(works) == 1:
        return [works[0](progress)]
    return asyncio.run(run_all())


def _serve(work: Callable[[Progress], object], sender: Connection[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent has it too, and ends this process.
    multiprocessing.current_process().daemon = False  # So that it may share its work out.
    if sys.platform != "win32":
        os.nice(NICENESS)
    collect_seldom()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        sender.send(("result", work(lambda step, share: sender.send(("progress", (step, share))))))
    except YakugoError as error:
        sender.send(("error", error))
    except Exception as error:
        sender.send(("error", YakugoError(logged_fault(error))))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
