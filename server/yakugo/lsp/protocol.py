"""Where we bend pygls: it keeps no copy of the documents, commands can be cancelled, and diagnostics go direct."""

import json
from collections.abc import Generator, Iterable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol, lsp_method


class Protocol(LanguageServerProtocol):
    """pygls would split the whole text into lines on each edit, and at more line ends than LSP has."""

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: object) -> Generator[Any, Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_OPEN], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: object) -> Generator[Any, Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: object) -> Generator[Any, Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CLOSE], (params,), None

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """pygls would run the command as a second task, which a cancel neither reaches nor hears back from."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"there is no command {params.command!r}")
        return await self.fm.commands[params.command](*params.arguments or ())

    def _send_response(self, msg_id: Any, result: Any = None, error: types.ResponseError | None = None) -> None:
        """Editors log an error's text, and that of an unforeseen one may quote the draft."""
        if error and error.code == types.ErrorCodes.InternalError:
            error = types.ResponseError(error.code, error.message.partition(":")[0])
        super()._send_response(msg_id, result, error)

    def unstructure(self, message: object) -> Any:
        return self._converter.unstructure(message)

    def publish_diagnostics(self, uri: str, version: int, diagnostics: Iterable[str]) -> None:
        """Every keystroke sends all of a document's diagnostics, so they come as JSON that is already written."""
        params = f'{{"uri":{json.dumps(uri)},"version":{version},"diagnostics":[{",".join(diagnostics)}]}}'
        body = f'{{"jsonrpc":"2.0","method":"{types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS}","params":{params}}}'.encode()
        if self.writer:
            self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
