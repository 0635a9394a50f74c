"""Which problems meet which table and which corpus. No problem meets one that has seen its document."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, cycle
from pathlib import Path

from training.examples import Job
from training.fields import add_field
from training.links import OPEN_CORPORA, TUNING_CORPORA, Pair, linked_pairs
from training.problems import Problem, sample
from training.table import Counts, count, merge
from yakugo.lexicon.entries import Translations

KYOTO, PYTHON = "kyoto-wikipedia", "python-docs"
# A writer's text is unlike the table's, so most problems meet a table that has seen none of their corpus.
FOREIGN_PROBLEMS = {"tatoeba": 9000, PYTHON: 6000, "ami": 2000, KYOTO: 3500}
# The rest meet one that lacks only their documents.
NATIVE_PROBLEMS = {KYOTO: 6000}
FOLDS = 5  # A problem's field is the documents of the other folds.
JUDGED_FOLD = 0  # Its Python documents are not trained on.
KYOTO_FOLDS = 20  # Only its first fold makes problems.
NEWS_NOUNS, FIELD_PROBLEMS = 2500, 2000


def fold(document: str, folds: int = FOLDS) -> int:
    return zlib.crc32(document.encode()) % folds


class Plan:
    def __init__(self, work: Path) -> None:
        self.work = work
        self._counts = cache(self._count)

    def table(self, without: str = "", keep_other_folds: bool = False) -> dict[str, Translations]:
        """All corpora but one, or all but the fold of that one that makes its problems."""
        parts = [(self._counts(corpus, False), weight) for corpus, weight in OPEN_CORPORA.items() if corpus != without]
        parts += [(self._counts(c, True), w) for c, w in OPEN_CORPORA.items() if c != without or keep_other_folds]
        return merge(parts)

    def training(self) -> Iterator[Job]:
        for corpus, size in FOREIGN_PROBLEMS.items():
            yield from self._with_fields(corpus, self._problems(corpus, size), self.table(corpus))
        for corpus, size in NATIVE_PROBLEMS.items():
            yield from self._with_fields(corpus, self._problems(corpus, size), self.table(corpus, True))

    def news(self) -> Job:
        """Problems that only judge the result."""
        pairs = list(chain.from_iterable(linked_pairs(self.work, corpus) for corpus in TUNING_CORPORA))
        problems = sample("tuning", pairs, NEWS_NOUNS, ["noun", "compound", "adverb"])
        return Job(problems + sample("tuning", pairs, len(pairs), ["verb", "adjective"]), self.table(), "", False)

    def python(self, knows_field: bool) -> Job:
        """Problems that only judge what a corpus brings, with a table that has the other documents or none."""
        pairs = (pair for pair in linked_pairs(self.work, PYTHON) if self._makes_problems(PYTHON, pair))
        problems = sample(PYTHON, pairs, FIELD_PROBLEMS, ["noun", "verb", "adjective"])
        return Job(problems, self.table(PYTHON, knows_field), self.field(PYTHON, JUDGED_FOLD), False)

    def field(self, corpus: str, without_fold: int, one_in: int = 1) -> str:
        """A corpus's English, but for one fold, or a part of that."""
        pairs = linked_pairs(self.work, corpus)
        chosen = (p for p in pairs if fold(p.document) != without_fold and not fold(p.document[::-1], one_in))
        return add_field(self.work, f"{corpus} {without_fold} {one_in}", (pair.english for pair in chosen))

    def _problems(self, corpus: str, size: int) -> list[Problem]:
        pairs = linked_pairs(self.work, corpus)
        if corpus in (KYOTO, PYTHON):
            pairs = (pair for pair in pairs if self._makes_problems(corpus, pair) == (corpus == KYOTO))
        return sample(corpus, pairs, size, more_verbs=size // 3)

    def _with_fields(self, corpus: str, problems: Sequence[Problem], known: dict[str, Translations]) -> Iterator[Job]:
        """A writer has no corpus, or that of another field. Many problems come again with that of their own."""
        own = {PYTHON: [1, 1, 1, 8], KYOTO: [1, 10, 100], "ami": [1]}.get(corpus, [])
        foreign = [field for field in ((KYOTO, 0, 10), (PYTHON, 0, 1)) if field[0] != corpus]
        groups = defaultdict(list)
        for problem, field in zip(problems, cycle([*[None] * 5, *foreign]), strict=False):
            groups[field].append(problem)
        for problem, one_in in zip(problems[:: 1 if corpus == PYTHON else 3], cycle(own), strict=False):
            groups[corpus, fold(problem.document), one_in].append(problem)
        return (Job(group, known, self.field(*field) if field else "") for field, group in groups.items())

    def _makes_problems(self, corpus: str, pair: Pair) -> bool:
        return fold(pair.document, KYOTO_FOLDS if corpus == KYOTO else FOLDS) == JUDGED_FOLD

    def _count(self, corpus: str, other_folds: bool) -> Counts:
        pairs = linked_pairs(self.work, corpus)
        return count(pair for pair in pairs if self._makes_problems(corpus, pair) != other_folds)
