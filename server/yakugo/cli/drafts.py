"""The commands for files: `check`, `fix` and `articles`."""

import difflib
import re
import sys
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import click

from yakugo import Flag, InputError, Result, Settings, files, folders
from yakugo.cli.options import encoding_option, format_option, markup_option, method_option, model_option
from yakugo.cli.shared import STANDARD_INPUT, new_engine, read_input, record, settings_for
from yakugo.cli.terminal import EXIT_ERROR, EXIT_FOUND, print_error, print_json, print_text, progress
from yakugo.markup import markup_by_name_of, markup_of_file

SHOWN_IN_MESSAGE = 3


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True, readable=False))
@format_option
@markup_option
@encoding_option
@method_option
@model_option
def check(
    paths: tuple[Path, ...], output: str, markup: str | None, encoding: str | None, method: str | None, use_model: bool
) -> None:
    """List the Japanese left in files or folders. Exits with 1 if there is any.

    Example: yakugo check paper.md notes/
    """
    engine = new_engine(use_model)
    status = 0
    for path in chain.from_iterable(map(_documents_at, paths)):
        try:
            _, result = _check_file(engine.check, path, markup, encoding, method)
        except InputError as error:
            print_error(error)
            status = EXIT_ERROR
            continue
        if output == "json":
            print_json(record(str(path), flag) for flag in result.flags)
        else:
            for flag in result.flags:
                click.echo(f"{path}:{flag.line}:{flag.column}: {flag.message}{_offers(flag)}")
        status = status or (EXIT_FOUND if result.flags else 0)
    sys.exit(status)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@click.option("--write", is_flag=True, help="Replace the file instead of printing the result.")
@markup_option
@encoding_option
@method_option
@model_option
def fix(file: Path, write: bool, markup: str | None, encoding: str | None, method: str | None, use_model: bool) -> None:
    """Replace the Japanese in a file with its best English.

    Example: yakugo fix paper.md --write
    """
    _check_writable(file, write)
    original, result = _check_file(new_engine(use_model).check, file, markup, encoding, method)
    if write:
        files.write_edits(file, original, result.edits)
    else:
        print_text(result.text)
    for flag in result.left_alone:
        click.echo(f"{file}:{flag.line}:{flag.column}: left {flag.text} alone: {flag.reason_to_leave}", err=True)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@click.option("--write", is_flag=True, help="Replace the file instead of printing the result.")
@click.option("--diff", is_flag=True, help="Print only the lines that change, as a unified diff.")
@format_option
@markup_option
@encoding_option
def articles(file: Path, write: bool, diff: bool, output: str, markup: str | None, encoding: str | None) -> None:
    """Put in the articles that a file lacks, and mend those that are surely wrong.

    Example: yakugo articles paper.tex --diff
    """
    _check_writable(file, write)
    original, result = _check_file(new_engine(use_model=True).articles, file, markup, encoding, None)
    if write:
        files.write_edits(file, original, result.edits)
    if output == "json":
        print_json(record(str(file), flag) for flag in result.flags)
    elif diff:
        _print_diff(str(file), result)
    elif not write:
        print_text(result.text)


def _documents_at(path: Path) -> Iterable[Path]:
    return filter(markup_by_name_of, folders.files_in(path)) if path.is_dir() else [path]


def _check_writable(file: Path, write: bool) -> None:
    if write and file == STANDARD_INPUT:
        raise InputError("--write needs a file, not standard input.")


def _print_diff(name: str, result: Result) -> None:
    """No edit adds or removes a line, so each changed line is a hunk. In a terminal, the changed words stand out."""
    old_lines, new_lines = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (result.original, result.text))
    changed = [(n, old, new) for n, (old, new) in enumerate(zip(old_lines, new_lines, strict=True), 1) if old != new]
    parts = [f"--- {name}\n+++ {name}\n"] if changed else []
    for number, old, new in changed:
        end = "" if old.endswith("\n") else "\n\\ No newline at end of file\n"
        parts.append(f"@@ -{number} +{number} @@\n-{_marked(old, new, 'red')}{end}+{_marked(new, old, 'green')}{end}")
    print_text("".join(parts))


def _marked(line: str, other: str, colour: str) -> str:
    if not sys.stdout.isatty():
        return line
    words = line.split(" ")
    blocks = difflib.SequenceMatcher(None, words, other.split(" ")).get_matching_blocks()
    same = {at for start, _, size in blocks for at in range(start, start + size)}
    return " ".join(word if at in same else click.style(word, fg=colour, bold=True) for at, word in enumerate(words))


def _check_file(
    examine: Callable[[str, str, Settings], Result],
    path: Path,
    markup: str | None,
    encoding: str | None,
    method: str | None,
) -> tuple[files.TextFile, Result]:
    try:
        markup = markup or markup_of_file(path).name
    except InputError as error:
        raise InputError(f"{error} To read it as plain text anyway, pass --markup text.") from error
    file = read_input(path, encoding)
    try:
        result = examine(file.text, markup, settings_for(path.parent, method))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    progress.end_line()
    return file, result


def _offers(flag: Flag) -> str:
    if not flag.suggestions:
        return ""
    offers = ", ".join(suggestion.label for suggestion in flag.suggestions[:SHOWN_IN_MESSAGE])
    return f" -> {offers}{(evidence := flag.suggestions[0].evidence) and f' · {evidence}'}"
