"""The server's state, and what follows each change: diagnostics at once, and ranking when typing pauses."""

import asyncio
import heapq
import time
from collections.abc import Coroutine, Mapping, Sequence
from typing import Any

from lsprotocol import types

from yakugo import Corpora, Edit, Engine, Flag, YakugoError, load_settings
from yakugo.document import Finding
from yakugo.engine import question
from yakugo.gap import Equivalent
from yakugo.lsp.asking_web import WebAnswers
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.first_run import FirstRun
from yakugo.lsp.messages import TalkingServer
from yakugo.lsp.offer import Offer
from yakugo.lsp.to_lsp import Converter
from yakugo.method import AUTO, Method
from yakugo.ranking.background import BackgroundRanker
from yakugo.ranking.service import Question
from yakugo.settings import user_settings

PAUSE_S = 0.1  # Also lets an input method's unconfirmed text pass.
WEB_PAUSE_S = 1.5  # So that half-typed words are not sent.
ASKED_AHEAD = 2
RANKED_AHEAD = 500  # The spans nearest the cursor. Others are ranked when asked for.


class Server(TalkingServer):
    convert: Converter  # Set by `initialize`.

    def __init__(self, use_model: bool) -> None:
        super().__init__()
        self.buffers: dict[str, Buffer] = {}  # The one last changed comes last.
        self.editor_settings: Mapping[str, Any] = {}
        self.engine = engine = Engine(use_model=use_model, download=False, warn=self._warn_from_thread)
        self.corpora = Corpora()
        self.ranker = BackgroundRanker(engine.ranking)
        self.web = WebAnswers(engine.web, self._republish, self.tell_once)
        self.first_run = FirstRun(self, lambda: engine.use_model, self.rank_again)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._last_change_s = 0.0
        self._failed_method: Method | None = None

    def refresh(self, buffer: Buffer) -> None:
        """Find the buffer's spans and push them."""
        errors: list[YakugoError] = []
        buffer.take(load_settings(buffer.folder, self.editor_settings, errors.append))
        self.speak(buffer.settings.language)
        for message in (*map(str, errors), *buffer.settings.ignored):
            self.tell_once(message)
        diagnostics = self.convert.diagnostics(buffer.findings, self.say) + self.convert.marks(buffer, self.say)
        self.protocol.publish_diagnostics(buffer.uri, buffer.version, diagnostics)

    def refresh_all(self) -> None:
        for buffer in self.buffers.values():
            self.refresh(buffer)
        self.rank_again()

    def rank_again(self) -> None:
        """After a change to anything but the text."""
        self.rank_ahead()
        self.refresh_hints()

    def refresh_hints(self) -> None:
        if self.convert.refreshes_hints:
            self.workspace_inlay_hint_refresh(None)

    def forget(self, uri: str) -> None:
        if buffer := self.buffers.pop(uri, None):
            self.protocol.publish_diagnostics(uri, buffer.version, [])

    def after_change(self, buffer: Buffer) -> None:
        """Ranking ahead waits for a pause, but for a word that was just typed."""
        self._last_change_s = time.monotonic()
        typed = buffer.span_just_typed() if self.engine.ranking.has_loaded_model else None
        self.rank_ahead(typed and question(typed, buffer.settings))

    def rank_ahead(self, meanwhile: Question | None = None) -> None:
        """Stop ranking ahead, and start again around the cursor once typing has paused."""
        self.ranker.rank_ahead(meanwhile)
        self.in_background("ranking ahead", self._rank_around_cursor())

    def in_background(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """It takes the place of the last work of that name."""
        if name in self._tasks:
            self._tasks[name].cancel()
        self._tasks[name] = asyncio.create_task(work)
        self._tasks[name].add_done_callback(self._report_failure)

    async def pause(self) -> None:
        """Wait until the last change is so old that the writer may have stopped."""
        await asyncio.sleep(self._last_change_s + PAUSE_S - time.monotonic())

    async def ranked(self, buffer: Buffer, finding: Finding) -> Flag | None:
        """Wait for a finding's suggestions. None if the buffer changes meanwhile."""
        version = buffer.version
        equivalents: tuple[Equivalent, ...] = ()
        if finding.code in ("japanese", "english"):
            asked, equivalents = await self.local_answer(question(finding, buffer.settings))
        if finding.code == "japanese":
            # Not from the buffer's settings, which are as old as its last change: "off" must hold at once.
            equivalents = self.web.latest(asked, equivalents, user_settings().web)
        if not self.is_at(buffer, version):
            return None
        return self.engine.flag(buffer.document, finding, equivalents, buffer.settings)

    async def offered(self, buffer: Buffer, finding: Finding) -> Flag | None:
        """As `ranked`, for a list that the writer may choose from."""
        if (flag := await self.ranked(buffer, finding)) and flag.suggestions:
            buffer.offer = Offer(buffer.document, flag.suggestions)
        return flag

    async def apply(self, buffer: Buffer, edits: Sequence[Edit], label: str) -> bool:
        """Editors cannot all be trusted to refuse a stale edit, so await nothing between making it and this."""
        buffer.offer, buffer.hinted = None, []  # The writer has not chosen these one by one.
        request = types.ApplyWorkspaceEditParams(self.convert.workspace_edit(buffer, edits), self.say(label))
        return (await self.workspace_apply_edit_async(request)).applied

    def notice_choice(self, buffer: Buffer) -> None:
        """Remember the offer that the last change took, if it took one."""
        if taken := buffer.taken_offer():
            self.engine.accept(taken)

    async def local_answer(self, asked: Question) -> tuple[Question, tuple[Equivalent, ...]]:
        """With the question that was answered, which is `auto`'s if the chosen method cannot run."""
        await self._lexicon_ready()
        try:
            answer = await asyncio.wrap_future(self.ranker.ask(asked))
        except YakugoError as error:
            if asked.method == AUTO:
                raise
            self.tell_once(f'Using "auto" for now: {error}')
            self._failed_method = asked.method
            return await self.local_answer(asked._replace(method=AUTO))
        self._failed_method = None if asked.method == self._failed_method else self._failed_method
        return asked, answer

    def known_answer(self, asked: Question) -> tuple[Question, tuple[Equivalent, ...] | None]:
        """As `local_answer`, but None where that would wait."""
        asked = asked._replace(method=AUTO) if asked.method == self._failed_method else asked
        return asked, self.engine.ranking.remembered(asked)

    def is_at(self, buffer: Buffer, version: int) -> bool:
        return self.buffers.get(buffer.uri) is buffer and buffer.version == version

    async def _rank_around_cursor(self) -> None:
        await self.pause()
        if (buffer := next(reversed(self.buffers.values()), None)) is None:
            return
        findings = (finding for finding in buffer.findings if finding.code == "japanese")
        if nearest := heapq.nsmallest(RANKED_AHEAD, findings, key=buffer.distance_to):
            await self._lexicon_ready()
            questions = (question(finding, buffer.settings) for finding in nearest)
            self.ranker.rank_ahead(next(questions), questions)
            if buffer.settings.web.enabled:
                await asyncio.sleep(WEB_PAUSE_S)
                for finding in nearest[:ASKED_AHEAD]:
                    await self.ranked(buffer, finding)

    def _report_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self.report(error)

    def _republish(self) -> None:
        """LSP cannot push quick fixes, but editors ask for them again when diagnostics come."""
        if buffer := next(reversed(self.buffers.values()), None):
            self.refresh(buffer)
            self.refresh_hints()

    async def _lexicon_ready(self) -> None:
        self._loop = asyncio.get_running_loop()
        await self.first_run.lexicon_ready()

    def _warn_from_thread(self, message: str) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.tell_once, message)
