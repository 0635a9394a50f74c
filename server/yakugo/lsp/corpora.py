"""The commands that add to a corpus and search it."""

import asyncio
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from yakugo import Changes, Corpora, InputError
from yakugo.jobs import run_in_process
from yakugo.lsp.arguments import number_key, text_key, uri_key
from yakugo.lsp.buffers import path_of
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.progress import Progress

EXAMPLES = 5


async def add_corpus(server: Server, *arguments: Any) -> dict[str, Any]:
    if (path := path_of(uri_key(server, arguments))) is None:
        raise InputError('yakugo.addCorpus needs a saved file or a folder, as in {"uri": "file:///papers"}.')
    name = text_key(arguments, "name") or (path.name if path.is_dir() else path.stem)
    with work_done_progress(server, f'Adding the corpus "{name}"') as progress:
        changes = await run_in_process(partial(_add_corpus, path, name), progress)
    for message in changes.skipped:
        server.log(f"Skipped {message}")
    done = ", ".join(map(server.say, changes.parts()))
    if changes.skipped:
        # Short, since a message that wraps makes Neovim stop the writer with a prompt.
        first = Path(changes.skipped[0].partition(": ")[0]).name
        server.tell(f"{name}: {done} ({first}{', …' * (len(changes.skipped) > 1)}). The log says why.")
    else:
        server.tell(f"{name}: {done}.", types.MessageType.Info)
    server.rank_again()
    return {"name": name, **asdict(changes)}


async def search_corpus(server: Server, *arguments: Any) -> dict[str, object]:
    query, corpus = text_key(arguments, "query"), text_key(arguments, "corpus") or None
    hits = await asyncio.to_thread(server.corpora.query, query, corpus, number_key(arguments, "examples") or EXAMPLES)
    return hits.as_json()


def _add_corpus(path: Path, name: str, progress: Progress) -> Changes:
    return Corpora(progress=progress, warn=lambda skipped: None).add(path, name)
