"""Which of the glosser's problems meet which table. None meets one that has seen its sentence."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from training import gloss_problems
from training.examples import Job, LexiconWithTable
from training.links import TUNING_CORPORA, Pair, linked_pairs
from training.plan import FOLDS, JUDGED_FOLD, KYOTO, PYTHON, TATOEBA, Plan
from training.problems import Problem
from training.sound_pairs import TUNING_FOLD, SoundPair
from training.splitter import paragraphs
from yakugo.english.sentences import split_sentences
from yakugo.gap import Gap
from yakugo.japanese.script import to_hiragana
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Entry, Name, Translations

# How many of each kind a fold gives.
SIZES = {
    TATOEBA: {"compound": 200, "phrase": 200, "clause": 400},
    PYTHON: {"compound": 1200, "phrase": 800, "clause": 1000},
    KYOTO: {"compound": 2000, "phrase": 600, "clause": 400},
}


class LexiconWithout(LexiconWithTable):
    """Its dictionaries lack the katakana that a job's problems ask about."""

    def __init__(self, table: Mapping[str, Translations], problems: Iterable[Problem]) -> None:
        self._hidden = {_stem(problem.gap.japanese) for problem in problems if problem.kind == "katakana"}
        super().__init__(table)

    def entries(self, form: str) -> list[Entry]:
        return [each for each in super().entries(form) if self._hidden.isdisjoint(_stem(f.text) for f in each.forms)]

    def names(self, spelling: str) -> list[Name]:
        return [] if _stem(spelling) in self._hidden else super().names(spelling)


def training(plan: Plan, data: Path, pairs: Sequence[SoundPair]) -> Iterator[Job]:
    for number in range(1, FOLDS):
        own = list(plan.pairs(TATOEBA, number))
        predicates = gloss_problems.first(
            (each for pair in own for each in gloss_problems.predicates(pair, more=1)), len(own)
        )
        yield Job(predicates + _phrases(own, SIZES[TATOEBA]), plan.table(TATOEBA, number))
    # A writer's field is unlike the table's.
    yield Job(_phrases(linked_pairs(plan.work, PYTHON), SIZES[PYTHON]), plan.table(PYTHON))
    yield Job(_phrases(plan.pairs(KYOTO, JUDGED_FOLD), SIZES[KYOTO]), plan.table(KYOTO))
    yield Job(in_running_text([pair for pair in pairs if pair.fold == TUNING_FOLD], data), {})


def news(plan: Plan, lexicon: Lexicon) -> Job:
    """Problems that only judge the result."""
    pairs = [pair for corpus in TUNING_CORPORA for pair in linked_pairs(plan.work, corpus)]
    names = (problem for pair in pairs for problem in gloss_problems.foreign_words(pair, lexicon))
    problems = _phrases(pairs, {"compound": 700, "phrase": 200, "clause": 200}) + gloss_problems.first(names, 500)
    return Job(problems, plan.table())


def judged_predicates(plan: Plan) -> Job:
    """Held-out predicates whose Japanese stands in no sentence that the table or the weights have seen."""
    seen = "".join(pair.japanese for number in range(1, FOLDS) for pair in plan.pairs(TATOEBA, number))
    cut = (problem for pair in plan.pairs(TATOEBA, JUDGED_FOLD) for problem in gloss_problems.predicates(pair))
    unseen = [problem for problem in cut if problem.gap.japanese not in seen]
    return Job(gloss_problems.first(unseen, len(unseen)), plan.table(TATOEBA, JUDGED_FOLD))


def in_running_text(pairs: Sequence[SoundPair], data: Path) -> list[Problem]:
    """Each spelling in the last sentence that has it. One that none has comes with no context."""
    wanted = {pair.english for pair in pairs}
    places: dict[str, str] = {}
    for paragraph in paragraphs(data):
        places |= dict.fromkeys(wanted.intersection(re.findall(r"(?<= )[\w']+(?=[ ,.])", paragraph)), paragraph)
    problems = []
    for pair in {pair.english: pair for pair in pairs}.values():
        sentences = split_sentences(places.get(pair.english, ""))
        found = (re.fullmatch(rf"(.*? ){pair.english}([ ,.].*)", sentence) for sentence in sentences)
        left, right = next((match.groups() for match in found if match), ("", ""))
        problems.append(Problem(Gap(left, pair.katakana, right), pair.english, "katakana", ""))
    return problems


def _phrases(pairs: Iterable[Pair], sizes: Mapping[str, int]) -> list[Problem]:
    found = [problem for pair in pairs for problem in gloss_problems.phrases(pair)]
    return [
        each
        for kind, size in sizes.items()
        for each in gloss_problems.first((p for p in found if p.kind == kind), size)
    ]


def _stem(form: str) -> str:
    return to_hiragana(form).rstrip("ー")
