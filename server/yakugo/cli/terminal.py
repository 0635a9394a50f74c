"""Tables and records on standard output; progress and errors on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

EXIT_FOUND = 1
EXIT_ERROR = 2
BAR_WIDTH = 20


def print_error(error: Exception) -> None:
    progress.end_line()
    click.echo(f"error: {error}", err=True)


def print_warning(message: str) -> None:
    progress.end_line()
    click.echo(f"warning: {message}", err=True)


def print_text(text: str) -> None:
    """Into a file or a pipe as bytes, so that the line ends stay."""
    click.echo(text if sys.stdout.isatty() else text.encode(), nl=False)


def print_json(records: Iterable[object]) -> None:
    for record in records:
        click.echo(json.dumps(record, ensure_ascii=False))


def columns(rows: Sequence[Sequence[str]], alignments: str) -> Iterator[str]:
    """`alignments` has a "<" or a ">" for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, alignments, widths, strict=True)
        yield "  ".join(f"{cell:{alignment}{width}}" for cell, alignment, width in cells).rstrip()


def bar(share: float, width: int = BAR_WIDTH) -> str:
    return ("█" * round(share * width)).ljust(width)


class _ProgressPrinter:
    """Names each step once. In a terminal, a bar follows it."""

    def __init__(self) -> None:
        self._step = ""
        self._is_line_open = False

    def __call__(self, step: str, share: float | None) -> None:
        if step != self._step:
            self.end_line()
            click.echo(f"{step}...", err=True)
            self._step = step
        if share is not None and sys.stderr.isatty():
            click.echo(f"\r  {bar(share)} {share:4.0%}", err=True, nl=False)
            self._is_line_open = True

    def end_line(self) -> None:
        if self._is_line_open:
            click.echo("\r" + " " * (BAR_WIDTH + 8) + "\r", err=True, nl=False)
            self._is_line_open = False


progress = _ProgressPrinter()
