"""The commands that editors can run. Each takes one object, whose keys are optional where that makes sense."""

import asyncio
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from yakugo import Changes, Corpora, InputError, Result, keep_word
from yakugo.jobs import run_in_process
from yakugo.lsp.arguments import buffer_key, is_set, number_key, range_key, text_key, uri_key
from yakugo.lsp.buffers import path_of
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.progress import Progress

KEEP_WORD = "yakugo.keepWord"
REPLACE_ALL = "yakugo.replaceAll"
COMPARE = "yakugo.compareAlternatives"
INSERT_ARTICLES = "yakugo.insertArticles"
ASK_WEB = "yakugo.askWeb"
NAMED_IN_MESSAGE = 5
COMPARED_IN_MESSAGE = 3
EXAMPLES = 5


async def keep(server: Server, *arguments: Any) -> None:
    if not (word := text_key(arguments, "word")):
        raise InputError('yakugo.keepWord needs a word, as in {"word": "柔道"}.')
    await asyncio.to_thread(keep_word, word)
    server.refresh_all()


async def replace_all(server: Server, *arguments: Any) -> dict[str, int]:
    buffer = buffer_key(server, arguments)
    version, findings = buffer.version, buffer.findings
    flags = []
    with work_done_progress(server, "Replacing Japanese") as progress:
        for done, finding in enumerate(findings):
            progress("Ranking", done / len(findings))
            if (flag := await server.ranked(buffer, finding)) is None:
                break
            flags.append(flag)
    if not server.is_at(buffer, version):
        server.tell("The text changed meanwhile, so nothing was replaced. Please try again.")
        return {"replaced": 0, "left": len(findings)}
    result = Result(buffer.document.text, tuple(flags))
    if result.edits and not await server.apply(buffer, result.edits, "Replace all Japanese"):
        server.tell("The editor refused the edit, so nothing was replaced. Please try again.")
        return {"replaced": 0, "left": len(findings)}
    if left := result.left_alone:
        named = [f"{flag.text} ({server.say(flag.reason_to_leave)})" for flag in left[:NAMED_IN_MESSAGE]]
        more = server.say(f", and {len(left) - len(named)} more") if len(left) > len(named) else ""
        server.tell(f"Left for you to decide: {', '.join(named)}{more}.", types.MessageType.Info)
    return {"replaced": len(flags) - len(left), "left": len(left)}


async def compare(server: Server, *arguments: Any) -> list[dict[str, object]]:
    buffer = buffer_key(server, arguments)
    if (finding := buffer.document.word_at(*range_key(server, buffer, arguments))) is None:
        raise InputError("select one English word to compare.")
    with work_done_progress(server, "Comparing alternatives"):
        flag = await server.ranked(buffer, finding)
    if flag is None:
        return []
    buffer.compared = finding
    if not is_set(arguments, "quiet"):
        named = ", ".join(f"{each.text} {each.score:.0%}" for each in flag.suggestions[:COMPARED_IN_MESSAGE])
        server.tell(f"{named}. Quick fixes and hover have more.", types.MessageType.Info)
    keys = ("text", "score", "hits", "query", "corpus", "replaces")
    return [{key: getattr(s, key) for key in keys} | {"nuance": server.engine.nuance(s)} for s in flag.suggestions]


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
