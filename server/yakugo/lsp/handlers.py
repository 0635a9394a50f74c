"""The protocol's messages. A handler converts, calls and converts back."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from yakugo import YakugoError, load_settings
from yakugo.lsp import (
    actions,
    aligning,
    articles,
    commands,
    completion,
    corpora,
    hints,
    hover,
    terms,
    to_lsp,
    web_command,
)
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.server import Server

SECTION = "yakugo"
Command = Callable[..., Awaitable[Any]]
COMMANDS: dict[str, Command] = {
    commands.KEEP_WORD: commands.keep,
    commands.REPLACE_ALL: commands.replace_all,
    commands.COMPARE: commands.compare,
    commands.INSERT_ARTICLES: articles.insert_articles,
    commands.ASK_WEB: web_command.ask_web,
    "yakugo.cycleSuggestion": hints.cycle,
    "yakugo.addCorpus": corpora.add_corpus,
    "yakugo.searchCorpus": corpora.search_corpus,
    "yakugo.alignFiles": aligning.align_files,
    "yakugo.mineCollocations": terms.mine,
    terms.SAVE_TERMS: terms.save_terms,
    terms.ADD_TERM: terms.add_term,
    "yakugo.importDictionary": terms.import_dictionary,
}


def create_server(use_model: bool) -> Server:
    server = Server(use_model)
    server.feature(types.INITIALIZE)(initialize)
    server.feature(types.INITIALIZED)(initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(did_change_configuration)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(did_change_watched_files)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(actions.KINDS))(actions.code_actions)
    server.feature(types.TEXT_DOCUMENT_INLAY_HINT)(hints.inlay_hints)
    server.feature(types.TEXT_DOCUMENT_COMPLETION)(completion.completion)
    server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())(completion.inline_completion)
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover.hover)
    for name, run in COMMANDS.items():
        server.command(name)(_told_when_it_fails(run))
    return server


def initialize(server: Server, params: types.InitializeParams) -> None:
    encoding = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16")
    server.convert = to_lsp.Converter(params, encoding.value, server.protocol.unstructure)
    server.locale = params.locale or server.locale
    server.editor_settings = options if isinstance(options := params.initialization_options, dict) else {}
    _choose_language(server)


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
    server.rank_ahead()


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    if (buffer := server.buffers.get(params.text_document.uri)) is None:
        return
    try:
        buffer.change(params, server.convert.positions)
    except Exception:
        server.forget(buffer.uri)  # Our copy no longer equals the editor's.
        raise
    server.buffers[buffer.uri] = server.buffers.pop(buffer.uri)
    server.refresh(buffer)
    server.after_change(buffer)
    server.notice_choice(buffer)
    server.in_background("article hints", articles.hint_after_pause(server, buffer))


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)
    server.rank_ahead()


def did_change_watched_files(server: Server, params: types.DidChangeWatchedFilesParams) -> None:
    server.refresh_all()


def _told_when_it_fails(run: Command) -> Command:
    """Many editors do not show a command's error, so it is told as well, and each time."""

    async def command(server: Server, *arguments: Any) -> Any:
        try:
            return await run(server, *arguments)
        except YakugoError as error:
            server.tell(str(error), types.MessageType.Error)
            raise JsonRpcException(server.as_shown(str(error)), types.LSPErrorCodes.RequestFailed.value) from None

    return command


async def _pull_settings(server: Server) -> None:
    workspace = server.client_capabilities.workspace
    if workspace and workspace.configuration:
        request = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        for settings in await server.workspace_configuration_async(request) or ():
            _take_settings(server, settings)


def _take_settings(server: Server, settings: object) -> None:
    if isinstance(settings, dict) and settings != server.editor_settings:
        server.editor_settings = settings
        _choose_language(server)
        server.refresh_all()


def _choose_language(server: Server) -> None:
    server.speak(load_settings(None, server.editor_settings, lambda error: None).language)
