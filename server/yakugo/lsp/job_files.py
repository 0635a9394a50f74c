"""What a background command reads, from open buffers or the disk, and where its result goes."""

import asyncio
from pathlib import Path

from lsprotocol import types

from yakugo import InputError, saving
from yakugo.alignment.documents import OpenDocument, language_of
from yakugo.lsp.buffers import path_of
from yakugo.lsp.server import Server

SAMPLED_CHARACTERS = 20_000

Given = Path | OpenDocument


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
    path = await asyncio.to_thread(saving.create_file, path, data)
    window = server.client_capabilities.window
    if window and window.show_document and window.show_document.support:
        server.window_show_document(types.ShowDocumentParams(path.as_uri(), path.suffix == ".html", take_focus=True))
    return path.as_uri()
