"""Markdown, through pyromark. A block is a top-level element, or an item of a top-level list."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, cast

import pyromark

from yakugo.markup.blocks import Block, Content, Syntax, opens_line
from yakugo.markup.front_matter import front_matter_end
from yakugo.markup.prose import STAND_IN, ProseBuilder

_OPTIONS = pyromark.Options
# A block must read the same without the rest of its document. So footnotes need no definition
# ("old" ones), and every reference counts as defined.
_PARSER = pyromark.Markdown(
    options=_OPTIONS.ENABLE_TABLES
    | _OPTIONS.ENABLE_OLD_FOOTNOTES
    | _OPTIONS.ENABLE_STRIKETHROUGH
    | _OPTIONS.ENABLE_TASKLISTS,
    broken_link_callback=lambda link: ("", ""),
)
_INLINE = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")
_DISPLAY = ("BlockQuote", "Heading", "Table")
# If it is not closed, it ends at a blank line or a fence.
_DISPLAY_MATH = re.compile(r"\$\$(?<!\S\$\$)(?:(?!\$\$|\r?\n[ \t>]*+(?:\r?\n|```|~~~|\Z)).)*+(?:\$\$)?", re.DOTALL)
_UNPARSABLE = re.compile("\r(?!\n)|[\ud800-\udfff\ufeff]")
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_LABEL = re.compile(r"(?<![^\r\n]) {0,3}\[([^\[\]\r\n]+)\]:")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|$~]|&(?=\w+;)")


class _Event(NamedTuple):
    kind: str  # "Start", "End", "Text", …
    tag: str  # What starts or ends.
    content: Any
    start: int
    end: int


def read(text: str, starts_document: bool) -> list[Block]:
    body = front_matter_end(text) if starts_document else 0
    blocks = [Block(text[:body])] if body else []
    text = text[body:]
    starts: list[int] = [0]
    groups: list[list[_Event]] = [[]]
    open_tags: list[str] = []
    done = 0
    has_byte_order_mark = starts_document and not body and text.startswith("\ufeff")
    for event in _events(f" {text[1:]}" if has_byte_order_mark else text):
        if event.kind != "End" and open_tags in ([], ["List"]):
            # Link definitions yield no event, yet change how the next line reads. So they start its block.
            definition = _NOT_SPACE.search(text, done, event.start)
            line_start = _line_start(text, definition.start() if definition else event.start, starts[-1])
            if line_start > starts[-1]:
                starts.append(line_start)
                groups.append([])
        if event.kind == "Start":
            open_tags.append(event.tag)
        elif event.kind == "End":
            open_tags.pop()
        groups[-1].append(event)
        done = event.end
    for (start, end), events in zip(pairwise([*starts, len(text)]), groups, strict=True):
        if start < end or not blocks:
            blocks.append(_block(text[start:end], events, start))
    return blocks


def _line_start(text: str, offset: int, floor: int) -> int:
    return max(text.rfind("\n", floor, offset), text.rfind("\r", floor, offset)) + 1


def _events(text: str) -> Iterator[_Event]:
    """Yield the parser's events, with its byte offsets turned into code points."""
    # Each replacement keeps the length. In display math, a line of "=" or "- x" would end the paragraph.
    text = _UNPARSABLE.sub(lambda odd: "\n" if odd[0] == "\r" else "\ufffd", text)
    data = _DISPLAY_MATH.sub(lambda math: "$" * len(math[0]), text).encode()
    byte = point = 0

    def code_point(offset: int) -> int:
        nonlocal byte, point
        point += len(data[byte:offset].decode()) - len(data[offset:byte].decode())
        byte = offset
        return point

    for raw, where in _PARSER.events_with_range(data.decode()):
        kind, content = _unwrap(raw)
        tag, content = _unwrap(content) if kind in ("Start", "End") else ("", content)
        # A container's far end is not needed, and going there and back would take quadratic time.
        start = code_point(where["end" if kind == "End" else "start"])
        yield _Event(kind, tag, content, start, start if tag else code_point(where["end"]))


def _unwrap(value: object) -> tuple[str, Any]:
    """pyromark gives a name alone, or a dictionary from the name to its content."""
    return (value, None) if isinstance(value, str) else next(iter(cast("dict[str, Any]", value).items()))


def _block(source: str, events: list[_Event], base: int) -> Block:
    builder = ProseBuilder(source)
    comments: list[tuple[int, str]] = []
    in_code = False
    bare_links: list[bool] = []
    for kind, tag, content, start, end in events:
        start, end = start - base, end - base
        if tag in ("Link", "Image"):
            # The brackets of "[label]" stay prose, since it is more often a citation or a note than a link.
            if kind == "Start":
                bare_links.append(content["link_type"].startswith(("Shortcut", "Collapsed")))
                builder.open_markup(start)
                if bare_links[-1]:
                    builder.add_symbol("[", start, start + 1)
            elif bare_links.pop():
                builder.add_symbol("]", end - 1, end)
        elif tag in _INLINE:
            if kind == "Start":
                builder.open_markup(start)
        elif tag:
            builder.end_passage()
            in_code = kind == "Start" and tag == "CodeBlock"
            if tag in _DISPLAY and kind == "Start":
                builder.enter("display")
            elif tag in _DISPLAY:
                builder.leave()
        elif kind == "Text" and not in_code:
            if source[start:end].startswith("&") and source[start:end] != content:
                builder.add_symbol(content, start, end)
            else:
                builder.add_text(start, end)
        elif kind == "Code":
            builder.add_symbol(STAND_IN, start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            builder.add_symbol("\n", start, end)
        elif kind in ("Html", "InlineHtml"):
            comments += ((start, comment) for comment in _COMMENT.findall(content))
            if content.startswith("<br"):
                builder.add_symbol(" ", start, end)
            elif not content.startswith("</"):
                builder.open_markup(start)
    return Block(source, Content(builder.finish(), tuple(comments), frozenset(_LABEL.findall(source))))


def _escape(text: str, before: str) -> str:
    return "\\" * (text.startswith(("#", "+", "-")) and opens_line(before)) + _SPECIAL.sub(r"\\\g<0>", text)


SYNTAX = Syntax(read, _escape)
