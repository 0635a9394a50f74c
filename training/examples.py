"""Turn problems into the scorer's examples, by running the product's own candidate and feature code."""

import sqlite3
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import compress
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from training.fields import open_field
from training.problems import Problem, widened, with_writers_preposition
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Translations, english_uses
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.masked import MaskedModel, Rows
from yakugo.model.source import MODERNBERT
from yakugo.ranking.candidate import Features
from yakugo.ranking.features import MODEL_PREFIX
from yakugo.ranking.lookup import look_up
from yakugo.ranking.options import CALLED_BY_MODEL, options
from yakugo.ranking.scorer import matrix

EXAMPLES_FILE = "examples.pickle"  # In the work folder.
JOB_PROBLEMS = 1000
_STEPS_PER_NAT = 8


class Job(NamedTuple):
    problems: Sequence[Problem]
    table: Mapping[str, Translations]  # One that has not seen them.
    field: str = ""  # The corpus that their writer has added.
    is_learner: bool = True  # That writer gets some prepositions wrong.


class Example(NamedTuple):
    """A problem's options, each with a row of features."""

    problem: Problem
    field: str
    texts: list[str]
    lemmas: list[str]
    names: list[str]
    rows: NDArray[np.float16]
    right_word: NDArray[np.bool]
    right_form: NDArray[np.bool]

    def matrix(self, columns: Mapping[str, int]) -> NDArray[np.float32]:
        table = np.zeros((len(self.rows), len(columns) + 1), np.float32)
        table[:, [columns.get(name, -1) for name in self.names]] = self.rows
        return table[:, :-1]

    def as_seen(self, with_model: bool) -> Example:
        return self if with_model else self.only(~self.has(CALLED_BY_MODEL)).without([MODEL_PREFIX])

    def has(self, feature: str) -> NDArray[np.bool]:
        """For each option."""
        return np.asarray(self.rows[:, [name == feature for name in self.names]].any(axis=1))

    def only(self, options: NDArray[np.bool]) -> Example:
        return self._replace(
            texts=list(compress(self.texts, options)),
            lemmas=list(compress(self.lemmas, options)),
            rows=self.rows[options],
            right_word=self.right_word[options],
            right_form=self.right_form[options],
        )

    def without(self, prefixes: Sequence[str]) -> Example:
        """Without the features whose names start so."""
        kept = [not name.startswith(tuple(prefixes)) for name in self.names]
        return self._replace(names=list(compress(self.names, kept)), rows=self.rows[:, kept])


class LexiconWithTable(Lexicon):
    """The lexicon with another translation table."""

    def __init__(self, table: Mapping[str, Translations]) -> None:
        super().__init__(lexicon_folder())
        self._table = table
        self._english_uses = english_uses(table)

    def translations(self, key: str) -> Translations:
        return self._table.get(key, Translations(0, {}))

    def _read_translated_uses(self, word: str) -> int:
        return self._english_uses[word]


class RememberingModel(MaskedModel):
    """Keeps its predictions in the work folder, so that a stopped or repeated run does not redo them."""

    def __init__(self, work: Path) -> None:
        super().__init__(MODERNBERT.folder)
        self._store = sqlite3.connect(work / "predictions.db", timeout=60, isolation_level=None)
        self._store.execute("pragma journal_mode = wal")
        self._store.execute("pragma synchronous = off")
        self._store.execute("create table if not exists passes (inputs blob primary key, rows blob)")

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: NDArray[np.bool], masks: Sequence[int]
    ) -> Rows:
        key = sha256(repr((tokens, positions, masks)).encode() + visible.tobytes()).digest()
        if found := self._store.execute("select rows from passes where inputs = ?", [key]).fetchone():
            steps = np.frombuffer(found[0], np.uint8)
        else:
            rows = super().run(tokens, positions, visible, masks)
            steps = np.minimum(np.rint(-rows * _STEPS_PER_NAT), 255).astype(np.uint8)
            self._store.execute("replace into passes values (?, ?)", [key, steps.tobytes()])
        return (steps.reshape(len(masks), -1) / -_STEPS_PER_NAT).astype(np.float32)


def in_parts(jobs: Sequence[Job]) -> list[Job]:
    return [
        job._replace(problems=job.problems[at : at + JOB_PROBLEMS])
        for job in jobs
        for at in range(0, len(job.problems), JOB_PROBLEMS)
    ]


def make_examples(jobs: Sequence[Job], work: Path) -> list[Example]:
    parts = in_parts(jobs)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        done = tqdm(pool.map(_examples, parts, [work] * len(parts)), "Examples", len(parts), mininterval=30)
        return [example for examples in done for example in examples]


def _examples(job: Job, work: Path) -> list[Example]:
    threadpool_limits(1)
    lexicon, model = LexiconWithTable(job.table), RememberingModel(work)
    corpus = open_field(work, job.field) if job.field else None
    examples = []
    for problem in job.problems:
        problem = problem if problem.forms else widened(problem, look_up(problem.gap, lexicon), lexicon)
        problem = with_writers_preposition(problem, lexicon) if job.is_learner else problem
        found, accepted = options(problem.gap, lexicon, model, corpus), problem.accepted(lexicon)
        texts = [option.text.lower() for option in found]
        keeps_rest = np.array([option.form.replaces == problem.replaces for option in found], bool)
        right_word = keeps_rest & np.array([text in accepted for text in texts], bool)
        right_form = keeps_rest & np.array([text == problem.answer.lower() for text in texts], bool)
        lemmas = [option.candidate.lemma for option in found]
        features = [option.features for option in found]
        examples.append(example_of(problem, job.field, texts, lemmas, features, right_word, right_form))
    return examples


def example_of(
    problem: Problem,
    field: str,
    texts: list[str],
    lemmas: list[str],
    features: Sequence[Features],
    right_word: NDArray[np.bool],
    right_form: NDArray[np.bool],
) -> Example:
    names = sorted({name for row in features for name in row})
    rows = matrix(features, {name: at for at, name in enumerate(names)})
    return Example(problem, field, texts, lemmas, names, rows.astype(np.float16), right_word, right_form)
