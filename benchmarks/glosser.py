"""Score and time what lies beyond the dictionary: `python -m benchmarks.glosser DATA WORK [PART...]`.

docs/figures.md describes the problems. `WORK` is that of `python -m training`.
"""

import argparse
import lzma
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, quantiles

from sacrebleu import corpus_chrf

import yakugo
from training import gloss_plan, gloss_problems
from training.gloss_plan import LexiconWithout
from training.links import TUNING_CORPORA, linked_pairs
from training.plan import Plan
from training.problems import Problem
from training.sound_pairs import JUDGED_FOLD, sound_pairs
from yakugo import installation
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.script import has_japanese
from yakugo.lexicon import glosses
from yakugo.lexicon.database import Lexicon
from yakugo.progress import silent
from yakugo.ranking.glosser.draft_names import with_draft_names
from yakugo.ranking.ranker import rank

UNREAD_PREDICATES = 300  # The last ones. The misses of the others guided the rules.
TIMED_WORDS = 6


def offers(problems: Sequence[Problem], lexicon: Lexicon, with_model: bool = True) -> list[list[str]]:
    model = installation.open_model() if with_model else None
    return [[each.text for each in rank(problem.gap, lexicon, model)] for problem in problems]


def shares(problems: Sequence[Problem], offered: Sequence[Sequence[str]]) -> str:
    right = [[text.lower() == p.answer.lower() for text in texts] for p, texts in zip(problems, offered, strict=True)]
    first, five = (100 * fmean(any(row[:places]) for row in right) for places in (1, 5))
    return f"n {len(problems)}  first {first:.1f}  top five {five:.1f}"


def word_by_word(japanese: str, lexicon: Lexicon) -> str:
    """The first gloss of each content word, in the Japanese order."""
    words = []
    for morpheme in morphemes(japanese):
        if not (morpheme.is_function_word or morpheme.standard in ("為る", "居る")):
            entries = lexicon.entries(morpheme.standard) or lexicon.entries(morpheme.lemma)
            entries.sort(key=lambda entry: -max(form.commonness for form in entry.forms))
            found = (text for entry in entries for gloss in entry.senses[0].glosses for text in glosses.phrases(gloss))
            words.append(next(found, morpheme.surface).removeprefix("to "))
    return " ".join(words)


def predicates(data: Path, work: Path) -> None:
    job = gloss_plan.judged_predicates(Plan(work))
    lexicon = LexiconWithout(job.table, ())
    problems = [problem for problem in job.problems if problem.kind == "predicate"]
    systems = {"yakugo": offers(problems, lexicon), "without the model": offers(problems, lexicon, False)}
    systems["word by word"] = [[word_by_word(problem.gap.japanese, lexicon)] for problem in problems]
    for (name, offered), start in product(systems.items(), (0, -UNREAD_PREDICATES)):
        own, firsts = problems[start:], ["".join(texts[:1]) for texts in offered[start:]]
        chrf = corpus_chrf(firsts, [[problem.answer for problem in own]]).score
        print(f"predicates, {name}: {shares(own, offered[start:])}  chrF {chrf:.1f}", flush=True)


def loanwords(data: Path, work: Path) -> None:
    pairs = [pair for pair in sound_pairs() if pair.fold == JUDGED_FOLD and not pair.is_name]
    problems = gloss_plan.in_running_text(pairs, data)
    lexicon = LexiconWithout({}, problems)
    placed, rest = ([problem for problem in problems if bool(problem.gap.left) == wanted] for wanted in (True, False))
    print(f"loanwords in a sentence: {shares(placed, offers(placed, lexicon))}", flush=True)
    for name, own in (("in a sentence", placed), ("alone", rest)):
        print(f"loanwords {name}, without the model: {shares(own, offers(own, lexicon, False))}", flush=True)


def names(data: Path, work: Path) -> None:
    """The draft is the English of the name's document, up to its sentence."""
    lexicon, model = installation.open_lexicon(silent), installation.open_model()
    problems, alone, helped = [], [], []
    drafts: defaultdict[str, str] = defaultdict(str)
    for pair in (pair for corpus in TUNING_CORPORA for pair in linked_pairs(work, corpus)):
        for problem in gloss_problems.foreign_words(pair, lexicon):
            ranked = rank(problem.gap, lexicon, model)
            with_draft = with_draft_names(problem.gap.japanese, ranked, drafts[pair.document])
            problems.append(problem)
            alone.append([each.text for each in ranked])
            helped.append([each.text for each in sorted(with_draft, key=lambda each: -each.score)])
        drafts[pair.document] += f"{pair.english}\n"
    print(f"names in news: {shares(problems, alone)}; with the draft {shares(problems, helped)}", flush=True)


def drafts(data: Path, work: Path) -> None:
    with lzma.open(data / "other" / "drafts-with-japanese.tsv.xz", "rt", encoding="utf-8", newline="\n") as lines:
        texts = [line.split("\t")[3] for line in lines]
    engine, tally = yakugo.Engine(), Counter[str]()
    for flag in (flag for text in texts for flag in engine.suggest(text).flags if flag.code == "japanese"):
        first = flag.suggestions[0] if flag.suggestions else None
        tally["no offer" if not first else "partly Japanese" if has_japanese(first.text) else "offer"] += 1
    print(f"{len(texts)} drafts ran: {dict(tally)}", flush=True)


def speed(data: Path, work: Path) -> None:
    """Through the Python API, with the model loaded, on spans that it has not seen."""
    plan, engine = Plan(work), yakugo.Engine()
    engine.suggest("We 計算時間を短縮する for フィナウ.")
    problems = gloss_plan.news(plan, installation.open_lexicon(silent)).problems[::3]
    pairs = list(plan.pairs("tatoeba", JUDGED_FOLD))[::12]
    problems = [*problems, *(each for pair in pairs for each in gloss_problems.predicates(pair, more=3))]
    times = defaultdict(list)
    for problem in problems:
        words = sum(not morpheme.is_function_word for morpheme in morphemes(problem.gap.japanese))
        if words <= TIMED_WORDS:
            started = time.perf_counter()
            engine.suggest("".join(problem.gap[:3]))
            for name in ("all", problem.kind.split()[0], f"{words} words"):
                times[name].append(1000 * (time.perf_counter() - started))
    for name, own in sorted(times.items()):
        cuts = quantiles(own, n=20)
        print(f"{name}: n {len(own)}  median {cuts[9]:.0f} ms  95th percentile {cuts[18]:.0f} ms")


PARTS = {part.__name__: part for part in (predicates, loanwords, names, drafts, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    arguments = parser.parse_args()
    for name in arguments.parts or PARTS:
        PARTS[name](arguments.data, arguments.work)


if __name__ == "__main__":
    main()
