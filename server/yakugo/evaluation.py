"""Score a method on problems whose answers are known, with the three figures of Ma et al."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from yakugo import files
from yakugo.engine import Engine
from yakugo.errors import InputError
from yakugo.method import AUTO
from yakugo.progress import Progress, silent
from yakugo.settings import Settings, load_settings

PAPER_CANDIDATES = 8  # Problems with this many or more average 15, like the paper's.
_Z = 1.96  # For 95%.


class Problem(NamedTuple):
    left: str
    japanese: str
    right: str
    accepted: frozenset[str]  # In lower case.
    is_paper_like: bool


class Share(NamedTuple):
    """In percent, with Wilson's 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, part: int, whole: int) -> Share | None:
        if not whole:
            return None
        centre, spread = part + _Z**2 / 2, _Z * math.sqrt(part * (whole - part) / whole + _Z**2 / 4)
        return cls(100 * part / whole, *(100 * abs(centre + side) / (whole + _Z**2) for side in (-spread, spread)))


class Score(NamedTuple):
    method: str
    problems: int
    with_no_hits: Share | None  # The right first offers, of all problems.
    without_no_hits: Share | None  # The same, of the problems that had a hit.
    no_hit_ratio: Share | None


def read_problems(path: Path) -> list[Problem]:
    problems = []
    for number, line in enumerate(files.read(path).text.split("\n"), 1):
        try:
            problems += [_problem(json.loads(line))] if line.strip() else []
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            wanted = 'a JSON object with the texts "left", "japanese", "right" and "answer"'
            raise InputError(f"{path}:{number}: each line must be {wanted}.") from error
    return problems


def evaluate(engine: Engine, problems: Sequence[Problem], method: str, progress: Progress = silent) -> Score:
    settings = Settings(method=method, web=load_settings().web)
    right = no_hits = 0
    for done, problem in enumerate(problems):
        progress(f"Scoring {method}", done / len(problems))
        flags = engine.suggest(problem.left + problem.japanese + problem.right, settings).flags
        first = next(
            (flag.suggestions[0] for flag in flags if problem.japanese in flag.text and flag.suggestions), None
        )
        if first is None or (method != AUTO.name and not first.hits):
            no_hits += 1
        else:
            right += first.text.lower() in problem.accepted
    total = len(problems)
    return Score(method, total, Share.of(right, total), Share.of(right, total - no_hits), Share.of(no_hits, total))


def _problem(record: dict[str, Any]) -> Problem:
    left, japanese, right, answer = (record[key] for key in ("left", "japanese", "right", "answer"))
    forms, candidates = record.get("forms", []), record.get("candidates", 0)
    if not (isinstance(left, str) and isinstance(japanese, str) and isinstance(right, str) and isinstance(forms, list)):
        raise TypeError
    is_word = record.get("kind", "word") == "word" and record.get("in_dictionary") is True
    is_paper_like = is_word and isinstance(candidates, int) and candidates >= PAPER_CANDIDATES
    return Problem(left, japanese, right, frozenset(map(str.lower, [answer, *forms])), is_paper_like)
