"""The command that scores the methods: `evaluate`."""

from pathlib import Path

import click

from yakugo import Corpora, CorpusError, Engine, InputError, Score, __version__, evaluate, read_problems
from yakugo.cli.options import format_option, known_method, model_option
from yakugo.cli.terminal import columns, print_json, print_warning, progress
from yakugo.evaluation import Share
from yakugo.method import NAMES


@click.command("evaluate")
@click.argument("problems_file", metavar="PROBLEMS", type=click.Path(path_type=Path, readable=False))
@click.option("--method", "methods", multiple=True, type=known_method, metavar="NAME", help="By default, all.")
@click.option("--paper-like", is_flag=True, help="Only words with 8 candidates or more, the answer among them.")
@format_option
@model_option
def command(problems_file: Path, methods: tuple[str, ...], paper_like: bool, output: str, use_model: bool) -> None:
    """Score the methods on problems whose answers are known, with your corpora.

    Example: yakugo evaluate problems.jsonl --method rules --method auto
    """
    problems = [problem for problem in read_problems(problems_file) if problem.is_paper_like or not paper_like]
    if not problems:
        raise InputError(f"{problems_file}: it holds no {'paper-like ' * paper_like}problem.")
    engine = Engine(use_model=use_model, progress=progress, warn=print_warning)
    scores = []
    for method in methods or NAMES:
        try:
            scores.append(evaluate(engine, problems, method, progress))
        except CorpusError as error:
            if methods:
                raise
            print_warning(str(error))
    progress.end_line()
    if output == "json":
        print_json(map(_record, scores))
    else:
        head = ["method", "P(with no-hits)", "P(w/o no-hits)", "no-hit ratio"]
        click.echo("\n".join(columns([head, *([s.method, *map(_cell, s[2:])] for s in scores)], "<>>>")))
        corpora = ", ".join(f"{each.name} ({each.words:,} words)" for each in Corpora().list()) or "built-in"
        click.echo(f"\nIn percent, with 95% intervals. n={len(problems)} | corpus: {corpora} | yakugo {__version__}")


def _cell(share: Share | None) -> str:
    return "{:.1f} ({:.1f}–{:.1f})".format(*share) if share else "-"


def _record(score: Score) -> dict[str, object]:
    return {
        name: {key: round(figure, 2) for key, figure in value._asdict().items()} if isinstance(value, Share) else value
        for name, value in score._asdict().items()
    }
