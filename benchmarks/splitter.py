"""Score the sentence splitter beside pySBD and spaCy's sentencizer: `python -m benchmarks.splitter GOLD...`.

GOLD is an xz file with the columns document, paragraph and sentence. docs/figures.md describes the scores.
"""

import argparse
import lzma
import re
import time
from collections.abc import Callable, Iterable
from itertools import accumulate, groupby
from pathlib import Path

import pysbd
import spacy

from yakugo.english.sentences import sentence_ends

# As in Htay et al., a colon and a semicolon are candidates too.
CANDIDATE = re.compile(r"""[.!?:;]["'”’)\]]*(?= )""")

Splitter = Callable[[str], Iterable[int]]


def splitters() -> dict[str, Splitter]:
    segmenter = pysbd.Segmenter(language="en", clean=False, char_span=True)
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return {
        "yakugo": sentence_ends,
        "pySBD": lambda text: (span.end for span in segmenter.segment(text)),
        "sentencizer": lambda text: (sentence.end_char for sentence in nlp(text).sents),
    }


def paragraphs(path: Path) -> list[list[str]]:
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    return [[row[2].strip() for row in group] for _, group in groupby(rows, key=lambda row: row[:2])]


def f_measure(found: set[tuple[int, int]], gold: set[tuple[int, int]]) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, nargs="+")
    for path in parser.parse_args().gold:
        sentences = paragraphs(path)
        texts = [" ".join(paragraph) for paragraph in sentences]
        # A paragraph's end is no decision, so it is not scored.
        gold = {(n, end - 1) for n, each in enumerate(sentences) for end in accumulate(len(s) + 1 for s in each[:-1])}
        candidates = {(n, match.end()) for n, text in enumerate(texts) for match in CANDIDATE.finditer(text)}
        print(f"{path.name}: {len(gold)} boundaries, {len(gold & candidates)} at {len(candidates)} candidates")
        for name, split in splitters().items():
            started = time.perf_counter()
            ends = [(n, end) for n, text in enumerate(texts) for end in split(text)]
            speed = sum(len(text.split()) for text in texts) / (time.perf_counter() - started)
            found = {(n, len(texts[n][:end].rstrip())) for n, end in ends if texts[n][end:].strip()}
            print(
                f"  {name:12} F at candidates {f_measure(found & candidates, gold & candidates):5.2f}"
                f"  F anywhere {f_measure(found, gold):5.2f}  {speed:10,.0f} words a second"
            )


if __name__ == "__main__":
    main()
