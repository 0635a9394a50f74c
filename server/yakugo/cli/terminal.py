"""Progress and errors, on standard error."""

import sys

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
