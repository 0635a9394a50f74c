"""The commands that editors can run. Each takes one object, whose keys are optional where that makes sense."""

import asyncio
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from yakugo import Changes, Corpora, InputError, Result, keep_word
from yakugo.jobs import run_in_process
from yakugo.lsp.arguments import text_key, uri_key
from yakugo.lsp.buffers import path_of
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.progress import Progress

NAMED_IN_MESSAGE = 5


async def keep(server: Server, *arguments: Any) -> None:
    if not (word := text_key(arguments, "word")):
        raise InputError('yakugo.keepWord needs a word, as in {"word": "柔道"}.')
    await asyncio.to_thread(keep_word, word)
    server.refresh_all()


async def replace_all(server: Server, *arguments: Any) -> dict[str, int]:
    buffer = server.buffers.get(uri_key(server, arguments))
    if buffer is None:
        raise InputError("there is no such open document.")
    version, findings = buffer.version, buffer.findings
    flags = []
    with work_done_progress(server, "Replacing Japanese") as progress:
        for done, finding in enumerate(findings):
            progress("Ranking", done / len(findings))
            if (flag := await server.ranked(buffer, finding)) is None:
                break
            flags.append(flag)
    # Editors cannot all be trusted to refuse a stale edit, so nothing may come between this check and the request.
    if not server.is_at(buffer, version):
        server.tell("The text changed meanwhile, so nothing was replaced. Please try again.")
        return {"replaced": 0, "left": len(findings)}
    result = Result(buffer.document.text, tuple(flags))
    if edits := result.edits:
        buffer.offer = None  # The writer has not chosen these one by one.
        request = types.ApplyWorkspaceEditParams(server.convert.workspace_edit(buffer, edits), "Replace all Japanese")
        if not (await server.workspace_apply_edit_async(request)).applied:
            server.tell("The editor refused the edit, so nothing was replaced. Please try again.")
            return {"replaced": 0, "left": len(findings)}
    if left := result.left_alone:
        named = [f"{flag.text} ({flag.reason_to_leave})" for flag in left[:NAMED_IN_MESSAGE]]
        more = f", and {len(left) - len(named)} more" if len(left) > len(named) else ""
        server.tell(f"Left for you to decide: {', '.join(named)}{more}.", types.MessageType.Info)
    return {"replaced": len(flags) - len(left), "left": len(left)}


async def add_corpus(server: Server, *arguments: Any) -> dict[str, Any]:
    if (path := path_of(uri_key(server, arguments))) is None:
        raise InputError('yakugo.addCorpus needs a saved file or a folder, as in {"uri": "file:///papers"}.')
    name = text_key(arguments, "name") or (path.name if path.is_dir() else path.stem)
    with work_done_progress(server, f'Adding the corpus "{name}"') as progress:
        changes = await run_in_process(partial(_add_corpus, path, name), progress)
    for message in changes.skipped:
        server.window_log_message(types.LogMessageParams(types.MessageType.Warning, f"Skipped {message}"))
    if changes.skipped:
        # Short, since a message that wraps makes Neovim stop the writer with a prompt.
        first = Path(changes.skipped[0].partition(": ")[0]).name
        server.tell(f"{name}: {changes} ({first}{', …' * (len(changes.skipped) > 1)}). The log says why.")
    else:
        server.tell(f"{name}: {changes}.", types.MessageType.Info)
    server.rank_after_pause()
    return {"name": name, **asdict(changes)}


async def search_corpus(server: Server, *arguments: Any) -> dict[str, object]:
    hits = await asyncio.to_thread(
        server.corpora.query, text_key(arguments, "query"), text_key(arguments, "corpus") or None
    )
    return hits.as_json()


def _add_corpus(path: Path, name: str, progress: Progress) -> Changes:
    return Corpora(progress=progress, warn=lambda skipped: None).add(path, name)
