"""The command for the choices that the writer has accepted."""

import click

from yakugo import InputError, forget_choices, list_choices
from yakugo.cli.options import format_option
from yakugo.cli.terminal import columns, print_json
from yakugo.wording import counted


@click.command()
@click.option("--forget", "word", metavar="WORD", help="Erase the choices for this Japanese word.")
@click.option("--clear", is_flag=True, help="Erase them all.")
@format_option
def choices(word: str | None, clear: bool, output: str) -> None:
    """List the English that you accepted in your editor, which ranks higher from then on.

    Example: yakugo choices --forget 運動
    """
    if clear and word is not None:
        raise InputError("give either --forget or --clear.")
    if clear or word is not None:
        click.echo(f"Erased {counted(forget_choices(word), 'choice')}.", err=True)
    elif output == "json":
        print_json(choice._asdict() for choice in list_choices())
    elif rows := [[japanese, english, f"{weight:.1f}"] for japanese, english, weight in list_choices()]:
        click.echo("\n".join(columns(rows, "<<>")))
