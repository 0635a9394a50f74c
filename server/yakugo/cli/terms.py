"""The commands for terms: `mine`, `dict` and `glossary`."""

from collections.abc import Iterable
from pathlib import Path

import click

import yakugo
from yakugo import Imported, Term, jobs, saving, terminology
from yakugo.cli.options import encoding_option, format_option, output_option
from yakugo.cli.terminal import columns, print_json, print_text, print_warning, progress
from yakugo.settings import project_folder
from yakugo.term import DICTIONARY
from yakugo.vocabulary import jmdict, writing
from yakugo.wording import counted

FILE = click.Path(path_type=Path, readable=False)
terms_format_option = click.option(
    "--format", type=click.Choice(list(writing.WRITERS)), help="By default, the suffix of --output, or tsv."
)


@click.command()
@click.argument("pairs", nargs=-1, required=True, type=FILE)
@click.option("--method", type=click.Choice(terminology.METHODS), default="auto", help="rcl is Echizen-ya et al.'s.")
@click.option("--no-dictionary", "use_dictionary", flag_value=False, default=True, help="Use nothing but the pairs.")
@click.option("--min-score", type=click.FloatRange(0, 1), default=terminology.LEAST_SCORE, show_default=True)
@click.option("--save", is_flag=True, help="Add the results to your glossary instead of printing them.")
@terms_format_option
@output_option
@encoding_option
def mine(
    pairs: tuple[Path, ...],
    method: str,
    use_dictionary: bool,
    min_score: float,
    save: bool,
    format: str | None,
    output: Path | None,
    encoding: str | None,
) -> None:
    """Find the terms and templates in pairs of sentences, from TSV, CSV, XLSX or TMX.

    Example: yakugo mine report.aligned.tsv --output terms.csv
    """
    sentences = yakugo.read_pairs(pairs, encoding)
    terms = yakugo.mine(
        sentences,
        method=method,
        use_dictionary=use_dictionary,
        least_score=min_score,
        processes=jobs.PROCESSES,
        progress=progress,
    )
    progress.end_line()
    if format or output or not save:
        _write(terms, format, output, pairs)
    if save:
        click.echo(f"glossary: {counted(yakugo.save_terms(terms), 'term')} saved", err=True)


@click.group("dict")
def dictionary() -> None:
    """Import your dictionaries, and look words up."""


@dictionary.command("import")
@click.argument("file", type=FILE)
@click.option("--name", help="By default, the file's. One of that name is replaced.")
@encoding_option
def import_(file: Path, name: str | None, encoding: str | None) -> None:
    """Import Eijiro, Waeijiro, PDIC, Yomitan, EDICT, JMdict, TBX, UTX, TSV, CSV or XLSX.

    Example: yakugo dict import WAEIJI-144.TXT --name waeijiro
    """
    _report(yakugo.import_dictionary(file, name, encoding=encoding, progress=progress))


@dictionary.command("list")
@format_option
def list_(output: str) -> None:
    """List your dictionaries."""
    found = yakugo.list_dictionaries()
    if output == "json":
        print_json(each._asdict() for each in found)
    else:
        for line in columns([[each.name, counted(each.terms, "term"), each.file] for each in found], "<><"):
            click.echo(line)


@dictionary.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an imported dictionary. The file that it came from stays."""
    yakugo.remove_dictionary(name)


@dictionary.command()
@click.argument("word")
@format_option
def lookup(word: str, output: str) -> None:
    """Show what each glossary and dictionary has for a Japanese word."""
    found = [(*term[:2], term.source.removeprefix(DICTIONARY), term.note) for term in yakugo.look_up(word)]
    if output == "json":
        print_json(dict(zip(("japanese", "english", "dictionary", "note"), row, strict=True)) for row in found)
    elif found:
        click.echo("\n".join(columns([(*row[1:3], row[0], row[3]) for row in found], "<<<<")))
    else:
        print_warning(f"no dictionary has {word}.")


@dictionary.command()
@click.argument("name", required=False)
@terms_format_option
@output_option
def export(name: str | None, format: str | None, output: Path | None) -> None:
    """Write out one dictionary, or the "glossary". By default, all of them."""
    _write(yakugo.stored_terms(name), format, output, ())


@dictionary.command()
@click.argument("file", default=jmdict.URL)
def update(file: str) -> None:
    """Refresh JMdict from EDRDG, or from a file or another address. A bad one changes nothing."""
    entries = yakugo.update_jmdict(file, progress)
    progress.end_line()
    click.echo(f"JMdict: {entries:,} entries. Restart your editor's server to use them.")


@click.group()
def glossary() -> None:
    """Keep the terms that must come first."""


@glossary.command()
@click.argument("japanese")
@click.argument("english")
@click.option("--note", default="", help="It is shown beside the offer.")
@click.option("--project", is_flag=True, help="Add it to the project's yakugo-glossary.tsv instead of your own.")
def add(japanese: str, english: str, note: str, project: bool) -> None:
    """Add a term.

    Example: yakugo glossary add 恒温槽 thermobath
    """
    yakugo.add_term(japanese, english, note, project_folder(Path()) if project else None)


@glossary.command("remove")
@click.argument("japanese")
@click.argument("english", required=False)
def remove_term(japanese: str, english: str | None) -> None:
    """Take a term out of your own glossary, or all those for a word."""
    if not yakugo.remove_term(japanese, english):
        raise yakugo.InputError("your own glossary has no such term. A project's is a file that you can edit.")


@glossary.command("import")
@click.argument("file", type=FILE)
@encoding_option
def import_terms(file: Path, encoding: str | None) -> None:
    """Add a list of terms, such as a mined one that you have reviewed."""
    _report(yakugo.import_glossary(file, encoding))


def _write(terms: Iterable[Term], format: str | None, output: Path | None, inputs: Iterable[Path]) -> None:
    if output:
        text = yakugo.format_terms(terms, format or saving.format_of(output, list(writing.WRITERS)))
        saving.save_results({output: text}, map(str, inputs))
    else:
        print_text(yakugo.format_terms(terms, format or "tsv"))


def _report(imported: Imported) -> None:
    progress.end_line()
    for line in imported.skipped:
        click.echo(line, err=True)
    click.echo(f"{imported.name}: {counted(imported.terms, 'term')} imported")
