"""Readers that set markup aside and hand on prose. A markup is one module, listed here."""

from pathlib import PurePath

from yakugo.errors import InputError
from yakugo.markup.blocks import Markup
from yakugo.markup.markdown import MARKDOWN
from yakugo.markup.plain import PLAIN

MARKUPS = {markup.name: markup for markup in (PLAIN, MARKDOWN)}

# Read as plain text, these would have their commands and labels rewritten.
_UNSUPPORTED_SUFFIXES = (".tex", ".rst", ".typ", ".org", ".html", ".htm", ".xml", ".ipynb", ".pdf", ".docx")


def markup_named(name: str) -> Markup:
    if name not in MARKUPS:
        raise InputError(f'there is no markup named "{name}". yakugo reads: {", ".join(MARKUPS)}.')
    return MARKUPS[name]


def markup_by_suffix(path: PurePath) -> Markup | None:
    return next((markup for markup in MARKUPS.values() if path.suffix.lower() in markup.suffixes), None)


def is_unsupported(path: PurePath) -> bool:
    return path.suffix.lower() in _UNSUPPORTED_SUFFIXES


def markup_of_file(path: PurePath) -> Markup:
    """The markup of a file that the user named. An unknown suffix means plain text."""
    if is_unsupported(path):
        raise InputError(f"{path}: yakugo reads only plain text and Markdown.")
    return markup_by_suffix(path) or PLAIN
