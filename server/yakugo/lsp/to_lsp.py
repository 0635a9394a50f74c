"""Turn the API's results into protocol messages."""

import heapq
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from yakugo import Edit
from yakugo.document import Finding
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.marks import Mark
from yakugo.lsp.positions import Positions
from yakugo.spans.finder import Span
from yakugo.translation import Translate

SOURCE = "yakugo"
MOST_MARKS = 100
_SEVERITIES = {
    "japanese": types.DiagnosticSeverity.Warning.value,
    "note": types.DiagnosticSeverity.Information.value,
    "fullwidth": types.DiagnosticSeverity.Warning.value,
}


class Converter:
    """Knows how one client counts columns and takes edits."""

    def __init__(self, params: types.InitializeParams, encoding: str, unstructure: Callable[[Any], Any]) -> None:
        self._unstructure = unstructure
        self.positions = Positions(encoding)
        self._diagnostics: WeakKeyDictionary[Span, tuple[int, Translate, str]] = WeakKeyDictionary()
        workspace = params.capabilities.workspace
        edits = workspace and workspace.workspace_edit
        self.refreshes_hints = bool(workspace and workspace.inlay_hint and workspace.inlay_hint.refresh_support)
        hover = params.capabilities.text_document and params.capabilities.text_document.hover
        self.shows_markdown = bool(hover and types.MarkupKind.Markdown in (hover.content_format or ()))
        # Neovim does not announce `documentChanges`, but resource operations are a kind of them.
        self._takes_versions = bool(edits and (edits.document_changes or edits.resource_operations))
        # Neovim skips its check for version 0, which a file has until its first edit, and then jumps past 1.
        self._least_version = 1 if params.client_info and params.client_info.name == "Neovim" else None

    def diagnostics(self, findings: Iterable[Finding], say: Translate) -> list[str]:
        """As JSON. A span keeps its own until it changes or moves to another line."""
        diagnostics = []
        for finding in findings:
            line, said, diagnostic = self._diagnostics.get(finding.span) or (None, None, "")
            if line != finding.block_line or said is not say:
                diagnostic = json.dumps(self._diagnostic(finding, say))
                self._diagnostics[finding.span] = finding.block_line, say, diagnostic
            diagnostics.append(diagnostic)
        return diagnostics

    def _diagnostic(self, finding: Finding, say: Translate) -> dict[str, Any]:
        start_line, start, end_line, end = self.positions.place_in_block(finding)
        range_ = {
            "start": {"line": finding.block_line + start_line, "character": start},
            "end": {"line": finding.block_line + end_line, "character": end},
        }
        code = finding.code
        return {
            "range": range_,
            "severity": _SEVERITIES[code],
            "code": code,
            "source": SOURCE,
            "message": say(finding.message),
        }

    def diagnostic(self, buffer: Buffer, finding: Finding, say: Translate) -> types.Diagnostic:
        severity = types.DiagnosticSeverity(_SEVERITIES[finding.code])
        return types.Diagnostic(
            self.range(buffer, finding), say(finding.message), severity, finding.code, source=SOURCE
        )

    def marks(self, buffer: Buffer, say: Translate) -> list[str]:
        """As JSON. They are written anew at each keystroke, so a long review shows only those near the cursor."""
        nearest = heapq.nsmallest(MOST_MARKS, buffer.marks, key=lambda mark: abs(mark.start - buffer.cursor))
        return [
            json.dumps(self._unstructure(self.mark(buffer, mark, say)))
            for mark in sorted(nearest, key=lambda mark: mark.start)
        ]

    def mark(self, buffer: Buffer, mark: Mark, say: Translate) -> types.Diagnostic:
        severity = types.DiagnosticSeverity.Information if mark.is_for_review else types.DiagnosticSeverity.Hint
        range_ = self.positions.range(buffer.document, mark.start, mark.end)
        return types.Diagnostic(range_, say(mark.flag.message), severity, mark.flag.code, source=SOURCE)

    def range(self, buffer: Buffer, finding: Finding) -> types.Range:
        return self.positions.range(buffer.document, finding.start, finding.end)

    def text_edits(self, buffer: Buffer, edits: Sequence[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.positions.range(buffer.document, start, end), text) for start, end, text in edits]

    def workspace_edit(self, buffer: Buffer, edits: Sequence[Edit]) -> types.WorkspaceEdit:
        """It names the buffer's version, so that the editor refuses it once the text has changed."""
        changes = self.text_edits(buffer, edits)
        if not self._takes_versions:
            return types.WorkspaceEdit(changes={buffer.uri: changes})
        version = buffer.version if self._least_version is None else max(buffer.version, self._least_version)
        target = types.OptionalVersionedTextDocumentIdentifier(uri=buffer.uri, version=version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(text_document=target, edits=changes)])
