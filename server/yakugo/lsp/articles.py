"""Articles in the editor: the command that inserts them, and quiet hints in the paragraph being edited."""

import asyncio
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from yakugo import Flag, Result, installation
from yakugo.document import ReadBlock
from yakugo.engine import article_flags
from yakugo.lsp.arguments import buffer_key, is_set, range_key
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.marks import Mark
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.progress import Progress, silent

if TYPE_CHECKING:
    from yakugo.proofing import ArticleFinding

HINT_PAUSE_S = 0.8
LONGEST_HINTED_BLOCK = 5000
TRIES = 3
_SENTENCE_END = re.compile(r"[.?!:]")


async def insert_articles(server: Server, *arguments: Any) -> dict[str, int]:
    buffer = buffer_key(server, arguments)
    document = buffer.document
    start, end = range_key(server, buffer, arguments, default=(0, len(document)))
    start, end = (start, end) if start < end else (0, len(document))
    starts, blocks = document.block_starts(), document.english_blocks(start, end)
    with work_done_progress(server, "Inserting articles") as progress:
        await server.first_run.model_ready()
        server.ranker.rank_ahead(None)  # The writer is waiting for this, and not for those.
        found = await _proofread(server, blocks, progress, only_sure=False)
    server.rank_ahead()
    found = [each for each in found if start <= starts[each.block] + each.start < end]
    flags: list[Flag] = []
    for _ in range(TRIES):  # The editor refuses an edit that a keystroke has overtaken.
        if server.buffers.get(buffer.uri) is not buffer:
            return {"changes": 0, "left": len(found)}
        flags = list(article_flags(buffer.document, found))
        if is_set(arguments, "review"):
            buffer.marks = [Mark.of(buffer.document, flag, is_for_review=True) for flag in flags]
            server.refresh(buffer)
            break
        if not flags or await server.apply(buffer, Result("", tuple(flags)).edits, "Insert articles"):
            break
    else:
        flags = []
    _report(server, len(flags), len(found) - len(flags), is_set(arguments, "review"))
    return {"changes": len(flags), "left": len(found) - len(flags)}


async def hint_after_pause(server: Server, buffer: Buffer) -> None:
    await asyncio.sleep(HINT_PAUSE_S)
    is_asked_for = buffer.settings.article_hints == "always" and installation.has_model()
    if buffer.settings.article_hints == "off" or not server.engine.use_model:
        return
    if not (is_asked_for or server.engine.ranking.has_loaded_model):
        return
    version, blocks = buffer.version, buffer.document.english_blocks(buffer.cursor, buffer.cursor)
    found = await _proofread(
        server, [b for b in blocks if len(b.source) <= LONGEST_HINTED_BLOCK], silent, only_sure=True
    )
    if server.is_at(buffer, version):
        whole = [each for each in found if _SENTENCE_END.search(each.block.source, each.end)]
        reviewed = [mark for mark in buffer.marks if mark.is_for_review]
        hints = (Mark.of(buffer.document, flag, is_for_review=False) for flag in article_flags(buffer.document, whole))
        marks = reviewed + [hint for hint in hints if all(hint.start != mark.start for mark in reviewed)]
        if marks != buffer.marks:
            buffer.marks = marks
            server.refresh(buffer)


async def _proofread(
    server: Server, blocks: Sequence[ReadBlock], progress: Progress, only_sure: bool
) -> list[ArticleFinding]:
    loop = asyncio.get_running_loop()

    def on_step(share: float) -> None:
        loop.call_soon_threadsafe(progress, "Choosing articles", share)

    return await asyncio.wrap_future(server.ranker.in_spare_time(server.engine.proofread(blocks, only_sure), on_step))


def _report(server: Server, changes: int, left: int, is_review: bool) -> None:
    if left:
        server.tell(f"Articles changed: {changes}. Left, since you typed there: {left}.")
    elif is_review and changes:
        server.tell(f"Articles to review: {changes}. Each has a quick fix.", types.MessageType.Info)
    else:
        server.tell(f"Articles changed: {changes}.", types.MessageType.Info)
