"""Which problems meet which table and which corpus. No problem meets one that has seen its document."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, cycle
from pathlib import Path

from training import phrase_pairs
from training.examples import Job
from training.fields import add_field
from training.links import OPEN_CORPORA, TUNING_CORPORA, Pair, linked_pairs
from training.problems import Problem, sample
from training.table import Counts, count, merge
from yakugo import installation
from yakugo.lexicon.entries import Translations
from yakugo.progress import silent

KYOTO, PYTHON, TATOEBA = "kyoto-wikipedia", "python-docs", "tatoeba"
# A writer's text is unlike the table's, so most problems meet a table that has seen none of their corpus.
FOREIGN_PROBLEMS = {TATOEBA: 9000, PYTHON: 6000, "ami": 2000, KYOTO: 3500}
# The rest meet one that lacks only their documents.
NATIVE_PROBLEMS = {KYOTO: 6000}
FOLDS = 5  # A problem's field is the documents of the other folds.
JUDGED_FOLD = 0  # Its Python documents are not trained on.
KYOTO_FOLDS = 20  # Only its first fold makes problems.
NEWS_NOUNS, FIELD_PROBLEMS = 2500, 2000


def fold(document: str, folds: int = FOLDS) -> int:
    return zlib.crc32(document.encode()) % folds


def fold_of(corpus: str, pair: Pair) -> int:
    """Tatoeba has no documents, but has many sentences with several translations."""
    if corpus == KYOTO:
        return min(fold(pair.document, KYOTO_FOLDS), 1)
    return fold(pair.english if corpus == TATOEBA else pair.document)


class Plan:
    def __init__(self, work: Path) -> None:
        self.work = work
        self._counts = cache(self._count)

    def table(self, without: str = "", only_fold: int | None = None) -> dict[str, Translations]:
        """Of words and of phrases: from all corpora but one, or but one fold of that one."""
        parts = [
            (counts, weight)
            for corpus, weight in OPEN_CORPORA.items()
            for number, counts in self._counts(corpus).items()
            if corpus != without or only_fold not in (None, number)
        ]
        words, phrases = ([(counts[kind], weight) for counts, weight in parts] for kind in (0, 1))
        return merge(words) | phrase_pairs.merge(phrases)

    def pairs(self, corpus: str, only_fold: int) -> Iterator[Pair]:
        return (pair for pair in linked_pairs(self.work, corpus) if fold_of(corpus, pair) == only_fold)

    def training(self) -> Iterator[Job]:
        for corpus, size in FOREIGN_PROBLEMS.items():
            yield from self._with_fields(corpus, self._problems(corpus, size), self.table(corpus))
        for corpus, size in NATIVE_PROBLEMS.items():
            yield from self._with_fields(corpus, self._problems(corpus, size), self.table(corpus, JUDGED_FOLD))

    def news(self) -> Job:
        """Problems that only judge the result."""
        pairs = list(chain.from_iterable(linked_pairs(self.work, corpus) for corpus in TUNING_CORPORA))
        problems = sample("tuning", pairs, NEWS_NOUNS, ["noun", "compound", "adverb"])
        return Job(problems + sample("tuning", pairs, len(pairs), ["verb", "adjective"]), self.table(), "", False)

    def python(self, knows_field: bool) -> Job:
        """Problems that only judge what a corpus brings, with a table that has the other documents or none."""
        problems = sample(PYTHON, self.pairs(PYTHON, JUDGED_FOLD), FIELD_PROBLEMS, ["noun", "verb", "adjective"])
        table = self.table(PYTHON, JUDGED_FOLD if knows_field else None)
        return Job(problems, table, self.field(PYTHON, JUDGED_FOLD), False)

    def field(self, corpus: str, without_fold: int, one_in: int = 1) -> str:
        """A corpus's English, but for one fold, or a part of that."""
        pairs = linked_pairs(self.work, corpus)
        chosen = (p for p in pairs if fold(p.document) != without_fold and not fold(p.document[::-1], one_in))
        return add_field(self.work, f"{corpus} {without_fold} {one_in}", (pair.english for pair in chosen))

    def _problems(self, corpus: str, size: int) -> list[Problem]:
        pairs = linked_pairs(self.work, corpus)
        if corpus in (KYOTO, PYTHON):
            pairs = (pair for pair in pairs if (fold_of(corpus, pair) == JUDGED_FOLD) == (corpus == KYOTO))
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

    def _count(self, corpus: str) -> dict[int, tuple[Counts, Counts]]:
        """By fold, the counts of words and of phrases. They are kept in the work folder."""
        path = self.work / f"{corpus}.counts.pickle"
        if not path.exists():
            lexicon = installation.open_lexicon(silent)
            counts = {
                number: (count(self.pairs(corpus, number)), phrase_pairs.count(self.pairs(corpus, number), lexicon))
                for number in range(2 if corpus == KYOTO else FOLDS)
            }
            path.with_suffix(".draft").write_bytes(pickle.dumps(counts))
            path.with_suffix(".draft").rename(path)
        stored: dict[int, tuple[Counts, Counts]] = pickle.loads(path.read_bytes())
        return stored
