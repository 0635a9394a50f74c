"""Readers that set markup aside and hand on prose. A markup is one module, listed here and loaded when it is met."""

from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from yakugo.errors import InputError
from yakugo.markup.blocks import Macros, Syntax


class Markup(NamedTuple):
    name: str
    module: str
    suffixes: tuple[str, ...]
    language_ids: tuple[str, ...]  # What editors call it.
    file_names: tuple[str, ...] = ()

    def syntax(self, macros: Macros = ()) -> Syntax:
        syntax: Syntax = import_module(f"{__name__}.{self.module}").SYNTAX
        return syntax.with_macros(macros) if macros and syntax.with_macros else syntax


PLAIN = Markup("text", "plain", (".txt", ".text"), ("plaintext", "text"))
HTML = Markup("html", "html", (".html", ".htm", ".xhtml"), ("html", "mhtml", "xhtml"))
_ALL = (
    PLAIN,
    Markup("markdown", "markdown", (".md", ".markdown", ".mdown", ".qmd", ".rmd"), ("markdown", "quarto", "rmd")),
    Markup("latex", "latex", (".tex", ".ltx", ".latex"), ("latex", "tex", "plaintex")),
    Markup("rst", "rst", (".rst", ".rest"), ("restructuredtext", "rst")),
    Markup("typst", "typst", (".typ",), ("typst",)),
    HTML,
    Markup("org", "org", (".org",), ("org",)),
    Markup("git-commit", "git_commit", (), ("git-commit", "gitcommit"), ("COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG")),
)
MARKUPS = {markup.name: markup for markup in _ALL}

# Read as plain text, these would have their keys and commands rewritten.
_UNSUPPORTED_SUFFIXES = (".bib", ".cls", ".sty", ".xml", ".ipynb", ".pdf", ".docx")


def markup_named(name: str) -> Markup:
    if name not in MARKUPS:
        raise InputError(f'there is no markup named "{name}". yakugo reads: {", ".join(MARKUPS)}.')
    return MARKUPS[name]


def markup_by_name_of(path: PurePath) -> Markup | None:
    return next((each for each in _ALL if path.suffix.lower() in each.suffixes or path.name in each.file_names), None)


def is_unsupported(path: PurePath) -> bool:
    return path.suffix.lower() in _UNSUPPORTED_SUFFIXES


def markup_of_file(path: PurePath) -> Markup:
    """The markup of a file that the user named. An unknown suffix means plain text."""
    if is_unsupported(path):
        raise InputError(f"{path}: yakugo does not check {path.suffix} files.")
    return markup_by_name_of(path) or PLAIN


def markup_in_editor(language_id: str, path: PurePath) -> Markup:
    """An editor that does not know a markup calls it plain text, so then the file's name decides."""
    markup = next((each for each in _ALL if language_id in each.language_ids), None)
    return markup if markup and markup is not PLAIN and not is_unsupported(path) else markup_of_file(path)
