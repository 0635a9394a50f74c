"""What every markup reader gives: blocks of whole lines, each with its prose."""

import re
from collections.abc import Callable
from typing import NamedTuple

from yakugo.markup.prose import Prose

LINE_END = re.compile(r"\r\n|\r|\n")  # As LSP has it. `str.splitlines` knows more.


class Block(NamedTuple):
    """Whole lines that read the same alone as after the text before them. Offsets count from their start."""

    source: str
    passages: tuple[Prose, ...] = ()
    comments: tuple[tuple[int, str], ...] = ()  # Each with its offset, and without its comment marks.
    labels: frozenset[str] = frozenset()  # The link labels that it defines.


class Markup(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    language_ids: tuple[str, ...]  # What editors call it.
    # Cuts a text into one block or more. The flag tells whether the text starts its document.
    read: Callable[[str, bool], list[Block]]
    escape: Callable[[str], str]  # Makes English safe to insert.
