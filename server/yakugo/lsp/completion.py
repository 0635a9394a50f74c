"""Completion and inline completion at the end of a span: the ranked English, each replacing it."""

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from yakugo import Edit, Suggestion, apply_edits
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.server import Server
from yakugo.markup.blocks import LINE_END

Params = types.CompletionParams | types.InlineCompletionParams


class _Item(NamedTuple):
    buffer: Buffer
    suggestion: Suggestion
    edit: Edit  # The one at the cursor, which editors want on one line.
    typed: str  # What they match the item against: the source from that edit's start to the cursor.


async def completion(server: Server, params: types.CompletionParams) -> types.CompletionList:
    items = []
    for number, (buffer, suggestion, edit, typed) in enumerate(await _items(server, params)):
        (main,) = server.convert.text_edits(buffer, [edit])
        nuance = "・".join(server.engine.nuance(suggestion))
        items.append(
            types.CompletionItem(
                label=server.say(suggestion.label),
                label_details=types.CompletionItemLabelDetails(description=nuance),
                kind=types.CompletionItemKind.Text,
                detail=server.say(suggestion.evidence) or None,
                documentation=server.say(suggestion.doubt or suggestion.sense) or None,
                preselect=number == 0,
                sort_text=f"{number:02}",
                filter_text=typed,
                text_edit=main,
                additional_text_edits=server.convert.text_edits(buffer, [e for e in suggestion.edits if e != edit]),
            )
        )
    return types.CompletionList(is_incomplete=bool(items), items=items)


async def inline_completion(server: Server, params: types.InlineCompletionParams) -> list[types.InlineCompletionItem]:
    """An item has one edit, so that takes in the article and whatever else changes."""
    buffer = server.buffers.get(params.text_document.uri)
    if buffer is None or not buffer.settings.inline:
        return []
    version = buffer.version
    await server.pause()
    items = []
    for _, suggestion, _, typed in await _items(server, params) if server.is_at(buffer, version) else ():
        start, end = suggestion.edits[0].start, suggestion.edits[-1].end
        moved = (edit.moved(-start) for edit in suggestion.edits)
        text = apply_edits(buffer.document.slice(start, end), moved)
        items.append(
            types.InlineCompletionItem(text, typed, server.convert.positions.range(buffer.document, start, end))
        )
    return items


async def _items(server: Server, params: Params) -> list[_Item]:
    if (buffer := server.buffers.get(params.text_document.uri)) is None:
        return []
    cursor = server.convert.positions.offset(buffer.document, params.position)
    ending = (each for each in buffer.findings if each.end == cursor and each.code == "japanese")
    flag = await server.offered(buffer, finding) if (finding := next(ending, None)) else None
    return [
        item for suggestion in (flag.suggestions if flag else ()) for item in _at_cursor(buffer, suggestion, cursor)
    ]


def _at_cursor(buffer: Buffer, suggestion: Suggestion, cursor: int) -> Iterator[_Item]:
    for edit in suggestion.edits:
        if edit.start < cursor <= edit.end and not LINE_END.search(buffer.document.slice(edit.start, edit.end)):
            yield _Item(buffer, suggestion, edit, buffer.document.slice(edit.start, cursor))
