"""Time the corpus engine beside infini-gram and SQLite FTS5: `python -m benchmarks.corpus ENGLISH PROBLEMS WORK`.

ENGLISH is a folder of text. WORK keeps the three indexes; indexing is timed only when it lacks ours.
"""

import argparse
import os
import random
import resource
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from infini_gram.engine import InfiniGramEngine

import yakugo
from benchmarks.speed.timing import milliseconds, report
from yakugo.corpora.store import Store
from yakugo.method import NAMES
from yakugo_corpus.index import Index
from yakugo_corpus.query import Query, is_phrase
from yakugo_corpus.segment import Segment
from yakugo_corpus.tokens import key

PHRASES = 10_000
SLOW_PHRASES = 1000  # FTS5 gets only the first ones.
TURNS = 10
PROBLEMS = 150
COMMON_WORDS = 50_000


def time_indexing(english: Path) -> None:
    steps: dict[str, float] = {}

    def progress(step: str, share: float | None) -> None:
        steps.setdefault(step.split()[0], time.perf_counter())

    started = time.perf_counter()
    corpora = yakugo.Corpora(progress=progress)
    corpora.add(english, "english")
    words, ended = corpora.list()[0].words, time.perf_counter()
    print(f"searchable: {words / (steps['Tagging'] - started):,.0f} words a second")
    print(f"tagged: {words / (ended - steps['Tagging']):,.0f} words a second")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:,.0f} MB")


def segments() -> list[Segment]:
    catalogue = Store().catalogue
    with catalogue.segments() as rows:
        return [Segment(catalogue.stem(row), is_tagged=False) for row in rows]


def sentences() -> Iterator[str]:
    for segment in segments():
        for block in range(len(segment.file["documents"])):
            yield from segment.block_text(block).splitlines()


def draw_phrases() -> list[list[str]]:
    """Two to four words from the text. Every other one has a word swapped, as when a candidate is tried."""
    rng = random.Random(0)
    phrases: list[list[str]] = []
    for sentence in rng.sample(list(sentences()), 5 * PHRASES):
        words = sentence.lower().split()
        phrase = words[rng.randrange(len(words)) :][: rng.randint(2, 4)]
        if len(phrases) % 2:
            phrase[rng.randrange(len(phrase))] = rng.choice(words)
        if len(phrase) > 1 and all(word.isalpha() and word.isascii() for word in phrase):
            phrases.append(phrase)
    return phrases[:PHRASES]


