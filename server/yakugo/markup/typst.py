"""Typst, by a scanner of our own: no parser on PyPI names its licence. A block ends at a blank line outside code."""

import re
from typing import Literal

from yakugo.markup.blocks import EOL, Block, Content, Syntax, cut_into_blocks, opens_line
from yakugo.markup.not_prose import ADDRESSES
from yakugo.markup.prose import STAND_IN, ProseBuilder, Role

LOOKED_BACK = 500

# What is not closed runs to the end, as in Typst itself.
_COMMENT = r"(?P<comment> // [^\r\n]*+ | /\* [\s\S]*? (?:\*/|\Z) )"
_STRING = r'" (?:[^"\\]|\\[\s\S])*+ "?'
_RAW_OR_MATH = rf"(?P<ticks>`{{3,}}+) [\s\S]*? (?:(?P=ticks)|\Z) | `[^`]*+`? | \$ (?:[^$\\\"]|\\[\s\S]|{_STRING})*+ \$?"
_NAME = r"[^\W\d][\w-]*+"
_MARKUP = re.compile(
    rf"""
      (?P<word> https?://[!-;=?-Z^-~]*+ | {_RAW_OR_MATH} | @\w(?:[\w-]|[.:]\w)*+ (?:\[[^\[\]\r\n]*+\])? )
    | {_COMMENT} | (?P<label> <[\w:.-]++> )
    | (?P<escape> \\ (?:u\{{\w++\}}|\S)? | ~ )
    | (?P<code> \# (?=[\w({{\["]) )
    | (?P<mark> (?<![A-Za-z\d])[*_] | [*_](?![A-Za-z\d]) )
    | (?P<opens> \[ ) | (?P<closes> \] )
    | (?P<blank> {EOL} (?:[ \t]*+{EOL})++ ) | (?P<line> {EOL} ) | \Z
    """,
    re.VERBOSE,
)
_MARGIN = re.compile(r"[ \t\ufeff]*+(?P<marker>(?:(?P<heading>=++)|[-+/]|\d++\.)[ \t]++)?")
_CODE = re.compile(
    rf"""
      {_COMMENT} | {_STRING} | {_RAW_OR_MATH} | (?P<argument>{_NAME}): | (?P<call> {_NAME} (?:\.{_NAME})*+ )
    | (?P<opens> [({{] ) | (?P<closes> [)}}] ) | (?P<content> \[ ) | (?P<end> [\r\n;\]] | \Z )
    """,
    re.VERBOSE,
)
_EXPRESSION = re.compile(
    rf"(?P<statement>(?:let|set|show|import|include|if|for|while|context)\b(?!-))|{_NAME}|{_STRING}|", re.X
)
_FIELD = re.compile(rf"(?:\.{_NAME})*+")
_JAPANESE = re.compile(r'\([^()\[\]]*\blang: *"ja"')
_Kind = Role | Literal["inline"] | None  # None is no prose.
# What the content is, by the name of its argument or of its function. Otherwise it goes on with the sentence.
_ROLES: dict[str, _Kind] = {
    **dict.fromkeys(("footnote", "abstract", "body"), "body"),
    **dict.fromkeys(("caption", "title", "subtitle", "heading", "quote", "table", "grid", "figure"), "display"),
    **dict.fromkeys(("todo", "note", "memo", "margin-note"), "note"),
    **dict.fromkeys(("author", "authors", "name", "affiliation", "organization", "department", "ruby", "hide"), None),
}
_SPECIAL = re.compile(r"[\\*_#$@<\[\]`~]|/(?=/)")


