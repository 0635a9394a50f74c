"""Run a tree-sitter grammar so that its offsets are those of our text."""

import re
from collections.abc import Callable

from tree_sitter import Language, Node, Parser

from yakugo.errors import InputError

MAX_OPENERS = 2000  # The grammars read on to the paragraph's end from each one that is not closed.
_OPENER = re.compile(r"(?<!\w)[*`|]++(?=[^\s|+-])|\[")
_NOT_PLAIN = re.compile(r"[^\t\n -~]")


def in_ascii(source: str) -> str:
    """A copy in which a byte is a character. A letter stays a letter, and a mark may still stand beside emphasis."""
    return _NOT_PLAIN.sub(_plain, source)


def tree_of(text: str, grammar: Callable[[], object]) -> Node:
    """`text` is in ASCII. The grammars want its last line ended, so the last node may end one past it."""
    if any(len(_OPENER.findall(paragraph)) > MAX_OPENERS for paragraph in re.split(r"\n *+\n", text)):
        raise InputError(f"a paragraph has over {MAX_OPENERS:,} marks, which is the limit. Split it up.")
    return Parser(Language(grammar())).parse(f"{text}\n".encode()).root_node


def _plain(match: re.Match[str]) -> str:
    return "x" if match[0].isalnum() else " " if match[0] == "\ufeff" else "'"
