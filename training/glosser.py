"""Fit the glosser's weights: first those of the paths, and then those that add the model's opinion."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from training import gloss_paths
from training.examples import Job, RememberingModel, in_parts
from training.gloss_defaults import defaults
from training.gloss_paths import Choice, choice_of
from training.gloss_plan import LexiconWithout
from training.problems import widened
from yakugo.english.surroundings import read_surroundings
from yakugo.ranking.glosser.choosing import CONTENDERS, Glosser
from yakugo.ranking.glosser.lattice import WEIGHTS
from yakugo.ranking.glosser.reranking import model_marks
from yakugo.ranking.glosser.weighing import Weigher
from yakugo.ranking.lookup import look_up
from yakugo.ranking.options import options
from yakugo.ranking.ranker import scored_words
from yakugo.ranking.second_look import word_contest

FIRST_ROUND = 4  # One problem in so many. The second round decodes them all, with better weights.
HELD_OUT = 5  # One in so many is kept from the paths' weights, to show how far those can be trusted.
WORD_PROBLEMS = 4
MODEL_DEFAULTS = {f"{kind} path": 1 for kind in (*CONTENDERS, "open clause")} | {"word word score": 1}


def write(jobs: Sequence[Job], word_jobs: Sequence[Job], work: Path) -> None:
    start = defaults()
    rough = gloss_paths.fit(run(partial(gloss_paths.decode, weights=start), every(jobs, FIRST_ROUND)), start)
    choices = run(partial(gloss_paths.decode, weights=rough), jobs)
    held_out = every(jobs, HELD_OUT)
    unseen = {problem for job in held_out for problem in job.problems}
    without = gloss_paths.fit([choice for choice in choices if choice.problem not in unseen], start)
    plain = every([job for job in word_jobs if not job.field], WORD_PROBLEMS)
    contests = run(partial(judged, weights=without, work=work), held_out + plain)
    save(gloss_paths.fit(choices, start), gloss_paths.fit(contests, MODEL_DEFAULTS))


def save(paths: Mapping[str, float], model: Mapping[str, float]) -> None:
    WEIGHTS.write_bytes(
        json.dumps({"paths": paths, "model": model}, ensure_ascii=False, separators=(",", ":")).encode()
    )


def every(jobs: Sequence[Job], step: int) -> list[Job]:
    return [job._replace(problems=job.problems[::step]) for job in jobs]


def run(work: Callable[[Job], list[Choice]], jobs: Sequence[Job]) -> list[Choice]:
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=threadpool_limits, initargs=(1,)) as pool:
        return [choice for choices in pool.map(work, in_parts(jobs)) for choice in choices]


def judged(job: Job, weights: Mapping[str, float], work: Path) -> list[Choice]:
    """The contests that hold their answer, with the model's marks."""
    lexicon, model = LexiconWithout(job.table, job.problems), RememberingModel(work)
    weigher, choices = Weigher(weights, lexicon.phrases), []
    for problem in job.problems:
        gap = problem.gap
        if (candidates := look_up(gap, lexicon)) and problem.kind != "katakana":
            problem = widened(problem, candidates, lexicon)
            gap = problem.gap
        around = read_surroundings(gap.left, gap.right)
        glosser = Glosser(gap, around, lexicon, None, weigher)
        if candidates and not glosser.is_foreign:
            found = scored_words(options(gap, lexicon, model, None, candidates), around, with_model=True)
            contest = word_contest(glosser, *found, lexicon)
        else:
            contest = glosser.contest()
        if len(contest.glosses) > 1 and problem.answer.lower() in (gloss.text.lower() for gloss in contest.glosses):
            marks = model_marks(gap, *contest, model)
            texts = [gloss.text for gloss in contest.glosses[: len(marks)]]
            choices.append(choice_of(problem, texts, marks))
    return choices
