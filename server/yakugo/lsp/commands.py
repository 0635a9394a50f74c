"""The commands for a draft's words: keeping, replacing and comparing them."""

import asyncio
from typing import Any

from lsprotocol import types

from yakugo import InputError, Result, keep_word
from yakugo.lsp.arguments import buffer_key, is_set, range_key, text_key
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server

KEEP_WORD = "yakugo.keepWord"
REPLACE_ALL = "yakugo.replaceAll"
COMPARE = "yakugo.compareAlternatives"
INSERT_ARTICLES = "yakugo.insertArticles"
ASK_WEB = "yakugo.askWeb"
NAMED_IN_MESSAGE = 5
COMPARED_IN_MESSAGE = 3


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
