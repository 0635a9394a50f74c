"""A git commit message: plain text, but for git's comments, its trailers and the diff below."""

import re
from dataclasses import replace

from yakugo.markup import plain
from yakugo.markup.blocks import EOL, LINE_START, Block, Content, Syntax

_NOT_MESSAGE = re.compile(
    rf"""
    {LINE_START} (?:
        (?: \#\ -++\ >8\ -++ | diff\ --git\  ) [\s\S]*+
      | (?: \#(?P<comment>[^\r\n]*+) | (?:[A-Z][\w-]*-[Bb]y|Cc|Change-Id):\ [^\r\n]*+ ) {EOL}?
    )
    """,
    re.VERBOSE,
)
_SUBJECT = re.compile(rf"[^\r\n]*+{EOL}?")


def read(text: str, starts_document: bool) -> list[Block]:
    blocks: list[Block] = []
    start = 0
    if starts_document and not _NOT_MESSAGE.match(text) and (subject := _SUBJECT.match(text)):
        blocks += map(_as_subject, plain.read(subject[0], False))
        start = subject.end()
    for match in _NOT_MESSAGE.finditer(text, start):
        blocks += plain.read(text[start : match.start()], False)
        blocks.append(Block(match[0], Content(comments=((0, match["comment"] or ""),))))
        start = match.end()
    return [block for block in blocks + plain.read(text[start:], False) if block.source] or [Block("")]


def _as_subject(block: Block) -> Block:
    content = block.content()
    return Block(block.source, content._replace(passages=tuple(replace(p, role="display") for p in content.passages)))


def _escape(text: str, before: str) -> str:
    return f" {text}" if text.startswith("#") and not before else text  # git would drop the line.


SYNTAX = Syntax(read, _escape)
