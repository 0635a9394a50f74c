"""The commands for a draft: `suggest`, `check`, `fix` and `keep`."""

import codecs
import json
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click

from yakugo import Engine, Flag, InputError, Result, files, keep_word, load_settings
from yakugo.cli.terminal import EXIT_ERROR, EXIT_FOUND, bar, print_error, print_warning, progress
from yakugo.markup import MARKUPS, markup_of_file

STANDARD_INPUT = Path("-")
SHOWN_IN_MESSAGE = 3


def _known_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f'there is no encoding "{name}". Try utf-8, cp932 or cp1252.') from None


model_option = click.option(
    "--no-model", "use_model", flag_value=False, default=True, help="Neither download nor use the model."
)
format_option = click.option(
    "--format", "output", type=click.Choice(["text", "json"]), default="text", help="json is JSON Lines."
)
markup_option = click.option("--markup", type=click.Choice(list(MARKUPS)), help="By default, the suffix tells.")
encoding_option = click.option("--encoding", callback=_known_encoding, help="By default, the bytes tell.")


@click.command()
@click.argument("sentence")
@format_option
@model_option
def suggest(sentence: str, output: str, use_model: bool) -> None:
    """Show the English for the Japanese in a sentence.

    Example: yakugo suggest "He gets some 運動 at the gym."
    """
    text = _read(STANDARD_INPUT, None).text.rstrip() if sentence == "-" else sentence
    result = _engine(use_model).suggest(text)
    progress.end_line()
    if output == "json":
        for flag in result.flags:
            click.echo(_record("-", flag, sentence=result.text))
        return
    if not result.flags:
        print_warning("there is no Japanese to replace in this sentence.")
    for flag in result.flags:
        click.echo("\n".join(_table(flag)), nl=False)
        click.echo("\n")
    click.echo(result.text)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True, readable=False))
@format_option
@markup_option
@encoding_option
@model_option
def check(paths: tuple[Path, ...], output: str, markup: str | None, encoding: str | None, use_model: bool) -> None:
    """List the Japanese left in files or folders. Exits with 1 if there is any.

    Example: yakugo check paper.md notes/
    """
    engine = _engine(use_model)
    status = 0
    for path in chain.from_iterable(files.documents_in(given) if given.is_dir() else [given] for given in paths):
        try:
            _, result = _check_file(engine, path, markup, encoding)
        except InputError as error:
            print_error(error)
            status = EXIT_ERROR
            continue
        for flag in result.flags:
            offers = ", ".join(suggestion.text for suggestion in flag.suggestions[:SHOWN_IN_MESSAGE])
            line = f"{path}:{flag.line}:{flag.column}: {flag.message}{offers and f' -> {offers}'}"
            click.echo(_record(str(path), flag) if output == "json" else line)
            status = status or EXIT_FOUND
    sys.exit(status)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@click.option("--write", is_flag=True, help="Replace the file instead of printing the result.")
@markup_option
@encoding_option
@model_option
def fix(file: Path, write: bool, markup: str | None, encoding: str | None, use_model: bool) -> None:
    """Replace the Japanese in a file with its best English.

    Example: yakugo fix paper.md --write
    """
    if write and file == STANDARD_INPUT:
        raise InputError("--write needs a file, not standard input.")
    original, result = _check_file(_engine(use_model), file, markup, encoding)
    if write:
        files.write_edits(file, original, result.edits)
    else:
        click.echo(result.text.encode(), nl=False)  # As bytes, so that the line ends stay.
    for flag in result.left_alone:
        click.echo(f"{file}:{flag.line}:{flag.column}: left {flag.text} alone: {flag.reason_to_leave}", err=True)


@click.command()
@click.argument("words", nargs=-1)
@click.option("--remove", is_flag=True, help="Flag these words again.")
def keep(words: tuple[str, ...], remove: bool) -> None:
    """Keep words in Japanese for good. With no words, list those that are kept.

    Example: yakugo keep 柔道
    """
    for word in words:
        keep_word(word, keep=not remove)
    for word in () if words else sorted(load_settings(Path()).keep):
        click.echo(word)


COMMANDS = (suggest, check, fix, keep)


def _engine(use_model: bool) -> Engine:
    return Engine(use_model=use_model, progress=progress, warn=print_warning)


def _read(path: Path, encoding: str | None) -> files.TextFile:
    if path == STANDARD_INPUT:
        return files.decode(sys.stdin.buffer.read(files.MAX_BYTES + 1), "standard input", encoding)
    return files.read(path, encoding)


def _check_file(engine: Engine, path: Path, markup: str | None, encoding: str | None) -> tuple[files.TextFile, Result]:
    try:
        markup = markup or markup_of_file(path).name
    except InputError as error:
        raise InputError(f"{error} To read it as plain text anyway, pass --markup text.") from error
    file = _read(path, encoding)
    try:
        result = engine.check(file.text, markup, load_settings(path.parent))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    progress.end_line()
    return file, result


def _table(flag: Flag) -> Iterator[str]:
    yield click.style(flag.text, bold=True) + (
        f"  (left alone: {flag.reason_to_leave})" if flag.reason_to_leave else ""
    )
    width = max((len(suggestion.text) for suggestion in flag.suggestions), default=0)
    for suggestion in flag.suggestions:
        evidence = click.style(suggestion.sense, dim=True)
        yield f"  {suggestion.text:{width}}  {suggestion.score:4.0%} {bar(suggestion.score, 10)}  {evidence}"


def _record(file: str, flag: Flag, **more: str) -> str:
    suggestions = [
        {
            "text": s.text,
            "score": round(s.score, 4),
            "sense": s.sense,
            "source": s.source,
            "doubt": s.doubt or None,
        }
        for s in flag.suggestions
    ]
    place = {
        "line": flag.line,
        "column": flag.column,
        "end_line": flag.end_line,
        "end_column": flag.end_column,
    }
    record = {"file": file, **place, "code": flag.code, "text": flag.text, "suggestions": suggestions, **more}
    return json.dumps(record, ensure_ascii=False)
