"""The options that several commands share."""

import codecs
from pathlib import Path

import click

from yakugo import InputError
from yakugo.markup import MARKUPS
from yakugo.method import NAMES, method_named


def _known_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f'there is no encoding "{name}". Try utf-8, cp932 or cp1252.') from None


def known_method(name: str) -> str:
    try:
        method_named(name)
    except InputError as error:
        raise click.BadParameter(str(error)) from None
    return name


model_option = click.option(
    "--no-model", "use_model", flag_value=False, default=True, help="Neither download nor use the model."
)
format_option = click.option(
    "--format", "output", type=click.Choice(["text", "json"]), default="text", help="json is JSON Lines."
)
markup_option = click.option("--markup", type=click.Choice(list(MARKUPS)), help="By default, the suffix tells.")
encoding_option = click.option("--encoding", callback=_known_encoding, help="By default, the bytes tell.")
output_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path, dir_okay=False), help="Write this file instead of printing."
)
method_option = click.option("--method", type=known_method, metavar="NAME", help=f"How to choose: {', '.join(NAMES)}.")
