"""LaTeX, through pylatexenc. A block is a paragraph or an item, so an environment may span many."""

import logging
import re
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from pylatexenc import latexwalker, macrospec

from yakugo.japanese.script import has_japanese
from yakugo.markup.blocks import EOL, Block, Content, Macros, Parser, Syntax, cut_into_blocks
from yakugo.markup.latex_macros import (
    ANY_NUMBER,
    BREAK,
    CODE_ENVIRONMENTS,
    DISPLAY_ENVIRONMENTS,
    MATH_ENVIRONMENTS,
    Argument,
    meaning_of,
)
from yakugo.markup.not_prose import ADDRESSES
from yakugo.markup.prose import STAND_IN, ProseBuilder

LONG_BLOCK = 1200  # After so many characters, a block also ends with a sentence or a table's row.
LONGEST_GROUP = 10_000  # A brace that is never closed must not make the rest of a thesis one block.

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # It would log pieces of the draft.

_BLANK_LINE = rf"{EOL}[ \t]*+[\r\n]"
# What the parser would misread, or read in vain. It gets a row of `_WORD` or of `_NOTHING` instead.
_RAW = rf"""
      (?P<word>
        \\(?:verb\*?|lstinline|mintinline\{{\w+\}}) (?:\[[^\]\r\n]*+\])?+
          (?: \{{[^}}\r\n]*+\}}? | (?P<mark>[^\w\s]) [^\r\n]*? (?:(?P=mark)|(?![^\r\n])) )
      | \\(?:url|path|nolinkurl) \{{ [^}}\r\n]*+ \}}?
      | \\begin\{{(?P<math>(?:{MATH_ENVIRONMENTS})\*?)\}} [\s\S]*? (?:\\end\{{(?P=math)\}}|(?={_BLANK_LINE})|\Z)
    ) | (?P<nothing>
        \\begin\{{(?P<code>(?:{CODE_ENVIRONMENTS})\*?)\}} [\s\S]*? (?:\\end\{{(?P=code)\}}|\Z)
      | \\iffalse\b [\s\S]*? (?:\\fi\b|\Z)
      | \\end\{{document\}} [\s\S]*+
      | \\bibitem\b [\s\S]*? (?={_BLANK_LINE}|\Z)
    ) | (?<=\\href\{{) (?P<address> [^}}\r\n]++ )
      | % [^\r\n]*+
"""
_WORD, _NOTHING = "\x01", "\x02"
_HIDDEN = re.compile(rf"{_RAW} | \\(?P<edge>begin|end)\b | \\[^a-z] | (?P<odd>[\x01\x02\u3000])", re.VERBOSE)
_STRUCTURE = re.compile(
    rf"""
      {_RAW}
    | (?P<opens> \{{ | \\\[ | \\begin\{{(?:{DISPLAY_ENVIRONMENTS})\}} )
    | (?P<closes> \}} | \\\] | \\end\{{(?:{DISPLAY_ENVIRONMENTS})\}} )
    | (?P<pause> (?:\.|\\\\) [ \t]*+ {EOL} (?![ \t]*+(?:[\r\n]|\\item\b)) )
    | (?P<cut> {EOL} (?: [ \t]*+ {EOL} )++ | {EOL} (?=[ \t]*+\\item\b) )
    | (?P<dollars> \$\$? ) | \\[^a-z\r\n]
    """,
    re.VERBOSE,
)
_ARGUMENT = re.compile(
    r"\*?(?:<[\d,+-]+>)?(?:(?P<name>\\[A-Za-z@]+[#\d]*)|(?P<space>[ \t]*+\n?[ \t]*+)(?P<brace>[{\[]))"
)
_DEFINES = re.compile(r"(?:re|provide)?(?:new)?command|[ge]?def")
_SYMBOL = re.compile(rf"{_WORD}+|{_NOTHING}+|``|''|---?|[~&\ufeff]")
_SYMBOLS = {"``": "“", "''": "”", "--": "–", "---": "—", "~": " "}
_READS_AS_WORDS = re.compile(r"[^=]*?(?:[a-z]{2}[,.]?\s+\w|\w\s+[a-z]{2})[^=]*")
_PLAIN_WORDS = re.compile(r"(?: *+[^\\{}\[\]$%\s]++)++")
_DISPLAY_ENVIRONMENT = re.compile(rf"\{{(?:{DISPLAY_ENVIRONMENTS})\}}")
_ROW = re.compile(r"(?m)^[^%\n]*?(?<!\\)&")
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "%$&#_{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}", "“": "``", "”": "''"}
)


