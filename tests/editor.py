"""A small editor around pytest-lsp's client: it keeps one text, counts columns and applies edits."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@asynccontextmanager
async def editor(encoding="utf-16", versioned_edits=True, refreshes=False, **initialize):
    client = pytest_lsp.make_test_lsp_client()
    await client.start_io("yakugo", "serve", "--stdio")
    capabilities = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        window=types.WindowClientCapabilities(
            work_done_progress=True, show_document=types.ShowDocumentClientCapabilities(True)
        ),
        text_document=types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=["markdown"])
        ),
        workspace=types.WorkspaceClientCapabilities(
            inlay_hint=types.InlayHintWorkspaceClientCapabilities(refresh_support=refreshes),
            apply_edit=True,
            workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=versioned_edits),
        ),
    )
    try:
        result = await client.initialize_session(types.InitializeParams(capabilities, **{"locale": "en"} | initialize))
        assert result.capabilities.position_encoding == encoding
        yield Editor(client, encoding)
    finally:
        if not client.stopped:
            await client.shutdown_session()
        await client.stop()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


class Editor:
    def __init__(self, client, encoding):
        self.client = client
        self.codec, self.unit = CODECS[encoding]
        self.uri, self.text, self.version = "", "", 0
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda p: types.ApplyWorkspaceEditResult(self.apply(p.edit)))
        self.refreshes = []
        client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda params: self.refreshes.append(self.version))
        self.on_question = lambda params: None
        client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)(lambda params: self.on_question(params))

    @property
    def messages(self):
        return " ".join(message.message for message in self.client.messages)

    async def open(self, text, uri="untitled:draft", language="plaintext"):
        self.uri, self.text, self.version = uri, text, 1
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
        )
        return await self.diagnostics()

    async def diagnostics(self):
        published = await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        assert (published.uri, published.version) == (self.uri, self.version)
        return list(published.diagnostics)

    def type(self, start, end, text):
        self.change([types.TextEdit(types.Range(self.position(start), self.position(end)), text)])

    def change(self, edits):
        self.version += 1
        for edit in edits:
            start, end = self.offset(edit.range.start), self.offset(edit.range.end)
            self.text = self.text[:start] + edit.new_text + self.text[end:]
        changes = [types.TextDocumentContentChangePartial(range=edit.range, text=edit.new_text) for edit in edits]
        document = types.VersionedTextDocumentIdentifier(uri=self.uri, version=self.version)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def apply(self, edit):
        (change,) = edit.document_changes
        if is_current := change.text_document.version == self.version:
            self.change(change.edits[::-1])
        return is_current

    def actions(self, range_, only=("quickfix",), **context):
        if isinstance(range_, int):
            range_ = types.Range(self.position(range_), self.position(range_))
        context = types.CodeActionContext([], only and list(only), **context)
        params = types.CodeActionParams(types.TextDocumentIdentifier(self.uri), range_, context)
        return self.request(types.TEXT_DOCUMENT_CODE_ACTION, params)

    def hints(self):
        whole = types.Range(self.position(0), self.position(len(self.text)))
        params = types.InlayHintParams(types.TextDocumentIdentifier(self.uri), whole)
        return self.request(types.TEXT_DOCUMENT_INLAY_HINT, params)

    def ask(self, method, offset, **more):
        """A request about a position."""
        params = types.METHOD_TO_TYPES[method][2]
        document = types.TextDocumentIdentifier(self.uri)
        return self.request(method, params(text_document=document, position=self.position(offset), **more))

    def configure(self, **settings):
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"yakugo": settings}))

    def execute(self, command, **argument):
        params = types.ExecuteCommandParams(command=command, arguments=[argument])
        return self.request(types.WORKSPACE_EXECUTE_COMMAND, params)

    def request(self, method, params):
        """Sent at once, so that a test can type before it awaits the answer."""
        return asyncio.wrap_future(self.client.protocol.send_request(method, params))

    def covered(self, diagnostics):
        return [self.text[self.offset(each.range.start) : self.offset(each.range.end)] for each in diagnostics]

    def position(self, offset):
        lines = re.split(r"\r\n|\r|\n", self.text[:offset])
        return types.Position(len(lines) - 1, len(lines[-1].encode(self.codec)) // self.unit)

    def offset(self, position):
        start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", self.text))][position.line]
        return start + len(self.text[start:].encode(self.codec)[: position.character * self.unit].decode(self.codec))
