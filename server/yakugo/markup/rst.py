"""reStructuredText and Sphinx, through tree-sitter. A block starts at the left margin, after a blank line."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_rst
from tree_sitter import Node

from yakugo.markup.blocks import EOL, LINE_START, Block, Content, Syntax, cut_into_blocks, first_cut, opens_line
from yakugo.markup.not_prose import ADDRESSES
from yakugo.markup.prose import STAND_IN, ProseBuilder, Role
from yakugo.markup.trees import in_ascii, tree_of

_BORDER = r"=++(?:\ ++=++)++[ \t]*+"
_SIMPLE_TABLE = rf"{_BORDER} {EOL} [\s\S]*? (?: {EOL} \ *+ {_BORDER} (?={EOL}[ \t]*+(?:[\r\n]|\Z)|\Z) | \Z )"
_CUT = re.compile(rf"{LINE_START} {_SIMPLE_TABLE} | {EOL} (?:[ \t]*+{EOL})++ (?P<cut>(?=[^ \t]))?", re.VERBOSE)
_TABLE = re.compile(rf"^\ *+ (?: {_SIMPLE_TABLE} | \+-[-+]++ \ *+ (?:\n\ *+[|+].*+)++ )", re.VERBOSE | re.MULTILINE)
# The directives whose content is prose. In the first two kinds, so is the rest of their first line.
_DIRECTIVE = re.compile(
    r"""
    (?<!\S) \.\.\ (?:
        (?: note|warning|tip|hint|important|caution|attention|danger|error|seealso|admonition|topic|sidebar|dropdown
          | (?P<title>rubric|list-table|table) | (?P<note>todo) ) ::
      | (?: version\w+|deprecated ) :: \ *+ [\w.]*+
      | (?: (?P<caption>figure|epigraph|pull-quote) | only|container|compound|glossary|hlist|tabs?|tab-set|tab-item
          | (?:\w+:)?(?:\w*(?:function|method)|class|module|attribute|data|exception|describe|option|envvar) ) :: .*+
    )
    """,
    re.VERBOSE,
)
_OPTIONS = re.compile(r"(?:\n +:[\w-]+:(?: .*+)?(?=\n|\Z))++")
# The grammar ends code at a line that is less indented than its first.
_CODE = re.compile(
    r"(?m)^(?P<head>(?P<indent> *+)(?:\.\. [\w:-]+::.*+|[A-Za-z].*::$))"
    r"(?P<body>(?:(?:\n *+(?=\n))*+\n(?P=indent) .*+)++)"
)
_ESCAPE = re.compile(r"\\(.)")
_PROSE_NODES: dict[str, Role] = {"paragraph": "body", "line": "body", "term": "display", "title": "display"}
_LEFT_OUT = ("directive", "citation", "substitution_definition", "literal_block", "doctest_block", "attribution")
# The prose of an inline node: its whole text, or the title before a link's target.
_WORDING = re.compile(
    r"""
      (?: \*\*? | :(?:emphasis|strong|dfn|title|sub|sup):` ) (?P<whole>.*?) (?:\*\*?|`)
    | (?: :(?!math:|code:|samp:|file:|ruby:)[\w:-]++ )? ` (?P<title>[^`<]*?) \s+ <[^<>]++> `_{0,2}
    """,
    re.VERBOSE | re.DOTALL,
)
_ADORNMENT = re.compile(rf"{LINE_START}([!-/:-@\[-`{{-~])\1++(?=[ \t]*+(?:[\r\n]|\Z))")
_LINE = re.compile(rf"[^\r\n]*+{EOL}?")
_SPECIAL = re.compile(r"[\\*`|]|_(?!\w)")


