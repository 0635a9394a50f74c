"""Turn the API's results into protocol messages."""

import json
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from yakugo import Edit, Flag, Suggestion
from yakugo.document import Finding
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.positions import Positions
from yakugo.spans.finder import Span

SOURCE = "yakugo"
KEEP_WORD = "yakugo.keepWord"
REPLACE_ALL = "yakugo.replaceAll"
ADD_CORPUS = "yakugo.addCorpus"
SEARCH_CORPUS = "yakugo.searchCorpus"
ASK_WEB = "yakugo.askWeb"
ASK_WEB_KIND = "refactor.askWeb"  # Its own, so that no key that is bound to another kind sends anything.
MAX_SENSE_CHARACTERS = 40
_SEVERITIES = {
    "japanese": types.DiagnosticSeverity.Warning.value,
    "note": types.DiagnosticSeverity.Information.value,
    "fullwidth": types.DiagnosticSeverity.Warning.value,
}


class Converter:
    """Knows how one client counts columns and takes edits."""

    def __init__(self, params: types.InitializeParams, encoding: str) -> None:
        self.positions = Positions(encoding)
        self._diagnostics: WeakKeyDictionary[Span, tuple[int, str]] = WeakKeyDictionary()
        workspace = params.capabilities.workspace
        edits = workspace and workspace.workspace_edit
        # Neovim does not announce `documentChanges`, but resource operations are a kind of them.
        self._takes_versions = bool(edits and (edits.document_changes or edits.resource_operations))
        # Neovim skips its check for version 0, which a file has until its first edit, and then jumps past 1.
        self._least_version = 1 if params.client_info and params.client_info.name == "Neovim" else None

    def diagnostics(self, findings: Iterable[Finding]) -> list[str]:
        """As JSON. A span keeps its own until it changes or moves to another line."""
        diagnostics = []
        for finding in findings:
            line, diagnostic = self._diagnostics.get(finding.span) or (None, "")
            if line != finding.block_line:
                diagnostic = json.dumps(self._diagnostic(finding))
                self._diagnostics[finding.span] = finding.block_line, diagnostic
            diagnostics.append(diagnostic)
        return diagnostics

    def _diagnostic(self, finding: Finding) -> dict[str, Any]:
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
            "message": finding.message,
        }

    def quick_fixes(self, buffer: Buffer, finding: Finding, flag: Flag) -> list[types.CodeAction]:
        diagnostic = types.Diagnostic(
            range=self.positions.range(buffer.document, finding.start, finding.end),
            message=finding.message,
            severity=types.DiagnosticSeverity(_SEVERITIES[finding.code]),
            code=finding.code,
            source=SOURCE,
        )
        return [
            types.CodeAction(
                title=_title(suggestion),
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic],
                is_preferred=True if suggestion is flag.suggestions[0] else None,
                edit=self.workspace_edit(buffer, suggestion.edits),
            )
            for suggestion in flag.suggestions
        ]

    def workspace_edit(self, buffer: Buffer, edits: Sequence[Edit]) -> types.WorkspaceEdit:
        """It names the buffer's version, so that the editor refuses it once the text has changed."""
        changes = [
            types.TextEdit(self.positions.range(buffer.document, start, end), text) for start, end, text in edits
        ]
        if not self._takes_versions:
            return types.WorkspaceEdit(changes={buffer.uri: changes})
        version = buffer.version if self._least_version is None else max(buffer.version, self._least_version)
        target = types.OptionalVersionedTextDocumentIdentifier(uri=buffer.uri, version=version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(text_document=target, edits=changes)])


def keep_action(finding: Finding) -> types.CodeAction:
    return _command(
        f"Always keep {finding.text} in Japanese", types.CodeActionKind.Refactor, KEEP_WORD, word=finding.text
    )


def ask_web_action(buffer: Buffer, start: types.Position) -> types.CodeAction:
    place = {"uri": buffer.uri, "version": buffer.version, "line": start.line, "character": start.character}
    return _command("Ask the web about this phrase", ASK_WEB_KIND, ASK_WEB, **place)


def replace_all_action(buffer: Buffer) -> types.CodeAction:
    """A command, not an edit: editors ask for actions whenever the cursor rests, long before all is ranked."""
    title = "Replace all Japanese with its best English"
    return _command(title, types.CodeActionKind.RefactorRewrite, REPLACE_ALL, uri=buffer.uri)


def _command(title: str, kind: str, command: str, **argument: object) -> types.CodeAction:
    return types.CodeAction(
        title=title, kind=kind, command=types.Command(title=title, command=command, arguments=[argument])
    )


def _title(suggestion: Suggestion) -> str:
    remark = suggestion.doubt or suggestion.sense or ("" if suggestion.hits else suggestion.source)
    return " · ".join(filter(None, (suggestion.label, suggestion.evidence, _shortened(remark))))


def _shortened(sense: str) -> str:
    return sense if len(sense) <= MAX_SENSE_CHARACTERS else f"{sense[: MAX_SENSE_CHARACTERS - 1]}…"
