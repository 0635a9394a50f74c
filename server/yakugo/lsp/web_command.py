"""The command "Ask the web about this phrase", and the one offer to do so always."""

import asyncio
from typing import Any

from lsprotocol import types

from yakugo import InputError, YakugoError
from yakugo.document import Finding
from yakugo.engine import question
from yakugo.lsp.arguments import buffer_key, number_key, range_key
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.progress import work_done_progress
from yakugo.lsp.server import Server
from yakugo.settings import enable_web, user_settings

NAMED_IN_MESSAGE = 3
TURN_ON = "Always ask"
LEAVE_OFF = "Only when I choose"


async def ask_web(server: Server, *arguments: Any) -> list[dict[str, object]]:
    buffer, finding = _chosen_span(server, arguments)
    settings = user_settings().web
    with work_done_progress(server, "Asking the web"):
        answer = await server.web.ask(*await server.local_answer(question(finding, buffer.settings)), settings)
    if not (counted := [each for each in answer if each.corpus in settings.services]):
        server.tell("The web has nothing to add here.", types.MessageType.Info)
        return []
    named = ", ".join(f'"{each.query}" {each.hits:,}' for each in counted[:NAMED_IN_MESSAGE])
    server.tell(f"{counted[0].corpus}: {named}", types.MessageType.Info)
    _offer_to_turn_on(server, counted[0].corpus)
    return [{key: getattr(each, key) for key in ("text", "score", "hits", "query", "corpus")} for each in answer]


def _chosen_span(server: Server, arguments: tuple[Any, ...]) -> tuple[Buffer, Finding]:
    buffer = buffer_key(server, arguments)
    if number_key(arguments, "version") not in (None, buffer.version):
        raise InputError("the text changed meanwhile, so nothing was sent. Please try again.")
    finding = buffer.finding_at(*range_key(server, buffer, arguments))
    if finding is None or finding.code != "japanese":
        raise InputError("there is no Japanese to ask about here.")
    return buffer, finding


def _offer_to_turn_on(server: Server, service: str) -> None:
    """The "no" is written first, so that the offer is made once, however it ends."""

    yes, no = server.say(TURN_ON), server.say(LEAVE_OFF)

    def decide(enabled: bool) -> bool:
        try:
            enable_web(enabled)
        except YakugoError as error:
            server.tell_once(str(error))
            return False
        return True

    def on_reply(reply: asyncio.Future[types.MessageActionItem | None]) -> None:
        is_yes = not (reply.cancelled() or reply.exception()) and getattr(reply.result(), "title", "") == yes
        if is_yes and decide(True):
            server.refresh_all()

    if user_settings().web.enabled is None and decide(False):
        message = f"Send {service} a few words around a span whenever there is no local hit?"
        choices = [types.MessageActionItem(title) for title in (yes, no)]
        request = types.ShowMessageRequestParams(types.MessageType.Info, server.as_shown(message), choices)
        asyncio.wrap_future(server.window_show_message_request(request)).add_done_callback(on_reply)
