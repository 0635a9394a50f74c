"""Learn the sentence splitter: `python -m training.splitter DATA`.

Words' habits are counted in running text, which marks no sentences. The tree learns what they mean from
corpora that hold a sentence a row.
"""

import argparse
import json
import lzma
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import Any

from sklearn.tree import DecisionTreeClassifier

from yakugo.english.sentences import DELIMITER, MODEL, Neighbours, Tree, WordHabits, features, neighbours

SENTENCE_CORPORA = ("kyoto-wikipedia", "tatoeba", "ami", "talpco")
# Papers use these, and the running text has too few of them. Each takes the habits of the first in its line.
KNOWN_ABBREVIATIONS = (
    "Fig Alg App Ch Chap Cor Def Eq Eqn Eqns Eqs Ex Lem Prop Ref Refs Sec Secs Sect Tab Tbl Thm Vols",
    "Prof Assoc Asst Gov Profs Rep Sen",
)
MIN_FULL_STOPS = 5
MIN_STARTS = 20
LEAST_ENDINGS = 3  # In percent. With fewer, as for "Dr." and "e.g.", a starter after it is a title or a quotation.
# Writers drop capitals, and in a draft the next word may be Japanese or code.
LOWER_CASE_SHARE = 0.05
UNKNOWN_WORD_SHARE = 0.05
LEAST_LEAF = 8
PRUNING = 4e-6

_WORD = re.compile(r"[A-Za-z\d]+(?:[.'’][A-Za-z\d]+)*")
_STARTING = re.compile(r"(?:^|(?<=[a-z]{5}\. ))[A-Z]\w*")
_WITHIN = re.compile(r"(?<=[a-z] )[A-Z]\w*")
_STOPPED = re.compile(rf"(?<![\w.'’])({_WORD.pattern})\.(?=\s*$|\s+[\"“]?(\w+)|([,;:]))")


def paragraphs(data: Path) -> Iterator[str]:
    for path in sorted((data / "english").glob("*.txt.xz")):
        with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
            yield from lines


def count_habits(text: Iterable[str]) -> WordHabits:
    uses: Counter[str] = Counter()
    starting: Counter[str] = Counter()
    within: Counter[str] = Counter()
    stopped: Counter[tuple[str, str, str]] = Counter()
    for paragraph in text:
        uses.update(_WORD.findall(paragraph))
        starting.update(_STARTING.findall(paragraph))
        within.update(_WITHIN.findall(paragraph))
        stopped.update(_STOPPED.findall(paragraph))
    odds = {word: round(math.log((starts + 1) / (within[word] + 1))) for word, starts in starting.items()}
    starters = {word: odds[word] for word in sorted(odds) if odds[word] > 0 and starting[word] >= MIN_STARTS}
    followers: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for (word, after, comma), times in stopped.items():
        is_start = not (after or comma) or starters.get(after, 0) > 0
        for at, holds in enumerate((True, after.islower() or comma, after[:1].isdigit(), is_start)):
            followers[word][at] += times * bool(holds)
    return WordHabits(_abbreviations(followers, uses), starters)


def _abbreviations(followers: dict[str, list[int]], uses: Counter[str]) -> dict[str, list[int]]:
    found = {}
    for word, (stops, *followed) in sorted(followers.items()):
        habits = [round(100 * stops / uses[word]), *(round(100 * times / stops) for times in followed)]
        # An ordinary word's full stop is followed by a starter four times in five.
        is_unusual = habits[3] + 100 / math.sqrt(stops) < (80 if habits[0] > 50 else 55)
        if stops >= MIN_FULL_STOPS and is_unusual and not word.isdigit():
            found[word] = habits
    for first, *others in map(str.split, KNOWN_ABBREVIATIONS):
        found |= dict.fromkeys(others, found[first])
    for word, habits in list(found.items()):
        for variant in (word.lower(), word.title(), word.upper()):
            if uses[variant] * 300 < uses[word] * habits[0]:  # It is no word of its own.
                found.setdefault(variant, habits)
    return found


def row_examples(data: Path) -> Iterator[tuple[Neighbours, bool]]:
    """Each delimiter of each row, with the next row after it. A row may hold two sentences, so a few are wrong."""
    for corpus in SENTENCE_CORPORA:
        with lzma.open(data / "parallel" / f"{corpus}.tsv.xz", "rt", encoding="utf-8", newline="\n") as lines:
            rows = (line.rstrip("\n").split("\t")[2].strip() for line in lines)
            for sentence, following in pairwise(row for row, _ in groupby(rows) if row):
                text = f"{sentence} {following}"
                for delimiter in DELIMITER.finditer(text):
                    if delimiter.end() <= len(sentence):
                        yield neighbours(delimiter, 0), delimiter.end() == len(sentence)


def abbreviation_examples(text: Iterable[str], habits: WordHabits) -> Iterator[tuple[Neighbours, bool]]:
    """The rows have few abbreviations. Running text has many, and the counts tell the likelier label of each."""
    for paragraph in text:
        for delimiter in DELIMITER.finditer(paragraph):
            around = neighbours(delimiter, 0)
            if around.marks == "." and around.after and around.before in habits.abbreviations and not around.is_first:
                _, then_lower, then_number, then_starter = habits.abbreviations[around.before]
                if around.after.islower() or around.after[0].isdigit():
                    yield around, False
                    yield around._replace(after="of"), False  # "Fig." is seldom seen before a word.
                elif around.after in habits.starters:
                    yield around, then_starter >= LEAST_ENDINGS
                else:
                    # For every four sentences that open with a starter, one opens with a name or a sign.
                    yield around, then_starter / 4 > (100 - then_lower - then_number - then_starter) / 2 > 0


def _as_drafted(around: Neighbours, rng: random.Random) -> Neighbours:
    if not (around.closers or around.openers) and around.marks in ".?!" and rng.random() < LOWER_CASE_SHARE:
        return around._replace(after=around.after.lower())
    return around._replace(after="語") if rng.random() < UNKNOWN_WORD_SHARE else around


def fit(labelled: Iterable[tuple[Neighbours, bool]], habits: WordHabits) -> Tree:
    rng = random.Random(0)
    counts = Counter((tuple(features(_as_drafted(around, rng), habits)), is_end) for around, is_end in labelled)
    rows, verdicts = zip(*counts, strict=True)
    learner = DecisionTreeClassifier(
        criterion="entropy", min_weight_fraction_leaf=LEAST_LEAF / counts.total(), ccp_alpha=PRUNING, random_state=0
    )
    return _exported(learner.fit(rows, verdicts, list(counts.values())).tree_, 0)


def _exported(tree: Any, node: int) -> Tree:
    if tree.children_left[node] < 0:
        return bool(tree.value[node].argmax())
    up_to, above = _exported(tree, tree.children_left[node]), _exported(tree, tree.children_right[node])
    return up_to if up_to == above else [int(tree.feature[node]), math.floor(tree.threshold[node]), up_to, above]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds english/ and parallel/")
    data = parser.parse_args().data
    habits = count_habits(paragraphs(data))
    tree = fit(chain(row_examples(data), abbreviation_examples(paragraphs(data), habits)), habits)
    MODEL.write_text(json.dumps({**habits._asdict(), "tree": tree}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