def infini_gram(folder: Path, phrases: Sequence[list[str]], **options: Any) -> list[Callable[[], int]]:
    """It gets our own tokens, so its counts must equal ours. Looking up their numbers is not timed."""
    text = np.concatenate([segment.file["keys"][segment.tokens] for segment in segments()])
    keys, counts = np.unique(text, return_counts=True)
    ranks = (-counts).argsort(kind="stable").argsort()

    def encoded(word_keys: Any) -> Any:
        """It takes 16 bits a token, so a rare word is two, as in its own tokenisers."""
        rank = ranks[keys.searchsorted(word_keys)]
        is_rare = rank >= COMMON_WORDS
        pairs = np.stack([np.where(is_rare, COMMON_WORDS + rank // 5000, rank), COMMON_WORDS + 5000 + rank % 5000], 1)
        return pairs[np.stack([np.ones_like(is_rare), is_rare], 1)].astype(np.uint16)

    if not (folder / "table.0").exists():
        folder.mkdir(exist_ok=True)
        np.insert(encoded(text), 0, 2**16 - 1).tofile(folder / "tokenized.0")
        np.zeros(1, np.uint64).tofile(folder / "offset.0")
        arguments = ["--data_dir", folder, "--save_dir", folder, "--mem", 8, "--ulimit", 4096]
        command = [sys.executable, "-m", "infini_gram.indexing", *map(str, arguments)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    engine = InfiniGramEngine(str(folder), eos_token_id=0, **options)
    numbers = [encoded(np.array(list(map(key, phrase)), np.uint64)).tolist() for phrase in phrases]
    return [partial(lambda ids: int(engine.count(input_ids=ids)["count"]), ids) for ids in numbers]


def fts5(path: Path, phrases: Sequence[list[str]]) -> list[Callable[[], int]]:
    is_new, database = not path.exists(), sqlite3.connect(path)
    if is_new:
        with database:
            database.execute("create virtual table sentences using fts5(text, content='')")
            database.executemany("insert into sentences values (?)", zip(sentences(), strict=True))
            database.execute("insert into sentences(sentences) values ('optimize')")
    database.execute("pragma mmap_size = 2000000000")

    def count(phrase: list[str]) -> int:
        query = "select count(*) from sentences where sentences match ?"
        return int(database.execute(query, [f'"{" ".join(phrase)}"']).fetchone()[0])

    return [partial(count, phrase) for phrase in phrases]


def time_phrases(work: Path) -> None:
    """The engines take turns, since the machine's speed drifts. The first half of the phrases only warms them up."""
    corpora, phrases = yakugo.Corpora(), draw_phrases()
    engines: dict[str, Sequence[Callable[[], int]]] = {
        "yakugo": [partial(corpora.count, " ".join(phrase)) for phrase in phrases],
        "infini-gram": infini_gram(work / "infini-gram", phrases),
        "infini-gram, loaded into RAM": infini_gram(work / "infini-gram", phrases, load_to_ram=True),
        "SQLite FTS5": fts5(work / "fts5.db", phrases[:SLOW_PHRASES]),
    }
    times: dict[str, list[float]] = {name: [] for name in engines}
    for turn in range(2 * TURNS):
        for name, counts in engines.items():
            size = len(counts) // (2 * TURNS)
            spent = list(map(milliseconds, counts[turn * size :][:size]))
            times[name] += spent if turn >= TURNS else []
    medians = {name: statistics.median(each) for name, each in times.items()}
    for name, median in medians.items():
        print(f"phrase count, {name}: median {1000 * median:,.0f} µs, {median / medians['yakugo']:.1f}×")
    agreed = sum(ours() == theirs() for ours, theirs in zip(engines["yakugo"], engines["infini-gram"], strict=True))
    print(f"counts equal to infini-gram's: {agreed} of {len(phrases)}")


def time_methods(problems: Path) -> None:
    engine, times, count = yakugo.Engine(), [], Index.count

    def timed(index: Index, query: Query) -> int:
        started = time.perf_counter()
        hits = count(index, query)
        if not is_phrase(query):
            times.append(1000 * (time.perf_counter() - started))
        return hits

    chosen = [problem for problem in yakugo.read_problems(problems) if problem.is_paper_like][:PROBLEMS]
    engine.suggest("It is a 例.", yakugo.Settings(method="rules"))
    with mock.patch.object(Index, "count", timed):
        for method in NAMES:
            asked = (partial(engine.suggest, "".join(p[:3]), yakugo.Settings(method=method)) for p in chosen)
            report(f"python: suggest, {method}", list(map(milliseconds, asked)))
    report(f"{len(times):,} tag and wildcard queries of the methods", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("english", "problems", "work"):
        parser.add_argument(name, type=lambda text: Path(text).absolute())
    arguments = parser.parse_args()
    os.environ["YAKUGO_HOME"] = str(arguments.work)
    if not yakugo.Corpora().list():
        time_indexing(arguments.english)
    (summary,) = yakugo.Corpora().list()
    print(f"{summary.words:,} words, {summary.bytes / summary.words:.1f} bytes a word")
    report("open the index and count", [milliseconds(lambda: yakugo.Corpora().count("heavy rain")) for _ in range(20)])
    command = [sys.executable, "-m", "yakugo", "corpus", "query", "heavy * of"]
    report("command: corpus query", [milliseconds(partial(subprocess.check_output, command)) for _ in range(7)])
    time_phrases(arguments.work)
    time_methods(arguments.problems)


if __name__ == "__main__":
    main()
