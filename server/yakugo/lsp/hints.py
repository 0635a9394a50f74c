"""Inline suggestions: the best English after each span, as an inlay hint that holds its edits."""

import asyncio
import heapq
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lsprotocol import types

from yakugo.document import Finding
from yakugo.engine import question
from yakugo.lsp.arguments import buffer_key, number_key, range_key
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.offer import Offer
from yakugo.lsp.server import Server
from yakugo.lsp.shown import Choices

MOST_HINTS = 150  # Some editors ask for a whole document. They get those nearest the cursor.
RANKED_BETWEEN_REFRESHES = 4
RANKED_WITHOUT_REFRESH = 40  # For an editor that cannot be told to ask again.


async def inlay_hints(server: Server, params: types.InlayHintParams) -> list[types.InlayHint] | None:
    """It waits for a pause, so that nothing changes while the writer types, and then for the nearest span alone."""
    buffer = server.buffers.get(params.text_document.uri)
    if buffer is None or not buffer.settings.inline:
        return []
    version, (start, end) = buffer.version, buffer.offsets(params.range, server.convert.positions)
    within = (each for each in buffer.findings if each.code == "japanese" and each.start <= end and start <= each.end)
    if not (findings := heapq.nsmallest(MOST_HINTS, within, key=buffer.distance_to)):
        return []
    await server.pause()
    awaited = 1 if server.convert.refreshes_hints else RANKED_WITHOUT_REFRESH
    found: list[tuple[Finding, Choices]] = []
    waiting = []
    for number, finding in enumerate(findings):
        if not server.is_at(buffer, version):
            return None
        if choices := await _choices(server, buffer, finding, waits=number < awaited):
            found.append((finding, choices))
        else:
            waiting.append(finding)
            found += [(finding, last)] if (last := buffer.shown.last.get(finding.text)) else []
    if not server.is_at(buffer, version):
        return None
    if waiting and server.convert.refreshes_hints:
        server.in_background("hints", _refresh_when_ranked(server, buffer, waiting[:RANKED_BETWEEN_REFRESHES]))
    return _hints(server, buffer, sorted(found, key=lambda pair: pair[0].start))


async def cycle(server: Server, *arguments: Any) -> str | None:
    buffer = buffer_key(server, arguments)
    finding = buffer.finding_at(*range_key(server, buffer, arguments))
    choices = await _choices(server, buffer, finding, waits=True) if finding and finding.code == "japanese" else None
    if not (choices and choices.suggestions):
        return None
    choices.turns = (choices.turns or 0) + (number_key(arguments, "step", signed=True) or 1)
    server.refresh_hints()
    return choices.suggestions[choices.index].text


async def _choices(server: Server, buffer: Buffer, finding: Finding, waits: bool) -> Choices | None:
    """None if it is not yet ranked, or if the text has changed meanwhile."""
    version, asked = buffer.version, question(finding, buffer.settings)
    asked, local = await server.local_answer(asked) if waits else server.known_answer(asked)
    if local is None or not server.is_at(buffer, version):
        return None
    ranked = server.web.known(asked, local)
    if (choices := buffer.shown.get(finding.gap, ranked)) is None:
        flag = server.engine.flag(buffer.document, finding, ranked, buffer.settings)
        buffer.shown.put(finding.gap, choices := Choices(ranked, flag.suggestions))
        await asyncio.sleep(0)  # That took milliseconds, and a keystroke may be waiting.
    return choices


def _hints(server: Server, buffer: Buffer, found: Sequence[tuple[Finding, Choices]]) -> list[types.InlayHint]:
    hints, buffer.hinted, buffer.shown.last = [], [], {finding.text: choices for finding, choices in found}
    for finding, choices in found:
        suggestion = choices.suggestions[choices.index] if choices.suggestions else None
        if suggestion and (edits := buffer.document.edits(finding, suggestion.text, suggestion.replaces)):
            buffer.hinted.append(Offer(buffer.document, [replace(suggestion, edits=edits)]))
            place = "" if choices.turns is None else f" {choices.index + 1}/{len(choices.suggestions)}"
            hints.append(
                types.InlayHint(
                    position=server.convert.range(buffer, finding).end,
                    label=server.say(suggestion.label) + place,
                    text_edits=server.convert.text_edits(buffer, edits),
                    padding_left=True,
                )
            )
    return hints


async def _refresh_when_ranked(server: Server, buffer: Buffer, findings: Sequence[Finding]) -> None:
    version = buffer.version
    for finding in findings:
        await server.local_answer(question(finding, buffer.settings))
        if not server.is_at(buffer, version):
            return
    server.refresh_hints()