def _end_of_block(text: str, start: int) -> int:
    depth, in_math = 0, False
    for match in _STRUCTURE.finditer(text, start):
        size = match.end() - start
        is_open = depth > 0 and size < LONGEST_GROUP
        if not is_open and (match["cut"] or (match["pause"] and size > LONG_BLOCK and not in_math)):
            return match.end()
        depth = max(depth + bool(match["opens"]) - bool(match["closes"]), 0)
        in_math ^= bool(match["dollars"])
    return len(text)


def _for_parser(match: re.Match[str]) -> str:
    """Of the same length. An environment's two ends become macros, since its other end may be in another block."""
    if match["word"] or match["nothing"] or match["address"]:
        return (_NOTHING if match["nothing"] else _WORD) * len(match[0])
    if match["edge"]:
        return match[0].upper()
    return "?" if match["odd"] else match[0]


def _name(macro: str) -> str:
    return macro.lower() if macro in ("BEGIN", "END") else macro


class _Arguments:
    """Tells the parser how far a macro's arguments go."""

    def __init__(self, name: str, macros: Macros) -> None:
        self._count = len(meaning_of(name, macros).arguments)
        self._takes_option = name in ("item", "\\")
        self._defines = _DEFINES.fullmatch(name) is not None
        # After a space, a group is an argument only if the macro is known to need one more.
        self._needed = 2 if self._defines else 1 if name == "begin" else self._count % ANY_NUMBER

    def parse_args(self, w: Any, pos: int, parsing_state: Any) -> tuple[Any, int, int]:
        nodes, end, taken = list[Any](), pos, 0
        while (taken < self._count or self._takes_option) and (match := _ARGUMENT.match(w.s, end)):
            is_apart = match["space"] or w.s[end - 1].isspace()
            if match["name"]:
                if taken or not self._defines:
                    break
                end, taken = match.end(), 1
                continue
            if (self._takes_option and (nodes or match["brace"] == "{")) or (is_apart and taken >= self._needed):
                break
            node, start, length = w.get_latex_braced_group(match.start("brace"), match["brace"], parsing_state)
            nodes.append(node)
            end, taken = start + length, taken + (match["brace"] == "{")
        return macrospec.ParsedMacroArgs(argnlist=nodes, argspec="{" * len(nodes)), pos, end - pos


class _Context(macrospec.LatexContextDb):  # type: ignore[misc]
    def __init__(self, macros: Macros) -> None:
        super().__init__()
        self.get_macro_spec = cache(lambda name: macrospec.MacroSpec(name, _Arguments(_name(name), macros)))

    def test_for_specials(self, *arguments: Any, **options: Any) -> None:
        """The parser asks at every character, and we have none."""


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    def get_token(self, pos: int, *arguments: Any, **options: Any) -> Any:
        """A run of plain words is one token. The parser would make one of each character."""
        if words := _PLAIN_WORDS.match(self.s, pos):
            return latexwalker.LatexToken("char", words[0], pos, len(words[0]), pre_space="")
        return super().get_token(pos, *arguments, **options)


