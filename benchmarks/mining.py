"""Check mining's scores, and time it and a large import: `python -m benchmarks.mining DATA`.

DATA holds parallel/ and other/kftt-word-links.tsv.xz.
"""

import argparse
import lzma
import os
import random
import statistics
import time
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import yakugo
from benchmarks.processes import measured
from training.bitexts import documents
from yakugo.english.words import FUNCTION_WORDS

BINS = (0.1, 0.3, 0.5, 0.8, 1)
DICTIONARY_LINES, LOOK_UPS = 2_000_000, 300
STEM = 4


def score_calibration(data: Path) -> None:
    """A noun is right if, in its example, the annotators linked each of its words on both sides within it."""
    with lzma.open(data / "other" / "kftt-word-links.tsv.xz", "rt", encoding="utf-8") as lines:
        rows = {row[1].replace(" ", ""): row[1:] for row in (line.rstrip("\n").split("\t") for line in lines)}
    judged = []
    for term in yakugo.mine((japanese, row[1]) for japanese, row in rows.items()):
        if term.pos == "noun" and (row := rows.get(term.example_japanese)):
            ours, theirs = row[0].split(), row[1].split()
            links = [(ours[int(i)], theirs[int(j)]) for i, j in (link.split("-") for link in row[2].split())]
            stems = {word[:STEM] for word in term.english.replace("-", " ").split() if word not in FUNCTION_WORDS}
            inner = [
                (word, part[:STEM])
                for word, other in links
                for part in other.split("-")
                if word in term.japanese and part[:STEM] in stems
            ]
            letters = set("".join(word for word, _ in inner))
            judged.append((term.score, letters == set(term.japanese) and {stem for _, stem in inner} == stems))
    for low, high in pairwise(BINS):
        scores, right = zip(*(each for each in judged if low <= each[0] < high), strict=True)
        print(f"from {low}: n {len(right)}, mean {statistics.mean(scores):.0%}, right {statistics.mean(right):.0%}")


def time_import(rows: list[tuple[str, str]], folder: Path) -> None:
    """The lines are in Waeijiro's form, with random pieces of the corpus for words."""
    chance, engine = random.Random(0), yakugo.Engine(use_model=False)
    with (path := folder / "waeijiro.txt").open("w", encoding="cp932", errors="ignore", newline="\r\n") as lines:
        for japanese, english in chance.choices(rows, k=DICTIONARY_LINES):
            start, words = chance.randrange(len(japanese)), english.split()
            head, body = japanese[start : start + chance.randint(3, 7)], " ".join(words[:2]) + "●" + words[-1]
            lines.write(f"■{head} : 《歴史》{body}◆{japanese[:20]}\n")
    nouns = [term.japanese for term in yakugo.mine(rows[:2000]) if term.pos == "noun" and not term.is_new][:LOOK_UPS]

    def time_look_ups(frame: str) -> str:
        times = []
        for noun in nouns:
            started = time.perf_counter()
            engine.suggest(frame.format(noun))
            times.append(time.perf_counter() - started)
        return f"{1000 * statistics.median(times):.1f} ms"

    time_look_ups("A {} is new.")
    before = time_look_ups("This {} is old.")
    output, cost = measured("dict", "import", path)
    time_look_ups("A {} is new.")
    print(f"{DICTIONARY_LINES:,} lines ({output.decode().strip()}): {cost}")
    print(f"a suggestion without the model: {before} before, {time_look_ups('This {} is old.')} after", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, help="mine only so many of the Kyoto corpus")
    arguments = parser.parse_args()
    rows = list(chain(*documents(arguments.data, "kyoto-wikipedia")))
    with TemporaryDirectory() as folder:
        os.environ["YAKUGO_HOME"] = folder
        score_calibration(arguments.data)
        time_import(rows, Path(folder))
        lines = ["\t".join(row) for row in rows[: arguments.pairs]]
        (path := Path(folder, "kyoto.tsv")).write_text("\n".join(lines), encoding="utf-8")
        output, cost = measured("mine", path)
        print(f"{len(lines):,} pairs: {cost}; {len(output.splitlines()) - 1:,} terms")


if __name__ == "__main__":
    main()
