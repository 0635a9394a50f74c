"""The commands for the user's English: `corpus add`, `list`, `remove` and `query`."""

from pathlib import Path

import click

from yakugo import ClusterCorpora, Corpora, Hits
from yakugo.cli.options import encoding_option, format_option
from yakugo.cli.terminal import bar, columns, print_json, print_warning, progress
from yakugo.wording import counted

NAMED_KINDS = 5

cluster_option = click.option("--cluster", is_flag=True, help="Use the OpenSearch cluster of your settings.")


@click.group()
def corpus() -> None:
    """Index the English of your field, and search it."""


@corpus.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--name", required=True, help="The corpus to make, or to add to.")
@encoding_option
@cluster_option
def add(paths: tuple[Path, ...], name: str, encoding: str | None, cluster: bool) -> None:
    """Index text, Markdown, HTML, PDF and DOCX files. Run it again to take in what changed.

    Example: yakugo corpus add papers/ --name papers
    """
    changes = _corpora(cluster).add(paths, name, encoding)
    progress.end_line()
    if kinds := changes.other_kinds:
        named = ", ".join([*kinds][:NAMED_KINDS]) + (", …" if len(kinds) > NAMED_KINDS else "")
        click.echo(f"Passed over {counted(sum(kinds.values()), 'file')} of other kinds: {named}", err=True)
    click.echo(f"{name}: {changes}")


@corpus.command("list")
@format_option
@cluster_option
def list_(output: str, cluster: bool) -> None:
    """List your corpora."""
    summaries = _corpora(cluster).list()
    if output == "json":
        print_json(summary._asdict() for summary in summaries)
        return
    rows = [
        [s.name, counted(s.files, "file"), counted(s.words, "word"), f"{s.bytes / 1e6:,.1f} MB", state]
        for s in summaries
        for state in ["" if s.is_tagged or cluster else "not yet tagged to its end"]
    ]
    for line in columns(rows, "<>>><"):
        click.echo(line)


@corpus.command()
@click.argument("name")
@cluster_option
def remove(name: str, cluster: bool) -> None:
    """Delete a corpus's index. Your files stay."""
    _corpora(cluster).remove(name)


@corpus.command()
@click.argument("query")
@click.option("--corpus", "name", help='One corpus, or "built-in". By default, all of yours together.')
@click.option("--examples", type=int, default=5, show_default=True, help="How many sentences to show.")
@click.option("--fillers", type=int, default=10, show_default=True, help="How many fillers to list.")
@format_option
@cluster_option
def query(query: str, name: str | None, examples: int, fillers: int, output: str, cluster: bool) -> None:
    """Count a phrase, and show examples.

    \b
    *        any one word
    *2       zero to two words
    /DT      a word whose Penn tag starts with DT
    read*VB  any form of "read" whose tag starts with VB
    a|b      either word

    Example: yakugo corpus query "heavy * of"
    """
    hits = _corpora(cluster).query(query, name, examples, fillers)
    progress.end_line()
    if output == "json":
        print_json([hits.as_json()])
    else:
        _print_hits(hits, "sentence" if cluster else "hit")


def _corpora(cluster: bool) -> Corpora | ClusterCorpora:
    return (ClusterCorpora if cluster else Corpora)(progress=progress, warn=print_warning)


def _print_hits(hits: Hits, unit: str) -> None:
    click.echo(f'{counted(hits.hits, unit)} for "{hits.query}"')
    rows = [[f.text or "(nothing)", f"{f.hits:,}", bar(f.hits / hits.fillers[0].hits, 10)] for f in hits.fillers]
    if rows:
        click.echo("\n" + "\n".join(f"  {line}" for line in columns(rows, "<><")))
    for text, file, _, start, end in hits.examples:
        click.echo(f"\n  {text[:start]}{click.style(text[start:end], bold=True, underline=True)}{text[end:]}")
        click.secho(f"    {file}", dim=True)
