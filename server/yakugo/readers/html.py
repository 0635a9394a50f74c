"""A web page's prose, without its menus, code and furigana."""

from collections.abc import Iterator
from html.parser import HTMLParser
from typing import IO

from yakugo import files
from yakugo.markup.prose import STAND_IN
from yakugo.readers.limits import read_whole

_INLINE = """a abbr b bdi big cite del dfn em font i img ins mark q rb ruby s small span strong sub sup time u wbr"""
_INLINE_TAGS = frozenset(_INLINE.split())
# What takes the place of each element that is not read. A line end parts two passages.
_SKIPPED = {
    **dict.fromkeys(("button", "footer", "nav", "noscript", "pre", "select", "template", "textarea", "title"), "\n"),
    **dict.fromkeys(("code", "kbd", "math", "samp", "svg"), STAND_IN),
    **dict.fromkeys(("rp", "rt", "script", "style"), ""),
}
_WESTERN = ("iso-8859-1", "windows-1252")


class _Prose(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._skipped: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if not self._skipped and tag not in _INLINE_TAGS:
            self.parts.append(" " if tag == "br" else _SKIPPED.get(tag, "\n"))
        if tag in _SKIPPED:
            self._skipped.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "ruby":  # The end tags inside it may be left out.
            self._skipped = [each for each in self._skipped if each not in ("rp", "rt")]
        elif tag in self._skipped:
            while self._skipped.pop() != tag:
                pass
        elif not self._skipped and tag not in _INLINE_TAGS and tag != "br":
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            self.parts.append(data.replace("\n", " "))


def passages(stream: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    from bs4.dammit import EncodingDetector

    data = read_whole(stream, name, files.MAX_BYTES)
    if not encoding and EncodingDetector.find_declared_encoding(data, is_html=True) in _WESTERN:
        encoding = "cp1252"  # Its bytes alone might as well be cp932.
    parser = _Prose()
    parser.feed(files.decode(data, name, encoding).text)
    parser.close()
    return iter("".join(parser.parts).split("\n"))
