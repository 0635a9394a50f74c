"""Plain text. A block is a paragraph, a list item or a fence of code, and ends early with a sentence."""

import re
from collections.abc import Iterator

from yakugo.english.sentences import ends_sentence
from yakugo.markup.blocks import Block, Content, Syntax
from yakugo.markup.front_matter import front_matter_end
from yakugo.markup.prose import ProseBuilder

_LINE = re.compile(
    r"(?!\Z)(?P<margin>[ \t>\ufeff]*+(?P<bullet>(?:[-*+•]|\d{1,3}[.)])[ \t]+|・)?)(?P<text>[^\r\n]*)(?:\r\n?|\n|\Z)"
)
_FENCE = re.compile(r"```[^`]*$")
_COMMENT = re.compile(r"(?:<!--|#|%|//|;)?\s*(yakugo:.*?)(?:-->)?\s*$")


def read(text: str, starts_document: bool) -> list[Block]:
    start = front_matter_end(text) if starts_document else 0
    blocks = [Block(text[:start])] if start else []
    lines = _LINE.finditer(text, start)
    paragraph: list[re.Match[str]] = []

    def end_paragraph() -> None:
        if paragraph:
            blocks.append(_paragraph(text, paragraph))
            paragraph.clear()

    for line in lines:
        if _FENCE.match(line["text"]):
            end_paragraph()
            blocks.append(Block(text[line.start() : _fence_end(lines, len(text))]))
        elif comment := _COMMENT.match(line["text"]):
            end_paragraph()
            blocks.append(Block(line[0], Content(comments=((0, comment[1]),))))
        else:
            previous = paragraph[-1]["text"] if paragraph else ""
            if line["text"].strip() and (line["bullet"] or not previous.strip() or ends_sentence(previous)):
                end_paragraph()
            if len(paragraph) > 1 and not previous.strip():
                paragraph.pop()  # Of a run of blank lines, only the end matters.
            paragraph.append(line)
    end_paragraph()
    return blocks or [Block("")]


def _fence_end(lines: Iterator[re.Match[str]], default: int) -> int:
    return next((line.end() for line in lines if _FENCE.match(line["text"])), default)


def _paragraph(text: str, lines: list[re.Match[str]]) -> Block:
    base = lines[0].start()
    source = text[base : lines[-1].end()]
    builder = ProseBuilder(source)
    if ">" in lines[0]["margin"]:
        builder.enter("display")
    end = 0
    for line in lines:
        if words := line["text"].rstrip():
            start = line.start("text") - base
            if end:
                builder.add_symbol("\n", end, start)
            end = start + len(words)
            builder.add_text(start, end)
    return Block(source, Content(builder.finish()))


SYNTAX = Syntax(read, escape=lambda text, before: text)
