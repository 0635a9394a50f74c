"""Fill two OpenSearch nodes, and check them against the local index: `python -m benchmarks.cluster ENGLISH...`.

`benchmarks.nodes` says where OpenSearch comes from.
"""

import argparse
import os
import random
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import yakugo
from benchmarks import nodes
from benchmarks.speed.timing import milliseconds, report
from yakugo.corpora.store import Store
from yakugo_corpus.matching import matches
from yakugo_corpus.query import parse
from yakugo_corpus.results import MAX_LISTED
from yakugo_corpus.segment import Segment

QUERIES = 400


def draw_queries(segment: Segment) -> Iterator[str]:
    """Two to four tokens from the text. In every other query, one becomes a wildcard."""
    rng = random.Random(0)
    for number in range(QUERIES):
        text = segment.block_text(rng.randrange(len(segment.file["documents"])))
        words = [word for word in text.split() if word.isalpha()]
        terms = words[rng.randrange(max(len(words) - 4, 1)) :][: rng.randint(2, 4)]
        if number % 2:
            terms[rng.randrange(len(terms))] = rng.choice(["*", "*2"])
        yield " ".join(terms)


def matching_sentences(segments: list[Segment], query: str) -> int:
    total = 0
    for segment in segments:
        if starts := [found.starts for found in matches(segment, parse(query))]:
            total += len(np.unique(np.flatnonzero(segment.tokens == 0).searchsorted(np.concatenate(starts))))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path, nargs="+")
    english = parser.parse_args().english
    with TemporaryDirectory() as home, nodes.running(2, heap="1g") as urls:
        os.environ["YAKUGO_HOME"] = home
        Path(home, "yakugo.toml").write_text(f"[web.opensearch]\nurl = {urls}")
        cluster, local, started = yakugo.ClusterCorpora(), yakugo.Corpora(), time.perf_counter()
        cluster.add(english, "english")
        seconds, (summary,) = time.perf_counter() - started, cluster.list()
        print(f"{summary.words:,} words, {summary.words / seconds:,.0f} a second, {summary.bytes / 1e6:.0f} MB")
        local.add(english, "english")
        with (catalogue := Store().catalogue).segments() as rows:
            segments = [Segment(catalogue.stem(row), is_tagged=False) for row in rows]
        queries = list(draw_queries(segments[0]))
        report("count, words", [milliseconds(partial(cluster.count, query)) for query in queries[::2]])
        report("count, with a wildcard", [milliseconds(partial(cluster.count, query)) for query in queries[1::2]])
        counts = {query: cluster.count(query) for query in queries}
        agreed = sum(count == matching_sentences(segments, query) for query, count in counts.items())
        print(f"as many sentences as in the local index: {agreed} of {len(counts)} queries")
        few = [query for query in counts if local.count(query) <= MAX_LISTED]
        same = sum(
            len(
                {frozenset(each[:2] for each in c.query(query, None, MAX_LISTED, 0).examples) for c in (local, cluster)}
            )
            == 1
            for query in few
        )
        print(f"the very same sentences: {same} of the {len(few)} queries with up to {MAX_LISTED:,} hits")


if __name__ == "__main__":
    main()
