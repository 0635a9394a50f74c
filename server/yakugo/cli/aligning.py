"""The command `align`."""

from pathlib import Path

import click

import yakugo
from yakugo.alignment import formats
from yakugo.alignment.results import METHODS
from yakugo.cli.options import encoding_option, output_option
from yakugo.cli.terminal import print_text, print_warning, progress


@click.command()
@click.argument("source", type=click.Path(path_type=Path, readable=False))
@click.argument("english", type=click.Path(path_type=Path, readable=False))
@click.option("--lines", is_flag=True, help="Take each line for one segment.")
@click.option("--method", type=click.Choice(METHODS), default="auto", help="gale-church reads only the lengths.")
@click.option("--format", type=click.Choice(formats.NAMES), help="By default, the suffix of --output, or tsv.")
@output_option
@click.option("--languages", nargs=2, metavar="TAG TAG", help="For TMX. By default, ja-JP en-US.")
@encoding_option
def align(
    source: Path,
    english: Path,
    lines: bool,
    method: str,
    format: str | None,
    output: Path | None,
    languages: tuple[str, str] | None,
    encoding: str | None,
) -> None:
    """Pair the sentences of a document and its English translation, or of two folders of them.

    Example: yakugo align report.ja.docx report.en.docx --output report.html
    """
    if format == formats.LINES and not output:
        raise yakugo.InputError("--format lines writes two files. Give the start of their names with --output.")
    alignment = yakugo.align(
        source, english, lines=lines, method=method, encoding=encoding, progress=progress, warn=print_warning
    )
    progress.end_line()
    if output:
        yakugo.save_alignment(alignment, output, format, languages)
    else:
        print_text(yakugo.format_alignment(alignment, format or "tsv", languages))
    click.echo(alignment, err=True)
