"""What the server says to the writer, in the writer's language."""

import os
import sys
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from yakugo import YakugoError, __version__
from yakugo.lsp.protocol import Protocol
from yakugo.progress import logged_fault
from yakugo.translation import Translate, translator


class TalkingServer(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("yakugo", __version__, protocol_cls=Protocol)
        # An editor that names no locale has at least handed on its own.
        self.locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
        self.say: Translate = str
        self._told: set[str] = set()

    def speak(self, language: str) -> None:
        """By the setting `language`."""
        self.say = translator(self.locale if language == "auto" else language)

    def as_shown(self, message: str) -> str:
        """VS Code would make a link of [words](command:…), and a message can quote a project's files."""
        return self.say(message).replace("](", "] (")

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, self.as_shown(message)))

    def log(self, message: str) -> None:
        self.window_log_message(types.LogMessageParams(types.MessageType.Warning, self.say(message)))

    def tell_once(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        if message not in self._told:
            self._told.add(message)
            self.tell(message, kind)

    def report_server_error(self, error: Exception, source: Any) -> None:
        self.report(sys.exception() or error)  # pygls passes a wrapper, but calls us while it handles the original.

    def report(self, cause: BaseException) -> None:
        if isinstance(cause, YakugoError):
            self.tell_once(str(cause), types.MessageType.Error)
        elif not isinstance(cause, JsonRpcException):  # The editor has that one as its answer.
            self.tell_once(logged_fault(cause))
