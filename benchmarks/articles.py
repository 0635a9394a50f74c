"""Score the articles on real corrections, and on edited text: `python -m benchmarks.articles DATA`.

DATA holds english/ and other/article-edits.tsv.xz. The ends of the files in english/ were not trained on.
"""

import argparse
import lzma
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import yakugo
from training.articles.drafts import paragraphs
from yakugo.articles.slots import sentences_of
from yakugo.engine import SURE_ARTICLE

SCIENCE = ("elife", "acl-abstracts", "oanc-science")
SCIENCE_WORDS = 5000
CORRECTED_SENTENCES = 600


def articles_of(text: str) -> list[tuple[str, str]]:
    return [(slot.word.lower(), slot.kind) for sentence in sentences_of(text) for slot in sentence]


def changes(draft: str, other: str) -> Iterator[tuple[str, int, str]]:
    for at, ((_, old), (_, new)) in enumerate(zip(articles_of(draft), articles_of(other), strict=True)):
        if old != new:
            yield "inserted" if not old else "swapped" if new else "removed", at, new


def on_corrections(engine: yakugo.Engine, rows: Sequence[Sequence[str]]) -> None:
    """Each sentence alone, since the file does not have those around it."""
    counts: Counter[tuple[str, str]] = Counter()
    for _, draft, checked in rows:
        result = engine.articles(draft)
        sure = tuple(flag for flag in result.flags if flag.suggestions[0].score > SURE_ARTICLE)
        wanted = set(changes(draft, checked))
        for name, text in (("", result.text), ("sure ", yakugo.Result(draft, sure).text)):
            made = set(changes(draft, text))
            for what, found in (("wanted", wanted), ("made", made), ("right", wanted & made)):
                counts.update((name + kind, what) for each in found for kind in (each[0], "all"))
    for kind in ("inserted", "swapped", "removed", "all", "sure all"):
        wanted_count, made_count, right = (counts[kind, what] for what in ("wanted", "made", "right"))
        shares = f"precision {right / max(made_count, 1):.1%}, recall {right / wanted_count:.1%}"
        print(f"{kind}: the checkers {wanted_count}, we {made_count}; {shares}", flush=True)


def on_edited_text(engine: yakugo.Engine, lines: list[str], name: str) -> None:
    random.Random(0).shuffle(lines)
    text = ""
    while text.count(" ") < SCIENCE_WORDS:
        text += f"{lines.pop()}\n\n"
    started, result, words = time.perf_counter(), engine.articles(text), len(text.split())
    speed = words / (time.perf_counter() - started)
    print(
        f"{name}: {1000 * len(result.flags) / words:.1f} changes in 1,000 words; {speed:.0f} words a second", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, engine = parser.parse_args().data, yakugo.Engine()
    with lzma.open(data / "other" / "article-edits.tsv.xz", "rt", encoding="utf-8", newline="\n") as lines:
        rows = random.Random(0).sample([line.rstrip("\n").split("\t") for line in lines], 2 * CORRECTED_SENTENCES)
    alike = (row for row in rows if [w for w, _ in articles_of(row[1])] == [w for w, _ in articles_of(row[2])])
    on_corrections(engine, list(alike)[:CORRECTED_SENTENCES])
    for name in SCIENCE:
        on_edited_text(engine, paragraphs(data, name, held_out=True), name)


if __name__ == "__main__":
    main()
