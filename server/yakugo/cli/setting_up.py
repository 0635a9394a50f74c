"""The commands for the installation: `setup` and `doctor`."""

import platform
import sys
from pathlib import Path

import click

from yakugo import __version__, check_health, set_up
from yakugo.cli.options import format_option
from yakugo.cli.terminal import EXIT_ERROR, print_json, print_warning, progress


@click.command()
@click.option(
    "--from",
    "model_files",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="Take the model's and the tagger's files from this folder instead of the network.",
)
def setup(model_files: Path | None) -> None:
    """Index the dictionary and fetch the model and the tagger now, not on first use. Builds again what is damaged."""
    set_up(progress, model_files, print_warning)
    progress.end_line()
    click.echo("yakugo is ready.")


@click.command()
@click.option("--online", is_flag=True, help="Also ask each web service about a fixed phrase.")
@format_option
def doctor(online: bool, output: str) -> None:
    """Report what is set up, what is missing and how to mend it."""
    checks = check_health(online=online)
    if output == "json":
        print_json(check._asdict() for check in checks)
    else:
        click.echo(f"yakugo {__version__}, Python {platform.python_version()}, {platform.system()}")
        click.echo("\n".join(f"{check.part:12} {check.state:8} {check.detail}" for check in checks))
    if any(check.state == "broken" for check in checks):
        sys.exit(EXIT_ERROR)
