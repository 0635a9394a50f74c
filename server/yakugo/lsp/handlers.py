"""The protocol's messages. A handler converts, calls and converts back."""

from lsprotocol import types

from yakugo import InputError
from yakugo.lsp import commands, to_lsp, web_command
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.offer import Offer
from yakugo.lsp.server import Server

SECTION = "yakugo"
Kind = types.CodeActionKind


def create_server(use_model: bool) -> Server:
    server = Server(use_model)
    server.feature(types.INITIALIZE)(initialize)
    server.feature(types.INITIALIZED)(initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(did_change_configuration)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    kinds = types.CodeActionOptions(
        code_action_kinds=[Kind.QuickFix, Kind.Refactor, Kind.RefactorRewrite, to_lsp.ASK_WEB_KIND]
    )
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(code_action)
    server.command(to_lsp.KEEP_WORD)(commands.keep)
    server.command(to_lsp.REPLACE_ALL)(commands.replace_all)
    server.command(to_lsp.ADD_CORPUS)(commands.add_corpus)
    server.command(to_lsp.SEARCH_CORPUS)(commands.search_corpus)
    server.command(to_lsp.ASK_WEB)(web_command.ask_web)
    return server


def initialize(server: Server, params: types.InitializeParams) -> None:
    encoding = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16")
    server.convert = to_lsp.Converter(params, encoding.value)
    _take_settings(server, params.initialization_options)


async def initialized(server: Server, params: types.InitializedParams) -> None:
    if not server.editor_settings:
        await _pull_settings(server)


async def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and SECTION in params.settings:
        _take_settings(server, params.settings[SECTION])
    else:
        await _pull_settings(server)


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    buffer = server.buffers[params.text_document.uri] = Buffer.open(params.text_document)
    server.refresh(buffer)
    server.rank_after_pause()


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    if (buffer := server.buffers.get(params.text_document.uri)) is None:
        return
    try:
        buffer.change(params, server.convert.positions)
    except InputError:
        server.forget(buffer.uri)  # Our copy no longer equals the editor's.
        raise
    server.buffers[buffer.uri] = server.buffers.pop(buffer.uri)
    server.refresh(buffer)
    server.rank_after_pause()
    server.notice_choice(buffer)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)
    server.rank_after_pause()


async def code_action(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if (buffer := server.buffers.get(params.text_document.uri)) is None:
        return []
    only = params.context.only

    def wanted(kind: str) -> bool:
        return not only or any(kind == each or kind.startswith(each + ".") for each in only)

    start, end = buffer.offsets(params.range, server.convert.positions)
    buffer.cursor = start
    finding = flagged = buffer.finding_at(start, end)
    # Selecting text in a Japanese file must not load the model by itself.
    if not flagged and start < end and params.context.trigger_kind != types.CodeActionTriggerKind.Automatic:
        finding = buffer.document.selection(start, end)
    actions = []
    if finding and finding.code != "note" and wanted(Kind.QuickFix):
        if (flag := await server.ranked(buffer, finding)) is None:
            return []
        buffer.offer = Offer(buffer.document, flag) if flag.suggestions else None
        actions += server.convert.quick_fixes(buffer, finding, flag)
    if flagged and flagged.code == "japanese" and wanted(Kind.Refactor):
        actions.append(to_lsp.keep_action(flagged))
    if flagged and flagged.code == "japanese" and wanted(to_lsp.ASK_WEB_KIND):
        start_of_span = server.convert.positions.range(buffer.document, flagged.start, flagged.end).start
        actions.append(to_lsp.ask_web_action(buffer, start_of_span))
    if (flagged or only) and wanted(Kind.RefactorRewrite) and any(f.code != "note" for f in buffer.findings):
        actions.append(to_lsp.replace_all_action(buffer))
    return actions


async def _pull_settings(server: Server) -> None:
    workspace = server.client_capabilities.workspace
    if workspace and workspace.configuration:
        request = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        for settings in await server.workspace_configuration_async(request) or ():
            _take_settings(server, settings)


def _take_settings(server: Server, settings: object) -> None:
    if isinstance(settings, dict) and settings != server.editor_settings:
        server.editor_settings = settings
        server.refresh_all()
