"""The command line: the Python API, spelled for a shell."""

import gc
import io
import sys

import click

from yakugo import YakugoError, __version__
from yakugo.cli import aligning, choosing, corpus, drafts, evaluating, setting_up, terms, writing
from yakugo.cli.options import model_option
from yakugo.cli.terminal import EXIT_ERROR, print_error
from yakugo.jobs import OBJECTS_BETWEEN_COLLECTIONS


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="yakugo")
def cli() -> None:
    """Write English, with Japanese for the words that you lack. yakugo finds the English that fits."""


@cli.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Talk on standard input and output (the default).")
@model_option
def serve(use_model: bool) -> None:
    """Run the language server. Your editor starts this."""
    from yakugo.lsp import serve_stdio

    serve_stdio(use_model)


for command in (
    *writing.COMMANDS,
    *drafts.COMMANDS,
    aligning.align,
    *terms.COMMANDS,
    choosing.choices,
    corpus.corpus,
    evaluating.command,
    *setting_up.COMMANDS,
):
    cli.add_command(command)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        cli(prog_name="yakugo")
    except (YakugoError, OSError) as error:
        print_error(error)
        sys.exit(EXIT_ERROR)
