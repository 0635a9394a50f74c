"""Turn problems into the scorer's examples, by running the product's own candidate and feature code."""

import json
import random
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from training.links import Pair
from training.problems import Problem, problems
from yakugo.english.words import PREPOSITIONS
from yakugo.gap import Gap
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Translations
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.masked import Cloze, MaskedModel
from yakugo.model.source import MODERNBERT
from yakugo.ranking.ranker import Option, options

MAX_PROBLEMS_PER_WORD = 4  # In one sample, so that 言う and 人 do not crowd the rest out.
_STEPS_PER_NAT = 8


class Example(NamedTuple):
    problem: Problem
    options: list[Option]
    accepted: set[str]


class LexiconWithTable(Lexicon):
    """The lexicon with another translation table, such as one that has not seen the problems."""

    def __init__(self, table: Mapping[str, Translations]) -> None:
        super().__init__(lexicon_folder())
        self._table = table

    def translations(self, key: str) -> Translations:
        return self._table.get(key, Translations(0, {}))


class RememberingModel(MaskedModel):
    """Keeps its predictions in the work folder, so that a stopped or repeated run does not redo them."""

    def __init__(self, work: Path) -> None:
        super().__init__(MODERNBERT.folder)
        self._store = sqlite3.connect(work / "predictions.db", isolation_level=None)
        self._store.execute("pragma synchronous = off")
        self._store.execute("create table if not exists predictions (cloze text primary key, rows blob)")

    def predict(self, clozes: Sequence[Cloze]) -> list[NDArray[np.float32]]:
        keys = {json.dumps([cloze.tokens, list(cloze.blanks)]): cloze for cloze in clozes}
        query = "select rows from predictions where cloze = ?"
        stored = {key: row[0] for key in keys if (row := self._store.execute(query, [key]).fetchone())}
        if missing := [key for key in keys if key not in stored]:
            for key, rows in zip(missing, super().predict([keys[key] for key in missing]), strict=True):
                stored[key] = np.minimum(np.rint(-rows * _STEPS_PER_NAT), 255).astype(np.uint8).tobytes()
                self._store.execute("insert into predictions values (?, ?)", [key, stored[key]])
        steps = [np.frombuffer(stored[json.dumps([c.tokens, list(c.blanks)])], np.uint8) for c in clozes]
        return [
            (rows.reshape(len(cloze.blanks), -1) / -_STEPS_PER_NAT).astype(np.float32)
            for rows, cloze in zip(steps, clozes, strict=True)
        ]


def widened(problem: Problem, lexicon: Lexicon) -> Problem:
    """Links join single words. Where the translator wrote a whole gloss, such as "for example", that is the answer."""
    left, japanese, right, _ = problem.gap
    sentence = left + problem.answer + right
    phrases = {option.text.lower() for option in options(Gap("", japanese, ""), lexicon, None) if " " in option.text}
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        # Writers often know the preposition, and type it themselves.
        if phrase.rpartition(" ")[2] in PREPOSITIONS and len(sentence) % 2:
            continue
        for match in re.finditer(rf"(?i)\b{re.escape(phrase)}\b", sentence):
            if match.start() <= len(left) and len(left + problem.answer) <= match.end():
                return Problem(
                    Gap(sentence[: match.start()], japanese, sentence[match.end() :]), match[0], problem.kind
                )
    return problem


def sample(name: str, pairs: Iterable[Pair], size: int, lexicon: Lexicon, model: MaskedModel) -> list[Example]:
    """Examples from the first `size` problems, in a fixed random order, that offer their answer at all.

    The others are mostly wrong links, and could teach the scorer nothing.
    """
    rng = random.Random(name)
    pool = [problem for pair in pairs for problem in problems(pair, rng)]
    pool.sort(key=lambda problem: zlib.crc32("".join(problem.gap).encode()))
    uses: Counter[str] = Counter()
    chosen = []
    for problem in pool:
        uses[problem.gap.japanese] += 1
        if uses[problem.gap.japanese] <= MAX_PROBLEMS_PER_WORD:
            chosen.append(problem)
    examples = []
    for problem in tqdm(chosen[:size], name, mininterval=10):
        problem = widened(problem, lexicon)
        accepted = problem.accepted(lexicon)
        if any(option.text.lower() in accepted for option in options(problem.gap, lexicon, None)):
            examples.append(Example(problem, options(problem.gap, lexicon, model), accepted))
    return examples
