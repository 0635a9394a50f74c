"""The commands for a document and its translation. They read open buffers, and other files from the disk."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from yakugo import InputError, align, files, format_alignment
from yakugo.alignment import formats
from yakugo.alignment.documents import OpenDocument, language_of
from yakugo.jobs import run_in_process
from yakugo.lsp.arguments import is_set, text_key
from yakugo.lsp.buffers import path_of
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.progress import Progress

SAMPLED_CHARACTERS = 20_000

Given = Path | OpenDocument


async def align_files(server: Server, *arguments: Any) -> dict[str, object]:
    uris = open_pair(server, text_key(arguments, "source"), text_key(arguments, "english"))
    output = output_path(server, text_key(arguments, "output"), uris, ".aligned.tsv")
    format = files.format_of(output, list(formats.WRITERS))
    work = partial(_aligned, given(server, uris[0]), given(server, uris[1]), is_set(arguments, "lines"), format)
    with work_done_progress(server, "Aligning") as progress:
        data, pairs, summary, warnings = await run_in_process(work, progress)
    for message in warnings:
        server.log(message)
    uri = await save_and_show(server, output, data)
    server.tell(f"{summary} The log has warnings." if warnings else summary, types.MessageType.Info)
    return {"output": uri, "pairs": pairs}


def open_pair(server: Server, source: str, english: str) -> tuple[str, str]:
    """One that is not named is the last changed of its language."""
    languages = {
        uri: language_of([text[:SAMPLED_CHARACTERS]])
        for uri, buffer in reversed(server.buffers.items())
        if (text := buffer.document.text).strip() and not buffer.is_table
    }

    def partner(uri: str) -> str:
        return next((other for other, its in languages.items() if (its == "en") != (languages.get(uri) == "en")), "")

    if not (source or english):
        english = partner("")
    source, english = source or partner(english), english or partner(source)
    if not (source and english):
        raise InputError("open a document and its English translation first.")
    return (english, source) if languages.get(source) == "en" else (source, english)


def given(server: Server, uri: str) -> Given:
    path = path_of(uri)
    if buffer := server.buffers.get(uri):
        return OpenDocument(buffer.document.text, buffer.document.markup, path.name if path else uri)
    if path is None:
        raise InputError("there is no such open document.")
    return path


def output_path(server: Server, named: str, inputs: tuple[str, ...], ending: str) -> Path:
    """By default, beside the first input that has a file, or else in the workspace."""
    if path := path_of(named):
        return path
    root = server.workspace.root_path
    if not (path := next(filter(None, map(path_of, inputs)), Path(root, "untitled") if root else None)):
        raise InputError("save a document first, so that the result has a folder to go to.")
    return path.with_name(path.stem + ending)


async def save_and_show(server: Server, path: Path, data: bytes) -> str:
    """No file is overwritten."""
    path = await asyncio.to_thread(files.create_file, path, data)
    window = server.client_capabilities.window
    if window and window.show_document and window.show_document.support:
        server.window_show_document(types.ShowDocumentParams(path.as_uri(), path.suffix == ".html", take_focus=True))
    return path.as_uri()


def _aligned(
    source: Given, english: Given, lines: bool, format: str, progress: Progress
) -> tuple[bytes, int, str, list[str]]:
    warnings: list[str] = []
    alignment = align(source, english, lines=lines, progress=progress, warn=warnings.append)
    return format_alignment(alignment, format).encode(), len(alignment.pairs), str(alignment), warnings
