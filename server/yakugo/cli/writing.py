"""The commands for a draft: `suggest`, `compare`, `check`, `fix` and `keep`."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from yakugo import Engine, Flag, InputError, Result, Settings, files, keep_word, load_settings
from yakugo.cli.options import encoding_option, format_option, markup_option, method_option, model_option
from yakugo.cli.terminal import EXIT_ERROR, EXIT_FOUND, bar, columns, print_error, print_json, print_warning, progress
from yakugo.markup import markup_of_file
from yakugo.web import WebQuery

STANDARD_INPUT = Path("-")
SHOWN_IN_MESSAGE = 3


@click.command()
@click.argument("sentence")
@format_option
@method_option
@model_option
@click.option("--web", "ask_web", is_flag=True, help="Send a few words around each span to the web, this once.")
@click.option("--show-queries", is_flag=True, help="Print exactly what --web would send, and send nothing.")
@click.option("--romaji", multiple=True, metavar="WORD", help="Take this word of the sentence for Japanese: undou.")
def suggest(
    sentence: str,
    output: str,
    method: str | None,
    use_model: bool,
    ask_web: bool,
    show_queries: bool,
    romaji: tuple[str, ...],
) -> None:
    """Show the English for the Japanese in a sentence.

    Example: yakugo suggest "He gets some 運動 at the gym."
    """
    text = _read(STANDARD_INPUT, None).text.rstrip() if sentence == "-" else sentence
    engine, settings = _engine(use_model), _settings(Path(), method)
    if romaji and (ask_web or show_queries):
        raise InputError("--romaji cannot go with --web or --show-queries. Type the word in Japanese.")
    if show_queries:
        _print_queries(engine.web_queries(text, settings), output)
        return
    result = engine.suggest(text, settings, ask_web=ask_web, romaji=romaji)
    progress.end_line()
    if output == "json":
        print_json(_record("-", flag) | {"sentence": result.text} for flag in result.flags)
        return
    if not result.flags:
        print_warning("there is no Japanese to replace in this sentence.")
    for flag in result.flags:
        click.echo("\n".join(_table(flag)), nl=False)
        click.echo("\n")
    click.echo(result.text)


@click.command()
@click.argument("sentence")
@click.argument("word")
@format_option
@model_option
def compare(sentence: str, word: str, output: str, use_model: bool) -> None:
    """Rank an English word of a sentence beside its near-synonyms, and its preposition beside others.

    Example: yakugo compare "These results show that it works." show
    """
    engine = _engine(use_model)
    flag = engine.compare(sentence, word)
    progress.end_line()
    explained = tuple(replace(each, sense="・".join(engine.nuance(each))) for each in flag.suggestions)
    if output == "json":
        print_json([_record("-", replace(flag, suggestions=explained))])
    else:
        click.echo("\n".join(_table(replace(flag, suggestions=explained))))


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
    engine = _engine(use_model)
    status = 0
    for path in chain.from_iterable(files.documents_in(given) if given.is_dir() else [given] for given in paths):
        try:
            _, result = _check_file(engine, path, markup, encoding, method)
        except InputError as error:
            print_error(error)
            status = EXIT_ERROR
            continue
        if output == "json":
            print_json(_record(str(path), flag) for flag in result.flags)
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
    if write and file == STANDARD_INPUT:
        raise InputError("--write needs a file, not standard input.")
    original, result = _check_file(_engine(use_model), file, markup, encoding, method)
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


COMMANDS = (suggest, compare, check, fix, keep)


def _engine(use_model: bool) -> Engine:
    return Engine(use_model=use_model, progress=progress, warn=print_warning)


def _settings(folder: Path, method: str | None) -> Settings:
    settings = load_settings(folder)
    return replace(settings, method=method or settings.method)


def _read(path: Path, encoding: str | None) -> files.TextFile:
    if path == STANDARD_INPUT:
        return files.decode(sys.stdin.buffer.read(files.MAX_BYTES + 1), "standard input", encoding)
    return files.read(path, encoding)


def _check_file(
    engine: Engine, path: Path, markup: str | None, encoding: str | None, method: str | None
) -> tuple[files.TextFile, Result]:
    try:
        markup = markup or markup_of_file(path).name
    except InputError as error:
        raise InputError(f"{error} To read it as plain text anyway, pass --markup text.") from error
    file = _read(path, encoding)
    try:
        result = engine.check(file.text, markup, _settings(path.parent, method))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    progress.end_line()
    return file, result


def _print_queries(queries: Sequence[WebQuery], output: str) -> None:
    progress.end_line()
    if output == "json":
        print_json(query._asdict() for query in queries)
        return
    for number, (service, address) in enumerate(dict.fromkeys(query[:2] for query in queries)):
        click.echo(f"{'If that fails, to' if number else 'To'} {service}, at {address}:")
        click.echo("\n".join(f"  {query.text}" for query in queries if query.service == service))
    click.echo("Nothing was sent.", err=True)


def _table(flag: Flag) -> Iterator[str]:
    yield click.style(flag.text, bold=True) + (
        f"  (left alone: {flag.reason_to_leave})" if flag.reason_to_leave else ""
    )
    rows = [
        [
            s.label,
            f"{s.score:4.0%} {bar(s.score, 10)}",
            "?" if s.hits is None else f"{s.hits:,}",
            f'"{s.query}"',
            s.corpus,
            _dim(s.sense),
        ]
        for s in flag.suggestions
    ]
    if rows:
        head, *lines = columns([["", "", "hits", "for", "in", ""], *rows], "<<><<<")
        yield from (f"  {line}" for line in (_dim(head), *lines))


def _dim(text: str) -> str:
    return text and click.style(text, dim=True)


def _offers(flag: Flag) -> str:
    if not flag.suggestions:
        return ""
    offers = ", ".join(suggestion.label for suggestion in flag.suggestions[:SHOWN_IN_MESSAGE])
    return f" -> {offers}{(evidence := flag.suggestions[0].evidence) and f' · {evidence}'}"


def _record(file: str, flag: Flag) -> dict[str, object]:
    suggestions = [
        {
            "text": s.text,
            "score": round(s.score, 4),
            "sense": s.sense,
            "source": s.source,
            "doubt": s.doubt or None,
            "hits": s.hits,
            "query": s.query,
            "corpus": s.corpus or None,
            "replaces": s.replaces or None,
        }
        for s in flag.suggestions
    ]
    place = {
        "line": flag.line,
        "column": flag.column,
        "end_line": flag.end_line,
        "end_column": flag.end_column,
    }
    return {"file": file, **place, "code": flag.code, "text": flag.text, "suggestions": suggestions}
