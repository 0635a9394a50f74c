"""The ways to choose among a gap's candidates."""

import re
from typing import NamedTuple

from yakugo.errors import InputError

# Each with the words that it takes on the left and on the right, where the user can choose them.
_WINDOWS = {
    "auto": None,
    "candidates": None,
    "fixed-words": (2, 0),
    "fixed-pos": (2, 1),
    "contentive": None,
    "rules": None,
    "variable-length": (3, 3),
    "integrated": None,
}
NAMES = tuple(_WINDOWS)
WANTED = f'one of {", ".join(NAMES)}; a window of up to 5 words may follow, as in "fixed-words:1,2"'


class Method(NamedTuple):
    name: str
    left: int = 0
    right: int = 0

    @property
    def needs_tags(self) -> bool:
        return self.name not in ("auto", "candidates", "fixed-words")


AUTO = Method("auto")


def is_method(text: object) -> bool:
    name, colon, window = str(text).partition(":")
    return name in _WINDOWS and (not colon or bool(_WINDOWS[name] and re.fullmatch("[0-5],[0-5]", window)))


def method_named(text: str) -> Method:
    if not is_method(text):
        raise InputError(f'there is no method "{text}". It must be {WANTED}.')
    name, _, window = text.partition(":")
    return Method(name, *(map(int, window.split(",")) if window else _WINDOWS[name] or ()))
