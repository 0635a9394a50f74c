"""HTML, through the standard library's parser. A block starts with a line that starts with a block's tag."""

import html
import re
from html.parser import HTMLParser

from yakugo.markup.blocks import EOL, Block, Content, Syntax, cut_into_blocks
from yakugo.markup.front_matter import front_matter_end
from yakugo.markup.not_prose import ADDRESSES, MATH, TEMPLATES
from yakugo.markup.prose import STAND_IN, ProseBuilder, Role

_INLINE = """a abbr b bdi big cite del dfn em font i img ins mark q s small span strong sub sup time u wbr"""
_INLINE_TAGS = frozenset(_INLINE.split())
_WORDS = ("code", "kbd", "math", "ruby", "samp", "svg", "var")  # Each holds a word's place.
_NO_PROSE = ("pre", "script", "style", "template", "textarea")
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "caption", "figcaption", "td", "th"), "display"),
    **dict.fromkeys(("button", "footer", "nav", "noscript", "select", "title"), "menu"),
}
_VOID = ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
_KEPT = re.compile(r"""(?i)<(?!html|body)\w[^<>]*\s(?:(?:xml:)?lang=["']?ja|translate=["']?no)""")
_STRUCTURE = re.compile(
    rf"""
      <!-- [\s\S]*? (?:-->|\Z)
    | <(?P<raw>script|style)\b [\s\S]*? (?:</(?P=raw)|\Z)
    | <(?P<slash>/?) (?P<tag>[a-z][a-z\d]*+) (?:[^<>\r\n]*+(?P<empty>(?<=/)>))?
    | (?P<cut> {EOL} (?=[ \t]*+<(?:p|div|h[1-6]|li|tr|dt|dd|section|article|table|figure|ul|ol)[\s>]) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w+;")
_UNPARSABLE = re.compile(r"[\n&\ufeff]|<!\[")  # Without line ends, the parser's columns are offsets.


def _end_of_block(text: str, start: int) -> int:
    """Never within an element that changes how its content is read."""
    held, depth = "", 0
    for match in _STRUCTURE.finditer(text, start):
        tag = (match["tag"] or "").lower()
        if match["cut"] and not held:
            return match.end()
        if not tag or match["empty"] or tag in _VOID:
            continue
        if tag == held:
            depth += -1 if match["slash"] else 1
            held = held if depth else ""
        elif not (held or match["slash"]) and _is_held(tag, text, match.start()):
            held, depth = tag, 1
    return len(text)


def _is_held(tag: str, text: str, start: int) -> bool:
    # The end tags of a paragraph, an item and a cell may be left out.
    is_kept = tag not in ("p", "li", "td", "th") and _KEPT.match(text, start, start + 300) is not None
    return is_kept or tag in (*_WORDS, *_NO_PROSE, "blockquote", "footer", "nav")


class _Reader(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__(convert_charrefs=False)
        self.builder = ProseBuilder(source, (MATH, TEMPLATES, ADDRESSES))
        self.comments: list[tuple[int, str]] = []
        self._source = source
        self._skipped: list[str] = []  # The element that is not read, once for each depth.
        self._skipped_from = 0
        self._with_role: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        start = self.offset
        if self._skipped:
            self._skipped += [tag] * (tag == self._skipped[0])
        elif tag not in _VOID and (tag in (*_WORDS, *_NO_PROSE) or _KEPT.match(self.get_starttag_text() or "")):
            self._skipped, self._skipped_from = [tag], start
        elif tag == "br":
            self.builder.add_symbol(" ", start, start + len(self.get_starttag_text() or ""))
        elif tag in _INLINE_TAGS:
            self.builder.open_markup(start)
        else:
            self.builder.end_passage()
            if tag in _ROLES:
                self._with_role.append(tag)
                self.builder.enter(_ROLES[tag])

    def handle_endtag(self, tag: str) -> None:
        if self._skipped == [tag] and tag in (*_WORDS, *_INLINE_TAGS):
            self.builder.add_symbol(STAND_IN, self._skipped_from, self._source.find(">", self.offset) + 1)
        elif self._skipped == [tag] or not (self._skipped or tag in _INLINE_TAGS or tag == "br"):
            self.builder.end_passage()
        if self._skipped:
            self._skipped = self._skipped[tag == self._skipped[0] :]
            return
        for closed in ("td", "th") if tag in ("tr", "table") else (tag,):
            while closed in self._with_role:
                self._with_role.pop()
                self.builder.leave()

    def handle_data(self, data: str) -> None:
        start, end = self.offset, self.offset + len(data)
        if self._skipped or (data.startswith("<") and len(data) > 1):  # A tag that is still being typed.
            return
        for entity in _ENTITY.finditer(self._source, start, end):
            self.builder.add_lines(start, entity.start())
            self.builder.add_symbol(html.unescape(entity[0]).replace("\xa0", " ") or " ", *entity.span())
            start = entity.end()
        self.builder.add_lines(start, end)

    def handle_comment(self, data: str) -> None:
        self.comments.append((self.offset, data))
        self.builder.leave_out(self.offset + len(f"<!--{data}-->"))


def _parse(source: str) -> Content:
    reader = _Reader(source)
    # What is left of a tag or a comment that is not closed stays unread.
    reader.feed(_UNPARSABLE.sub(lambda odd: "<!-" if odd[0] == "<![" else " ", source))
    return Content(reader.builder.finish(), tuple(reader.comments))


def read(text: str, starts_document: bool) -> list[Block]:
    body = front_matter_end(text) if starts_document else 0
    blocks = [Block(text[:body]), *cut_into_blocks(text[body:], _end_of_block, _parse)]
    return [block for block in blocks if block.source] or [Block("")]


SYNTAX = Syntax(read, lambda text, before: html.escape(text, quote=False))
