"""The commands for a sentence or a word: `suggest`, `compare` and `keep`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from yakugo import Flag, InputError, keep_word, load_settings
from yakugo.cli.options import format_option, method_option, model_option
from yakugo.cli.shared import STANDARD_INPUT, new_engine, read_input, record, settings_for
from yakugo.cli.terminal import bar, columns, print_json, print_warning, progress
from yakugo.web import WebQuery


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
    text = read_input(STANDARD_INPUT, None).text.rstrip() if sentence == "-" else sentence
    engine, settings = new_engine(use_model), settings_for(Path(), method)
    if romaji and (ask_web or show_queries):
        raise InputError("--romaji cannot go with --web or --show-queries. Type the word in Japanese.")
    if show_queries:
        _print_queries(engine.web_queries(text, settings), output)
        return
    result = engine.suggest(text, settings, ask_web=ask_web, romaji=romaji)
    progress.end_line()
    if output == "json":
        print_json(record("-", flag) | {"sentence": result.text} for flag in result.flags)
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
    engine = new_engine(use_model)
    flag = engine.compare(sentence, word)
    progress.end_line()
    explained = tuple(replace(each, sense="・".join(engine.nuance(each))) for each in flag.suggestions)
    if output == "json":
        print_json([record("-", replace(flag, suggestions=explained))])
    else:
        click.echo("\n".join(_table(replace(flag, suggestions=explained))))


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
            _dim(s.remark),
        ]
        for s in flag.suggestions
    ]
    if rows:
        head, *lines = columns([["", "", "hits", "for", "in", ""], *rows], "<<><<<")
        yield from (f"  {line}" for line in (_dim(head), *lines))


def _dim(text: str) -> str:
    return text and click.style(text, dim=True)