class _Scanner:
    def __init__(self, text: str, start: int, builder: ProseBuilder) -> None:
        self.at = start
        self.comments: list[tuple[int, str]] = []
        self._text = text
        self._builder = builder
        self._pieces = 0  # How many contents have gone on with a sentence.

    def markup(self, is_top: bool = False) -> None:
        """Up to the blank line that ends the block, or the bracket that ends the content."""
        builder, depth, in_heading = self._builder, 0, self._margin()
        while match := _MARKUP.search(self._text, self.at):
            kind, (start, end) = match.lastgroup, match.span()
            builder.add_lines(self.at, start)
            self.at = end
            if kind is None or (kind == "closes" and not (depth or is_top)) or (kind == "blank" and is_top):
                break
            if kind in ("blank", "line"):
                if in_heading:
                    builder.leave()
                builder.add_lines(start, end)
                in_heading = self._margin()
            elif kind in ("opens", "closes"):
                depth = max(depth + (1 if kind == "opens" else -1), 0)
                builder.add_text(start, end)
            elif kind == "code":
                self._embedded(start)
            else:
                self._inline(match)
        if in_heading:
            builder.leave()

    def _margin(self) -> bool:
        """Step over a line's indent and marker, and tell whether it is a heading."""
        margin = _MARGIN.match(self._text, self.at)
        if not (margin and margin["marker"]):
            return False
        self.at = margin.end()
        self._builder.end_passage()
        if margin["heading"]:
            self._builder.enter("display")
        return bool(margin["heading"])

    def _inline(self, match: re.Match[str]) -> None:
        kind, (start, end) = match.lastgroup, match.span()
        if kind == "word":
            self._builder.add_symbol(STAND_IN, start, end)
        elif kind == "escape":
            self._builder.add_symbol(
                match[0][1:] if len(match[0]) == 2 else STAND_IN if match[0][1:] else " ", start, end
            )
        elif kind == "mark":
            if self._opens_emphasis(start):
                self._builder.open_markup(start)
        else:
            self._note_comment(match)
            self._builder.leave_out(end)

    def _opens_emphasis(self, at: int) -> bool:
        line_start = self._text.rfind("\n", floor := max(at - LOOKED_BACK, 0), at) + 1 or floor
        is_first_of_pair = self._text.count(self._text[at], line_start, at) % 2 == 0
        return is_first_of_pair and not self._text[at + 1 : at + 2].isspace()

    def _embedded(self, start: int) -> None:
        """The code after a "#"."""
        head = _EXPRESSION.match(self._text, self.at)
        assert head  # It may be empty.
        if head["statement"]:
            self._builder.end_passage()
            self._code("body", is_statement=True)
            return
        self.at, pieces = head.end(), self._pieces
        role = _ROLES.get(head[0], "inline") if not _JAPANESE.match(self._text, self.at) else None
        if role == "inline" or role is None:
            self._builder.open_markup(start)
        while (field := _FIELD.match(self._text, self.at)) and self._text.startswith(("(", "[", "{"), field.end()):
            if self._text[field.end()] == "{" and self.at > start + 1:
                break
            self.at = field.end() + 1
            (self._content if self._text[field.end()] == "[" else self._code)(role)
        self.at = field.end() if field else self.at
        if role not in ("inline", None):
            self._builder.leave_out(self.at)
        elif pieces == self._pieces:
            self._builder.add_symbol(STAND_IN, start, self.at)

    def _code(self, role: _Kind, is_statement: bool = False) -> None:
        """Up to the closing bracket, or to the end of a statement's line."""
        named = called = role
        while match := _CODE.search(self._text, self.at):
            kind, self.at = match.lastgroup, match.end()
            if kind == "closes" or (kind == "end" and (is_statement or not match[0])):
                self.at -= is_statement and match[0] not in (";", "")
                return
            if kind == "argument":
                named = called = role and _ROLES.get(match["argument"], role)
            elif kind == "call":
                called = named and _ROLES.get(match["call"].partition(".")[0], named)
            elif kind in ("opens", "content"):
                called = None if _JAPANESE.match(self._text, match.start()) else called
                (self._code if kind == "opens" else self._content)(called)
            self._note_comment(match)

    def _content(self, role: _Kind) -> None:
        if role == "inline":
            self._pieces += 1
            self._builder.open_markup(self.at)
            self.markup()
        elif role:
            with self._builder.aside(role):
                self.markup()
        else:
            builder, self._builder, pieces = self._builder, ProseBuilder(self._text, ()), self._pieces
            self.markup()
            self._builder, self._pieces = builder, pieces

    def _note_comment(self, match: re.Match[str]) -> None:
        if match["comment"]:
            self.comments.append((match.start(), match["comment"].strip("/*")))


def _end_of_block(text: str, start: int) -> int:
    (scanner := _Scanner(text, start, ProseBuilder(text, ()))).markup(is_top=True)
    return scanner.at


def _parse(source: str) -> Content:
    (scanner := _Scanner(source, 0, builder := ProseBuilder(source, (ADDRESSES,)))).markup(is_top=True)
    return Content(builder.finish(), tuple(scanner.comments))


def read(text: str, starts_document: bool) -> list[Block]:
    return cut_into_blocks(text, _end_of_block, _parse)


def _escape(text: str, before: str) -> str:
    return "\\" * (text.startswith(("=", "-", "+", "/")) and opens_line(before)) + _SPECIAL.sub(r"\\\g<0>", text)


SYNTAX = Syntax(read, _escape)
