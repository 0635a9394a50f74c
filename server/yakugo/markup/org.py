"""Org, through tree-sitter. A block ends at a blank line, a heading or an item at the left margin."""

import re
from collections.abc import Callable
from functools import partial

import tree_sitter_org
from tree_sitter import Node

from yakugo.markup.blocks import EOL, LINE_START, Block, Content, Syntax, cut_into_blocks, first_cut, opens_line
from yakugo.markup.not_prose import ADDRESSES, MATH
from yakugo.markup.prose import STAND_IN, ProseBuilder, Role
from yakugo.markup.trees import in_ascii, tree_of

_HEADING = rf"(?={EOL}\*++\ )"
# What is not closed ends at the next heading.
_RAW = rf"""
    {LINE_START} [ \t]*+ (?:
        (?i:\#\+begin_(?P<code>src|example|export|comment))\b [\s\S]*? (?: (?i:\#\+end_(?P=code)) | {_HEADING} | \Z )
      | \\begin\{{(?P<math>\w+\*?)\}} [\s\S]*? (?: \\end\{{(?P=math)\}} | {_HEADING} | \Z )
    )
"""
_CUT = re.compile(
    rf"""
      {_RAW}
    | {LINE_START} [ \t]*+ (?i:\#\+begin_(?P<quote>quote|verse))\b
      [\s\S]*? (?: (?i:\#\+end_(?P=quote)) | {_HEADING} | \Z )
    | (?P<cut> {EOL} (?: (?:[ \t]*+{EOL})++ | (?=\*++\ |[-+]\ |\d++[.)]\ ) ) )
    """,
    re.VERBOSE,
)
# The other end of a special block may be in another of our blocks.
_HIDDEN = re.compile(rf"{_RAW} | ^[ \t]*+ (?i:\#\+(?:begin|end)_(?!quote|verse)) .*+", re.VERBOSE | re.MULTILINE)
_EMPHASIS = ("bold", "italic", "underline", "strike_through")
_WORDS = ("verbatim", "code", "entity", "citation", "macro", "plain_link", "angle_link", "radio_target", "timestamp")
_LEFT_OUT = re.compile(r".*drawer|planning|fixed_width|tags|target|export_snippet|inline_source_block")
_PASSAGES: dict[str, Role] = {
    **dict.fromkeys(("paragraph", "list_item", "section", "footnote_reference"), "body"),
    **dict.fromkeys(("table_cell", "caption_keyword", "item_tag", "quote_block", "verse_block"), "display"),
}
_TITLE = re.compile(r"(?i)[ \t]*#\+(?:sub)?title:(.*)")
_ESCAPES = str.maketrans({"|": r"\vert{}", "*": r"\ast{}", "_": r"\under{}", "$": r"\dollar{}"})
_ZERO_WIDTH_SPACE = "\u200b"  # Org's own way to escape.


class _Reader:
    def __init__(self, source: str) -> None:
        self.builder = ProseBuilder(source, (MATH, ADDRESSES))
        self.comments: list[tuple[int, str]] = []
        self.text = _HIDDEN.sub(lambda raw: re.sub(".", " ", raw[0]), in_ascii(source))

    def add(self, node: Node, parent: str = "") -> None:
        builder, kind, start, end = self.builder, node.type, node.start_byte, min(node.end_byte, len(self.text))
        if kind in ("plain_text", "newline"):
            builder.add_lines(start, end)
        elif kind in _WORDS or (kind == "regular_link" and node.named_child_count == 1):
            builder.add_symbol(STAND_IN, start, end)
        elif kind == "comment":
            self.comments += ((start, line.lstrip(" \t#")) for line in self.text[start:end].splitlines())
        elif kind == "special_keyword" and (title := _TITLE.match(self.text, start, end)):
            with builder.aside("display"):
                builder.add_lines(*title.span(1))
        elif kind in _PASSAGES and not (kind == "paragraph" and parent == "list_item"):
            with builder.aside(_PASSAGES[kind]):
                self._add_children(node)
            builder.leave_out(end)
        elif kind == "heading":
            with builder.aside("display"):
                self._add_children(node, lambda child: child.type != "section")
            self._add_children(node, lambda child: child.type == "section")
        elif _LEFT_OUT.fullmatch(kind):
            builder.leave_out(end)
        else:
            if kind in (*_EMPHASIS, "regular_link"):
                builder.open_markup(start)
            elif kind == "paragraph":  # An item's further lines.
                builder.add_lines(max(self.text.rfind("\n", 0, start), 0), start)
            self._add_children(node)

    def _add_children(self, node: Node, is_wanted: Callable[[Node], bool] = lambda child: True) -> None:
        for child in filter(is_wanted, node.named_children):
            self.add(child, node.type)


def _parse(source: str) -> Content:
    reader = _Reader(source)
    reader.add(tree_of(reader.text, tree_sitter_org.language))
    return Content(reader.builder.finish(), tuple(reader.comments))


def read(text: str, starts_document: bool) -> list[Block]:
    return cut_into_blocks(text, partial(first_cut, _CUT), _parse)


def _escape(text: str, before: str) -> str:
    return _ZERO_WIDTH_SPACE * (text.startswith(("#", ":", "-", "+")) and opens_line(before)) + text.translate(_ESCAPES)


SYNTAX = Syntax(read, _escape)
