"""Where we bend pygls: it keeps no copy of the documents, and diagnostics skip its converter."""

from collections.abc import Generator
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.protocol import LanguageServerProtocol, default_converter, lsp_method


class Protocol(LanguageServerProtocol):
    """pygls would split the whole text into lines on each edit, and at more line ends than LSP has."""

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: object) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_OPEN], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: object) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: object) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CLOSE], (params,), None


def create_converter() -> Converter:
    """Every keystroke sends all of a document's diagnostics, so `to_lsp.diagnostics` writes their JSON itself."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_unstructure_hook(
        types.PublishDiagnosticsParams,
        lambda params: {"uri": params.uri, "version": params.version, "diagnostics": params.diagnostics},
    )
    return converter