class _Reader:
    def __init__(self, source: str) -> None:
        self.builder = ProseBuilder(source, (ADDRESSES,))
        self.comments: list[tuple[int, str]] = []
        self._source = source
        self._roles: dict[int, Role] = {}
        text = _TABLE.sub(lambda table: _blanked(table[0]), _ESCAPE.sub("''", in_ascii(source)))
        text = _DIRECTIVE.sub(self._as_footnote, _OPTIONS.sub(lambda options: _blanked(options[0]), text))
        self.text = _CODE.sub(_without_code, text)

    def _as_footnote(self, directive: re.Match[str]) -> str:
        """The grammar does not parse a directive's content, but does a footnote's."""
        if directive["title"] or directive["caption"] or directive["note"]:
            self._roles[directive.start()] = "note" if directive["note"] else "display"
        return ".. [#".ljust(len(directive[0]) - 1, "x") + "]"

    def add(self, node: Node) -> None:
        if node.type == "comment":
            self.comments.append((node.start_byte, self._source[node.start_byte + 2 : node.end_byte]))
        elif node.type in _PROSE_NODES:
            with self.builder.aside(_PROSE_NODES[node.type]):
                self._add_inline(node)
        elif node.type not in _LEFT_OUT and not self._names_author(node):
            role = self._roles.get(node.start_byte, "body") if node.type == "footnote" else "body"
            with self.builder.aside("display" if node.type == "block_quote" else role):
                for child in node.named_children:
                    self.add(child)

    def _names_author(self, node: Node) -> bool:
        field = self.text[node.start_byte : node.start_byte + 8].lower()
        return node.type == "field" and field.startswith((":author", ":contact", ":address", ":organiz"))

    def _add_inline(self, node: Node) -> None:
        done = node.start_byte + (node.type == "line")
        for child in node.named_children:
            start, end = child.start_byte, min(child.end_byte, len(self.text))
            self._add_text(done, start)
            if child.type in _LEFT_OUT or child.type == "footnote_reference":
                self.builder.leave_out(end)
            elif wording := _WORDING.fullmatch(self.text, start, end):
                self.builder.open_markup(start)
                self._add_text(*wording.span(wording.lastgroup or 0))
            else:
                self.builder.add_symbol(STAND_IN, start, end)
            done = end
        self._add_text(done, min(node.end_byte, len(self.text)))

    def _add_text(self, start: int, end: int) -> None:
        for escape in _ESCAPE.finditer(self._source, start, end):
            self.builder.add_lines(start, escape.start())
            # An escaped space parts markup from a word, and is no space in the prose. We have to keep it one.
            self.builder.add_symbol(" " if escape[1].isspace() else escape[1], *escape.span())
            start = escape.end()
        self.builder.add_lines(start, end)


def _without_code(code: re.Match[str]) -> str:
    head = code["head"] if code["head"].lstrip().startswith("..") else code["head"][:-1] + " "
    return head + _blanked(code["body"])


def _blanked(text: str) -> str:
    return re.sub(".", " ", text)


def _parse(source: str) -> Content:
    reader = _Reader(source)
    reader.add(tree_of(reader.text, tree_sitter_rst.language))
    # An edit in a drawn table would move its borders, so its Japanese is only pointed out.
    tables = ProseBuilder(source, (ADDRESSES,))
    for table in _TABLE.finditer(in_ascii(source)):
        for line in re.compile(".+").finditer(source, *table.span()):
            with tables.aside("note"):
                tables.add_lines(*line.span())
    return Content(reader.builder.finish() + tables.finish(), tuple(reader.comments))


def read(text: str, starts_document: bool) -> list[Block]:
    return cut_into_blocks(text, partial(first_cut, _CUT), _parse)


def _escape(text: str, before: str) -> str:
    return "\\" * (text.startswith(("-", "+", ":", "..", "#.")) and opens_line(before)) + _SPECIAL.sub(r"\\\g<0>", text)


def _lengthen_adornments(source: str, offset: int, columns: int) -> Iterator[tuple[int, str]]:
    """A title's lines must be as long as it is. Each span adds to them at its own column."""
    lines = list(_LINE.finditer(source))
    at = next(number for number, line in enumerate(lines) if offset < line.end())
    if under := _ADORNMENT.match(source, lines[at].end()):
        over = _ADORNMENT.match(source, lines[at - 1].start()) if at else None
        for adornment in (over, under) if over and over[0] == under[0] else (under,):
            yield min(adornment.start() + offset - lines[at].start(), adornment.end()), adornment[1] * columns


SYNTAX = Syntax(read, _escape, _lengthen_adornments)
