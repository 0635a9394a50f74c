"""Score `yakugo check` on a problem file: `python -m benchmarks.accuracy PROBLEMS [OPTION...]`.

Options after the file go to the command. docs/figures.md describes the problems and the scores.
"""

import argparse
import json
import math
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

PAPER_CANDIDATES = 8  # Problems with this many or more average 15, like those of Ma et al.
SCORE_BANDS = (0, 0.3, 0.5, 0.7, 0.9)


def is_paper_like(problem: dict[str, Any]) -> bool:
    return bool(problem["in_dictionary"] and problem["candidates"] >= PAPER_CANDIDATES)


def offers(problems: list[dict[str, Any]], options: list[str]) -> tuple[dict[int, list[dict[str, Any]]], float]:
    """What the command offers for each problem, and the seconds that it takes for all."""
    with TemporaryDirectory() as folder:
        # A file each: problems made from one sentence would show each other's answers.
        for number, p in enumerate(problems):
            Path(folder, f"{number}.txt").write_text(f"{p['left']}{p['japanese']}{p['right']}\n", encoding="utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "yakugo", "check", folder, "--format", "json", *options]
        done = subprocess.run(command, stdout=subprocess.PIPE)
        seconds = time.perf_counter() - started
    if done.returncode > 1:
        sys.exit("yakugo failed")
    offered = {}
    for record in map(json.loads, done.stdout.splitlines()):
        number = int(Path(record["file"]).stem)
        if problems[number]["japanese"] in record["text"]:
            offered[number] = record["suggestions"]
    return offered, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    arguments, options = parser.parse_known_args()
    problems = [json.loads(line) for line in arguments.problems.read_bytes().splitlines()]
    offered, seconds = offers(problems, options)
    groups, scores = defaultdict(list), defaultdict(list)
    for number, p in enumerate(problems):
        texts = [suggestion["text"].lower() for suggestion in offered.get(number, [])]
        right = [text in p["forms"] for text in texts]
        names = [p["kind"]]
        if p["kind"] == "word":
            names.append(f"word, {p['pos'].lower()}")
            names += ["word, paper-like"] if is_paper_like(p) else []
            for first in offered.get(number, [])[:1]:
                least = max(bound for bound in SCORE_BANDS if bound <= first["score"])
                names += [f"score from {least}", "word, left alone" if first["doubt"] else "word, put in"]
                scores[f"score from {least}"].append(100 * first["score"])
        for name in names:
            groups[name].append((any(right[:1]), texts[:1] == [p["answer"].lower()], any(right[:5])))
    print(f"{1000 * seconds / len(problems):.1f} ms a problem")
    for name, outcomes in sorted(groups.items()):
        top1, exact, top5 = (100 * sum(column) / len(outcomes) for column in zip(*outcomes, strict=True))
        margin = 1.96 * math.sqrt(top1 * (100 - top1) / len(outcomes))
        shares = f"top1 {top1:4.1f} ± {margin:3.1f}  exact {exact:4.1f}  top5 {top5:4.1f}"
        print(
            f"{name:17} n {len(outcomes):4}  {shares}",
            f" mean score {fmean(scores[name]):.1f}" if name in scores else "",
        )


if __name__ == "__main__":
    main()
