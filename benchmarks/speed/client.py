"""A bare LSP client for timing. It adds nothing to a message but JSON."""

import json
import subprocess
import sys
from typing import Any

import psutil

Message = dict[str, Any]
URI = "untitled:draft"
WORKSPACE = {"workspaceEdit": {"documentChanges": True}, "inlayHint": {"refreshSupport": True}}
SCREEN_LINES = 30
IDLE_PERCENT = 5


class Client:
    def __init__(self) -> None:
        command = [sys.executable, "-m", "yakugo", "serve"]
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.process = psutil.Process(self._server.pid)
        self._count = 0
        self.request("initialize", {"capabilities": {"workspace": WORKSPACE}})
        self._send({"method": "initialized", "params": {}})

    def open(self, text: str, language: str) -> None:
        """Returns once the diagnostics have come."""
        document = {"uri": URI, "languageId": language, "version": 1, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self._wait_for_diagnostics()

    def type(self, line: int, character: int, text: str, replaced: int = 0) -> None:
        """In place of so many characters. Returns once the diagnostics have come."""
        self._count += 1
        change = {"range": _at(line, character) | {"end": _at(line, character + replaced)["end"]}, "text": text}
        params = {"textDocument": {"uri": URI, "version": self._count}, "contentChanges": [change]}
        self._send({"method": "textDocument/didChange", "params": params})
        self._wait_for_diagnostics()

    def quick_fixes(self, line: int, character: int) -> Any:
        params = {"textDocument": {"uri": URI}, "range": _at(line, character), "context": {"diagnostics": []}}
        return self.request("textDocument/codeAction", params)

    def hints(self, line: int) -> Any:
        """For a screen of lines around one."""
        ends = {"start": _at(max(line - SCREEN_LINES, 0), 0)["start"], "end": _at(line + SCREEN_LINES, 0)["end"]}
        return self.request("textDocument/inlayHint", {"textDocument": {"uri": URI}, "range": ends})

    def ask(self, method: str, line: int, character: int) -> Any:
        return self.request(method, {"textDocument": {"uri": URI}, "position": _at(line, character)["start"]})

    def execute(self, command: str, **argument: object) -> Any:
        return self.request("workspace/executeCommand", {"command": command, "arguments": [argument]})

    def start(self, command: str, **argument: object) -> None:
        """Its answer is never read."""
        self._send(
            {
                "id": "started",
                "method": "workspace/executeCommand",
                "params": {"command": command, "arguments": [argument]},
            }
        )

    def request(self, method: str, params: Message | None) -> Any:
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        while (message := json.loads(self._receive())).get("id") != self._count:
            if message.get("method") == "workspace/applyEdit":
                self._send({"id": message["id"], "result": {"applied": True}})
        return message["result"]

    def memory(self) -> str:
        used = self.process.memory_info()
        return f"{used.rss / 1e6:.0f} MB, of which {getattr(used, 'shared', 0) / 1e6:.0f} MB are pages of files"

    def wait_until_idle(self) -> None:
        while self.process.cpu_percent(interval=0.5) > IDLE_PERCENT:
            pass

    def close(self) -> None:
        self.request("shutdown", None)
        self._send({"method": "exit"})
        self._server.communicate()

    def _wait_for_diagnostics(self) -> None:
        """Parsing them is the editor's work, so it is not timed."""
        while b"textDocument/publishDiagnostics" not in self._receive():
            pass

    def _send(self, message: Message) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self) -> bytes:
        assert self._server.stdout
        headers = dict(line.split(b": ") for line in iter(self._server.stdout.readline, b"\r\n"))
        return self._server.stdout.read(int(headers[b"Content-Length"]))


def _at(line: int, character: int) -> Message:
    position = {"line": line, "character": character}
    return {"start": position, "end": position}
