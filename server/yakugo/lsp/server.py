"""The server's state, and what follows each change: diagnostics at once, and ranking when typing pauses."""

import asyncio
import heapq
import logging
import sys
import traceback
from collections.abc import Mapping
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from yakugo import Corpora, Engine, Flag, YakugoError, __version__, load_settings
from yakugo.document import Finding
from yakugo.engine import question
from yakugo.gap import Equivalent
from yakugo.lsp.asking_web import WebAnswers
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.first_run import FirstRun
from yakugo.lsp.protocol import Protocol
from yakugo.lsp.to_lsp import Converter
from yakugo.method import AUTO
from yakugo.ranking.background import BackgroundRanker
from yakugo.ranking.service import Question
from yakugo.settings import user_settings

PAUSE_S = 0.1  # Also lets an input method's unconfirmed text pass.
WEB_PAUSE_S = 1.5  # So that half-typed words are not sent.
ASKED_AHEAD = 2
RANKED_AHEAD = 500  # The spans nearest the cursor. Others are ranked when asked for.


class Server(LanguageServer):
    protocol: Protocol
    convert: Converter  # Set by `initialize`.

    def __init__(self, use_model: bool) -> None:
        super().__init__("yakugo", __version__, protocol_cls=Protocol)
        self.buffers: dict[str, Buffer] = {}  # The one last changed comes last.
        self.editor_settings: Mapping[str, Any] = {}
        self.engine = engine = Engine(use_model=use_model, download=False, warn=self._warn_from_thread)
        self.corpora = Corpora()
        self.ranker = BackgroundRanker(engine.ranking)
        self.web = WebAnswers(engine.web, self._republish, self.tell_once)
        self._first_run = FirstRun(self, self.tell_once, engine.use_model, self.rank_after_pause)
        self._ranking_ahead: asyncio.Task[None] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._told: set[str] = set()

    def refresh(self, buffer: Buffer) -> None:
        """Find the buffer's spans and push them."""
        buffer.settings = load_settings(buffer.folder, self.editor_settings, lambda error: self.tell_once(str(error)))
        for message in buffer.settings.ignored:
            self.tell_once(message)
        buffer.findings = buffer.document.findings(buffer.settings.keep)
        self.protocol.publish_diagnostics(buffer.uri, buffer.version, self.convert.diagnostics(buffer.findings))

    def refresh_all(self) -> None:
        for buffer in self.buffers.values():
            self.refresh(buffer)
        self.rank_after_pause()

    def forget(self, uri: str) -> None:
        if buffer := self.buffers.pop(uri, None):
            self.protocol.publish_diagnostics(uri, buffer.version, [])

    def rank_after_pause(self) -> None:
        """Stop ranking ahead, and start again around the cursor if no other change follows."""
        self.ranker.rank_ahead(None)
        if self._ranking_ahead:
            self._ranking_ahead.cancel()
        self._ranking_ahead = asyncio.create_task(self._rank_ahead())

    async def ranked(self, buffer: Buffer, finding: Finding) -> Flag | None:
        """Wait for a finding's suggestions. None if the buffer changes meanwhile."""
        version = buffer.version
        equivalents: tuple[Equivalent, ...] = ()
        if finding.code == "japanese":
            asked, local = await self.local_answer(question(finding, buffer.settings))
            # Not from the buffer's settings, which are as old as its last change: "off" must hold at once.
            equivalents = self.web.latest(asked, local, user_settings().web)
        if not self.is_at(buffer, version):
            return None
        return self.engine.flag(buffer.document, finding, equivalents, buffer.settings)

    def notice_choice(self, buffer: Buffer) -> None:
        """Remember the offer that the last change took, if it took one."""
        if buffer.offer and (taken := buffer.offer.taken_in(buffer.document)):
            buffer.offer = None
            self.engine.accept(taken)

    async def local_answer(self, asked: Question) -> tuple[Question, tuple[Equivalent, ...]]:
        """With the question that was answered, which is `auto`'s if the chosen method cannot run."""
        await self._lexicon_ready()
        try:
            return asked, await asyncio.wrap_future(self.ranker.ask(asked))
        except YakugoError as error:
            if asked.method == AUTO:
                raise
            self.tell_once(f'Using "auto" for now: {error}')
            return await self.local_answer(Question(asked.gap))

    def is_at(self, buffer: Buffer, version: int) -> bool:
        return self.buffers.get(buffer.uri) is buffer and buffer.version == version

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, message))

    def tell_once(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        if message not in self._told:
            self._told.add(message)
            self.tell(message, kind)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Log where it happened, but not its message, which may quote the draft."""
        cause = sys.exception() or error  # pygls passes a wrapper, but calls us while it handles the original.
        if isinstance(cause, YakugoError):
            self.tell_once(str(cause), types.MessageType.Error)
        else:
            frames = "".join(traceback.format_tb(cause.__traceback__))
            logging.getLogger("yakugo").error("%s\n%s", type(cause).__name__, frames)
            self.tell_once(f"An internal error occurred ({type(cause).__name__}). The server's log tells where.")

    async def _rank_ahead(self) -> None:
        await asyncio.sleep(PAUSE_S)
        if (buffer := next(reversed(self.buffers.values()), None)) is None:
            return
        findings = (finding for finding in buffer.findings if finding.code == "japanese")
        if nearest := heapq.nsmallest(RANKED_AHEAD, findings, key=lambda finding: abs(finding.start - buffer.cursor)):
            await self._lexicon_ready()
            self.ranker.rank_ahead(question(finding, buffer.settings) for finding in nearest)
            if buffer.settings.web.enabled:
                await asyncio.sleep(WEB_PAUSE_S)
                for finding in nearest[:ASKED_AHEAD]:
                    await self.ranked(buffer, finding)

    def _republish(self) -> None:
        """LSP cannot push quick fixes, but editors ask for them again when diagnostics come."""
        if buffer := next(reversed(self.buffers.values()), None):
            self.refresh(buffer)

    async def _lexicon_ready(self) -> None:
        self._loop = asyncio.get_running_loop()
        await self._first_run.lexicon_ready()

    def _warn_from_thread(self, message: str) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.tell_once, message)
