"""Set the dictionary and the model up in the background, the first time that Japanese turns up."""

import asyncio
from collections.abc import Callable

from lsprotocol import types

from yakugo import YakugoError, installation
from yakugo.jobs import run_in_process
from yakugo.lsp.messages import TalkingServer
from yakugo.lsp.progress import work_done_progress
from yakugo.model.source import MODERNBERT
from yakugo.ranking.service import WITHOUT_MODEL


class FirstRun:
    def __init__(self, server: TalkingServer, wants_model: Callable[[], bool], on_model: Callable[[], None]) -> None:
        self._server = server
        self._tell = server.tell_once
        self._wants_model = wants_model
        self._on_model = on_model
        self._lexicon: asyncio.Task[None] | None = None
        self._model: asyncio.Task[None] | None = None

    async def lexicon_ready(self) -> None:
        """Start the set-up if it has not begun, and wait for the dictionary, but not for the model."""
        if self._lexicon is None:
            self._lexicon = asyncio.create_task(self._set_up_lexicon())
        if self._model is None and self._wants_model():
            self._model = asyncio.create_task(self._set_up_model())
        if not self._lexicon.done():
            await asyncio.wait([self._lexicon])

    async def model_ready(self) -> None:
        """Wait for the model, or for its set-up to fail. One that failed or was cancelled is tried again."""
        if self._wants_model():
            if self._model is None or self._model.done():
                self._model = asyncio.create_task(self._set_up_model())
            await asyncio.wait([self._model])

    async def _set_up_lexicon(self) -> None:
        if installation.has_lexicon():
            return
        try:
            with work_done_progress(self._server, "Setting up the dictionary") as progress:
                await run_in_process(installation.set_up_lexicon, progress)
        except YakugoError as error:
            self._tell(str(error), types.MessageType.Error)

    async def _set_up_model(self) -> None:
        if installation.has_model():
            return
        # Short, since a message that wraps makes Neovim stop the writer with a prompt.
        self._tell(f"Dictionary order until the model ({MODERNBERT.megabytes} MB) is fetched.", types.MessageType.Info)
        try:
            with work_done_progress(self._server, "Setting up the model") as progress:
                await run_in_process(installation.set_up_model, progress)
        except YakugoError as error:
            self._tell(f"{WITHOUT_MODEL}: {error}", types.MessageType.Warning)
        else:
            self._tell("The model is ready: suggestions now use context.", types.MessageType.Info)
            self._on_model()
