"""Time the longer jobs through each interface, at a usual size and at ten times that."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import yakugo
from benchmarks.speed.client import Client
from benchmarks.speed.drafts import Drafts
from benchmarks.speed.timing import milliseconds, run

QUERY, SENTENCE = "the * of the", "These results show that the method works."


def time_jobs(drafts: Drafts, pairs: Sequence[tuple[str, str]], folder: Path) -> None:
    engine, corpora, client = yakugo.Engine(), yakugo.Corpora(), Client()

    def written(name: str, lines: Sequence[str]) -> Path:
        (path := folder / name).write_text("\n\n".join(lines), encoding="utf-8")
        return path

    def row(name: str, *works: Callable[[], object]) -> None:
        print(f"{name:40}", *(f"{milliseconds(work):10,.0f}" for work in works), flush=True)

    print(f"{'ms':40}", *(f"{name:>10}" for name in ("editor", "command", "python")))
    for warm_up in ("The data show it.", SENTENCE):
        client.open(warm_up, "plaintext")
        works = (
            partial(client.execute, "yakugo.compareAlternatives", line=0, character=warm_up.index("show")),
            partial(run, "compare", warm_up, "show"),
            partial(engine.compare, warm_up, "show"),
        )
        row("compare" if warm_up == SENTENCE else "compare, loading the model", *works)
    for times in (1, 10):
        text = written("draft.md", drafts.paragraphs(1_000 * times))
        client.open(text.read_text(encoding="utf-8"), "markdown")
        row(
            f"articles, {1_000 * times:,} words",
            partial(client.execute, "yakugo.insertArticles"),
            partial(run, "articles", text),
            partial(engine.articles, text.read_text(encoding="utf-8"), "markdown"),
        )
        some = pairs[: 500 * times]
        source, translation = (
            written(name, side) for name, side in zip(("ja.md", "en.md"), zip(*some, strict=True), strict=True)
        )
        row(
            f"align, {len(some):,} sentences",
            partial(client.execute, "yakugo.alignFiles", source=source.as_uri(), english=translation.as_uri()),
            partial(run, "align", source, translation),
            partial(yakugo.align, source, translation),
        )
        table = written("pairs.tsv", ["\t".join(pair) for pair in some])
        row(
            f"mine, {len(some):,} pairs",
            partial(client.execute, "yakugo.mineCollocations", uris=[table.as_uri()]),
            partial(run, "mine", table),
            partial(yakugo.mine, some),
        )
        papers = written("papers.txt", drafts.paragraphs(100_000 * times))
        row(
            f"corpus add, {100_000 * times:,} words",
            partial(client.execute, "yakugo.addCorpus", uri=papers.as_uri(), name=f"editor {times}"),
            partial(run, "corpus", "add", papers, "--name", f"command {times}"),
            partial(corpora.add, papers, name := f"python {times}"),
        )
        row(
            "corpus query in that",
            partial(client.execute, "yakugo.searchCorpus", query=QUERY, corpus=name),
            partial(run, "corpus", "query", QUERY, "--corpus", name),
            partial(corpora.query, QUERY, name),
        )
        terms = written("terms.tsv", [f"装置{number}\tdevice {number}" for number in range(20_000 * times)])
        row(
            f"dict import, {20_000 * times:,} terms",
            partial(client.execute, "yakugo.importDictionary", uri=terms.as_uri()),
            partial(run, "dict", "import", terms),
            partial(yakugo.import_dictionary, terms),
        )
    client.close()
