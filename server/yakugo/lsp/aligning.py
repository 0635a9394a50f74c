"""The command that aligns a document with its translation."""

from functools import partial
from typing import Any

from lsprotocol import types

from yakugo import align, format_alignment, saving
from yakugo.alignment import formats
from yakugo.jobs import run_in_process
from yakugo.lsp.arguments import is_set, text_key
from yakugo.lsp.job_files import Given, given, open_pair, output_path, save_and_show
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.progress import Progress


async def align_files(server: Server, *arguments: Any) -> dict[str, object]:
    uris = open_pair(server, text_key(arguments, "source"), text_key(arguments, "english"))
    output = output_path(server, text_key(arguments, "output"), uris, ".aligned.tsv")
    format = saving.format_of(output, list(formats.WRITERS))
    work = partial(_aligned, given(server, uris[0]), given(server, uris[1]), is_set(arguments, "lines"), format)
    with work_done_progress(server, "Aligning") as progress:
        data, pairs, summary, warnings = await run_in_process(work, progress)
    for message in warnings:
        server.log(message)
    uri = await save_and_show(server, output, data)
    server.tell(f"{summary} The log has warnings." if warnings else summary, types.MessageType.Info)
    return {"output": uri, "pairs": pairs}


def _aligned(
    source: Given, english: Given, lines: bool, format: str, progress: Progress
) -> tuple[bytes, int, str, list[str]]:
    warnings: list[str] = []
    alignment = align(source, english, lines=lines, progress=progress, warn=warnings.append)
    return format_alignment(alignment, format).encode(), len(alignment.pairs), str(alignment), warnings
