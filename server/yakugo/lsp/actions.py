"""Code actions: a quick fix for each suggestion, and the commands that suit the place."""

from lsprotocol import types

from yakugo import Flag, Suggestion
from yakugo.document import Finding
from yakugo.lsp import commands, terms
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.marks import Mark
from yakugo.lsp.server import Server
from yakugo.term import is_own

Kind = types.CodeActionKind
ASK_WEB_KIND = "refactor.askWeb"  # Its own, so that no key that is bound to another kind sends anything.
COMPARE_KIND = "refactor.compare"
ARTICLES_KIND = "refactor.articles"
GLOSSARY_KIND = "refactor.glossary"
KINDS = (Kind.QuickFix, Kind.Refactor, Kind.RefactorRewrite, ASK_WEB_KIND, COMPARE_KIND, ARTICLES_KIND, GLOSSARY_KIND)
MAX_REMARK_CHARACTERS = 40


async def code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if (buffer := server.buffers.get(params.text_document.uri)) is None:
        return []
    only = params.context.only

    def wanted(kind: str) -> bool:
        return not only or any(kind == each or kind.startswith(each + ".") for each in only)

    def command(title: str, kind: str, name: str, **argument: object) -> list[types.CodeAction]:
        run = types.Command(server.say(title), command=name, arguments=[argument])
        return [types.CodeAction(run.title, kind, command=run)] if wanted(kind) else []

    start, end = buffer.offsets(params.range, server.convert.positions)
    buffer.cursor = start
    # Neither a resting cursor nor a selection must load the model, or light a bulb at every word.
    is_asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    flagged = buffer.finding_at(start, end)
    finding = flagged or (buffer.document.selection(start, end) if is_asked and start < end else None)
    actions = []
    if finding and finding.code != "note" and wanted(Kind.QuickFix):
        if (flag := await server.offered(buffer, finding)) is None:
            return []
        actions += _quick_fixes(server, buffer, finding, flag)
    marks = [mark for mark in buffer.marks if mark.start <= start <= mark.end] if wanted(Kind.QuickFix) else []
    actions += _article_fixes(server, buffer, marks[0]) if marks else []
    if flagged and flagged.code == "japanese":
        actions += command(
            f"Always keep {flagged.text} in Japanese", Kind.Refactor, commands.KEEP_WORD, word=flagged.text
        )
        place = _place(server, buffer, flagged) | {"version": buffer.version}
        actions += command("Ask the web about this phrase", ASK_WEB_KIND, commands.ASK_WEB, **place)
        actions += command("Add to your glossary", GLOSSARY_KIND, terms.ADD_TERM, **place)
        if buffer.folder:
            actions += command("Add to the project's glossary", GLOSSARY_KIND, terms.ADD_TERM, **place, project=True)
    if buffer.is_table and buffer.document.line(0)[1].startswith("japanese\tenglish\tscore"):
        actions += command("Save these terms to the glossary", GLOSSARY_KIND, terms.SAVE_TERMS, uri=buffer.uri)
    if not flagged and is_asked and (word := buffer.document.word_at(start, end)):
        title = f'Compare alternatives to "{word.text}"'
        actions += command(title, COMPARE_KIND, commands.COMPARE, **_place(server, buffer, word))
    if (only or (flagged and flagged is not buffer.compared)) and any(each.code != "note" for each in buffer.findings):
        # A command, not an edit: editors ask for actions whenever the cursor rests, long before all is ranked.
        title = "Replace all Japanese with its best English"
        actions += command(title, Kind.RefactorRewrite, commands.REPLACE_ALL, uri=buffer.uri)
    if is_asked and start < end and not (finding or buffer.document.word_at(start, end)):
        place = {"uri": buffer.uri, "range": server.protocol.unstructure(params.range)}
        actions += command("Insert articles in the selection", ARTICLES_KIND, commands.INSERT_ARTICLES, **place)
    return actions


def _place(server: Server, buffer: Buffer, finding: Finding) -> dict[str, object]:
    start = server.convert.range(buffer, finding).start
    return {"uri": buffer.uri, "line": start.line, "character": start.character}


def _quick_fixes(server: Server, buffer: Buffer, finding: Finding, flag: Flag) -> list[types.CodeAction]:
    is_flagged = finding.code != "english"
    return [
        types.CodeAction(
            title=_title(server, suggestion, is_flagged),
            kind=Kind.QuickFix,
            diagnostics=[server.convert.diagnostic(buffer, finding, server.say)] if is_flagged else None,
            is_preferred=True if suggestion is flag.suggestions[0] else None,
            edit=server.convert.workspace_edit(buffer, suggestion.edits),
        )
        for suggestion in flag.suggestions
    ]


def _article_fixes(server: Server, buffer: Buffer, mark: Mark) -> list[types.CodeAction]:
    return [
        types.CodeAction(
            title=f"{server.say(suggestion.label)} · {suggestion.score:.0%}",
            kind=Kind.QuickFix,
            diagnostics=[server.convert.mark(buffer, mark, server.say)],
            is_preferred=number == 0 or None,
            edit=server.convert.workspace_edit(buffer, suggestion.edits),
        )
        for number, suggestion in enumerate(mark.suggestions)
    ]


def _title(server: Server, suggestion: Suggestion, is_flagged: bool) -> str:
    parts = [server.say(suggestion.label), server.say(suggestion.evidence)]
    if is_flagged:
        if is_own(suggestion.source):
            parts.insert(1, server.say(suggestion.source))
        source = "" if suggestion.hits or is_own(suggestion.source) else suggestion.source
        remark = server.say(suggestion.doubt or suggestion.sense or source)
    else:
        parts.insert(1, f"{suggestion.score:.0%}")
        remark = "・".join(server.engine.nuance(suggestion))
    parts.append(remark if len(remark) <= MAX_REMARK_CHARACTERS else f"{remark[: MAX_REMARK_CHARACTERS - 1]}…")
    return " · ".join(filter(None, parts))
