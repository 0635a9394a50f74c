"""One clause tied to the next: 精度を上げるために, 保存して終了する, 小型で軽量である."""

from collections.abc import Iterator

from yakugo.english.surroundings import Surroundings
from yakugo.english.words import BE
from yakugo.ranking.glosser import shapes
from yakugo.ranking.glosser.chunks import chunk_starts, endings, is_helping_verb, plain
from yakugo.ranking.glosser.tables import CLAUSE_LINKS, LINKS_AFTER_PAST
from yakugo.ranking.glosser.weighing import Gloss, Head, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run
from yakugo.ranking.helpers import verb_slot

GUESSED_SUBJECT = "its subject is a guess"
_SAID_ONCE = BE | {"will", "must", "can"}


def dependent(run: Run, clauses: shapes.Clauses, weigher: Weigher) -> Iterator[Gloss]:
    """A clause that ends in its link."""
    for link, rest in endings(run, CLAUSE_LINKS):
        if not rest[-1].conjugates:
            continue
        if link in LINKS_AFTER_PAST and rest[-1].standard == "た" and len(rest) > 1:
            rest = rest[:-1]
        for frame in CLAUSE_LINKS[link]:
            words, _, place = frame.rpartition(" ")
            found, guess = clauses(plain(rest), shapes.PLACES[place]), ""
            if place == "*" and not found:
                found, guess = clauses(plain(rest), shapes.SINGULAR), "it"
            for clause in found[:8]:
                marks = f"clause link {link} {frame}", *["guessed subject"] * bool(guess)
                yield weigher.join([words, guess, clause], Head("phrase"), *marks, doubt=guess and GUESSED_SUBJECT)


def linked(run: Run, around: Surroundings, clauses: shapes.Clauses, weigher: Weigher) -> Iterator[Gloss]:
    for cut in chunk_starts(run)[1:]:
        first, second = run[:cut], run[cut:]
        only_helps = is_helping_verb(run, cut) and len(chunk_starts(second)) == 1 and second[0].standard != "行く"
        if only_helps or not (first[-1].surface == "で" or any(morpheme.conjugates for morpheme in first)):
            continue
        if dependents := best(dependent(first, clauses, weigher), 10):
            for main, other in likely_pairs(clauses(second, around), dependents, 30):
                yield weigher.join([main, other], main.head, "linked clause")
        if stem := _stem_in_sequence(first):
            # The first verb has the tense of the second.
            is_past = second[-1].standard == "た" and not verb_slot(around)
            ones = clauses((*stem, second[-1]) if is_past else plain(stem), around)
            yield from (_and(*pair, weigher) for pair in likely_pairs(ones, clauses(second, around), 30))


def _stem_in_sequence(run: Run) -> Run:
    """Empty unless the run ends as 保存して, 保存し, 大きくて or 小型で do."""
    has_particle = len(run) > 1 and run[-1].surface in ("て", "で")
    stem = run[:-1] if has_particle else run
    tags = stem[-1].tags
    goes_on = tags[5].startswith("連用形") and (has_particle or tags[0] == "動詞")
    return stem if goes_on or (has_particle and "形状詞" in tags[0] + tags[2]) else ()


def _and(one: Gloss, other: Gloss, weigher: Weigher) -> Gloss:
    mark = f"sequence {shapes.shape_of(one) == shapes.shape_of(other)}"
    if len(other.words) > 1 and one.words[0] == other.words[0] in _SAID_ONCE and "not" not in one.words:
        other = other._replace(words=other.words[1:])
    return weigher.join([one, "and", other], one.head, mark)
