"""Hover: each candidate with its nuance in Japanese, its hits, and sentences that use it."""

import asyncio
import re
from collections.abc import Iterator
from pathlib import PurePath

from lsprotocol import types

from yakugo import Flag, Suggestion
from yakugo.lsp.server import Server
from yakugo_corpus.results import Example

EXAMPLES = (2, 2, 2, 1, 1)  # For the first candidates.
EXAMPLE_REACH = 70  # In characters, on each side of the phrase.
NO_CORPUS = "Add a corpus of your field to see example sentences here."
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$#]|:(?=//)|(?<=www)\.|(?<=\w)@|^[-+=]|(?<=\d)[.)](?= )")
_CUT_WORDS = re.compile(r"^\S*"), re.compile(r"\S*$")


async def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    if (buffer := server.buffers.get(params.text_document.uri)) is None:
        return None
    at = server.convert.positions.offset(buffer.document, params.position)
    finding = buffer.finding_at(at, at)
    flag = await server.ranked(buffer, finding) if finding and finding.code in ("japanese", "english") else None
    if not (finding and flag and flag.suggestions):
        return None
    range_, page = server.convert.range(buffer, finding), _Page(server)
    # Drawing the examples of a common phrase from a large corpus can take tens of milliseconds.
    text = await asyncio.to_thread(page.of, flag) if server.engine.explainer.has_corpus else page.of(flag)
    kind = types.MarkupKind.Markdown if server.convert.shows_markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, text), range_)


class _Page:
    def __init__(self, server: Server) -> None:
        self._engine, self._say, self._is_markdown = server.engine, server.say, server.convert.shows_markdown

    def of(self, flag: Flag) -> str:
        counts = [*EXAMPLES, *[0] * len(flag.suggestions)]
        parts = [
            part for each, count in zip(flag.suggestions, counts, strict=False) for part in self._entry(each, count)
        ]
        return "\n\n".join(parts if self._engine.explainer.has_corpus else [*parts, self._say(NO_CORPUS)])

    def _entry(self, suggestion: Suggestion, example_count: int) -> Iterator[str]:
        say, nuance = self._say, "・".join(self._engine.nuance(suggestion))
        facts = [
            say(each) for each in (suggestion.evidence, suggestion.doubt, suggestion.sense, suggestion.source) if each
        ]
        head = f"{self._marked(say(suggestion.label))} {suggestion.score:.0%} {self._text(nuance)}".rstrip()
        yield f"{head}  \n{self._text(' · '.join(facts))}"
        if suggestion.example:
            yield "> {}  \n> {}".format(*map(self._text, suggestion.example))
        yield from map(self._example, self._engine.examples(suggestion, example_count) if example_count else ())

    def _example(self, example: Example) -> str:
        text, start, end = example.text, example.start, example.end
        before, after = text[max(start - EXAMPLE_REACH, 0) : start], text[end : end + EXAMPLE_REACH]
        before = _CUT_WORDS[0].sub("…", before, 1) if len(before) < start else before
        after = _CUT_WORDS[1].sub("…", after, 1) if end + len(after) < len(text) else after
        source = PurePath(example.file).name
        return f"> {self._text(before)}{self._marked(text[start:end])}{self._text(f'{after} ({source})')}"

    def _marked(self, text: str) -> str:
        return f"**{self._text(text)}**" if self._is_markdown else f"[{text}]"

    def _text(self, text: str) -> str:
        return as_text(text) if self._is_markdown else re.sub(r"\s+", " ", text)


def as_text(text: str) -> str:
    """In Markdown. A corpus or a dictionary must not be able to put a link or an image into the hover."""
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
