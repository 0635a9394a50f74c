"""Run a tree-sitter grammar so that its offsets are those of our text."""

import re
import time
from collections.abc import Callable

from tree_sitter import Language, Node, Parser

from yakugo.errors import InputError

# The grammars read on to a paragraph's end from each mark that is not closed. A real block takes milliseconds.
MAX_PARSING_S = 2
READ_AT_ONCE = 4096
_NOT_PLAIN = re.compile(r"[^\t\n -~]")


def in_ascii(source: str) -> str:
    """A copy in which a byte is a character. A letter stays a letter, and a mark may still stand beside emphasis."""
    return _NOT_PLAIN.sub(_plain, source)


def tree_of(text: str, grammar: Callable[[], object]) -> Node:
    """`text` is in ASCII. The grammars want its last line ended, so the last node may end one past it."""
    data, deadline = f"{text}\n".encode(), time.thread_time() + MAX_PARSING_S

    def read(start: int, point: object) -> bytes:
        return data[start : start + READ_AT_ONCE] if time.thread_time() < deadline else b""

    tree = Parser(Language(grammar())).parse(read)
    if time.thread_time() >= deadline:
        raise InputError("a paragraph takes too long to read. Split it up, or close its marks.")
    return tree.root_node


def _plain(match: re.Match[str]) -> str:
    return "x" if match[0].isalnum() else " " if match[0] == "\ufeff" else "'"