class _Reader:
    def __init__(self, source: str, macros: Macros) -> None:
        self.builder = ProseBuilder(source, (ADDRESSES,))
        self.comments: list[tuple[int, str]] = []
        self.text = _HIDDEN.sub(_for_parser, source)
        self._macros = macros

    def add(self, nodes: Iterable[Any]) -> None:
        for node in nodes:
            start, end = node.pos, node.pos + node.len
            if isinstance(node, latexwalker.LatexCharsNode):
                self._add_characters(start, end)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self.builder.open_markup(start)
                self.add(node.nodelist)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._add_macro(node)
            elif isinstance(node, latexwalker.LatexCommentNode):
                self.comments.append((start, node.comment.lstrip("%")))
                self.builder.add_lines(start + 1 + len(node.comment), end)
                self.builder.leave_out(end)
            else:
                self.builder.add_symbol(STAND_IN, start, end)

    def _add_characters(self, start: int, end: int) -> None:
        for match in _SYMBOL.finditer(self.text, start, end):
            self.builder.add_lines(start, match.start())
            if match[0][0] in ("&", "\ufeff", _NOTHING):
                self.builder.end_passage()
            else:
                self.builder.add_symbol(_SYMBOLS.get(match[0], STAND_IN), *match.span())
            start = match.end()
        self.builder.add_lines(start, end)

    def _add_macro(self, node: Any) -> None:
        name, builder = _name(node.macroname), self.builder
        symbol, kinds = meaning_of(name, self._macros)
        groups = node.nodeargd.argnlist if node.nodeargd else []
        # The parser counts the space after a bare macro as a part of it.
        start, end = node.pos, node.pos + (node.len if groups else max(len(self._source(node).rstrip()), 2))
        in_braces = iter(kinds)
        arguments = [
            (each, self._kind(each, name, next(in_braces, "key") if each.delimiters[0] == "{" else None))
            for each in groups
        ]
        if symbol == BREAK:
            builder.end_passage()
        elif any(kind == "inline" for _, kind in arguments):
            builder.open_markup(start)
        elif symbol:
            builder.add_symbol(symbol, start, end)
        for group, kind in arguments:
            if kind == "inline":
                self.add(group.nodelist)
            elif kind in ("body", "display", "note"):
                with builder.aside(kind):
                    self.add(group.nodelist)
        if groups and _DISPLAY_ENVIRONMENT.fullmatch(self._source(groups[0])) and name in ("begin", "end"):
            (partial(builder.enter, "display") if name == "begin" else builder.leave)()
        if not symbol and all(kind != "inline" for _, kind in arguments):
            builder.leave_out(node.pos + node.len)
        elif symbol != " ":
            builder.add_lines(end, node.pos + node.len)

    def _kind(self, group: Any, macro: str, kind: Argument | None) -> Argument:
        """`kind` is None for an optional argument."""
        if kind == "guess":
            return "inline" if _READS_AS_WORDS.fullmatch(self._source(group)) else "key"
        is_title = macro in ("begin", "item") or (kind is None and "display" in meaning_of(macro, ()).arguments)
        # Such as a theorem's name, a slide's title or a short caption, among options such as [htbp].
        if is_title and has_japanese(self._source(group)) and "=" not in self._source(group):
            return "key" if macro == "begin" and self.text.endswith("\\BEGIN", 0, group.pos) else "display"
        return kind or "key"

    def _source(self, node: Any) -> str:
        return self.text[node.pos : node.pos + node.len]


@cache
def _parser(macros: Macros) -> Parser:
    context = _Context(macros)

    def parse(source: str) -> Content:
        reader = _Reader(source, macros)
        if _ROW.search(reader.text):
            reader.builder.enter("display")
        reader.add(_Walker(reader.text, context, tolerant_parsing=True).get_latex_nodes()[0])
        return Content(reader.builder.finish(), tuple(reader.comments))

    return parse


def read(text: str, starts_document: bool, macros: Macros = ()) -> list[Block]:
    return cut_into_blocks(text, _end_of_block, _parser(macros))


def _escape(text: str, before: str) -> str:
    return " " * (re.search(r"\\[A-Za-z]+\Z", before) is not None and text[:1] != " ") + text.translate(_ESCAPES)


SYNTAX: Syntax = Syntax(read, _escape, with_macros=lambda macros: SYNTAX._replace(read=partial(read, macros=macros)))
