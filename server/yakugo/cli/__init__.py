"""The command line: the Python API, spelled for a shell."""

import io
import sys
from pkgutil import resolve_name

import click

from yakugo import YakugoError, __version__
from yakugo.cli.options import model_option
from yakugo.cli.terminal import EXIT_ERROR, print_error
from yakugo.memory import collect_seldom

COMMANDS = {
    "suggest": "writing:suggest",
    "compare": "writing:compare",
    "keep": "writing:keep",
    "check": "drafts:check",
    "fix": "drafts:fix",
    "articles": "drafts:articles",
    "align": "aligning:align",
    "mine": "terms:mine",
    "dict": "terms:dictionary",
    "glossary": "terms:glossary",
    "choices": "choosing:choices",
    "corpus": "corpus:corpus",
    "evaluate": "evaluating:command",
    "setup": "setting_up:setup",
    "doctor": "setting_up:doctor",
}


class _Commands(click.Group):
    """Loads only the module of the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *COMMANDS])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return super().get_command(ctx, cmd_name)
        command: click.Command = resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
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


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        cli(prog_name="yakugo")
    except (YakugoError, OSError) as error:
        print_error(error)
        sys.exit(EXIT_ERROR)
