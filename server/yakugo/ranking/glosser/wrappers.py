"""Endings that English says with a verb of its own: "try to", "keep …ing", "have never", "make someone"."""

from collections.abc import Iterator
from dataclasses import replace

from yakugo.japanese.grammar import Grammar, read_grammar
from yakugo.ranking.glosser import shapes
from yakugo.ranking.glosser.chunks import plain
from yakugo.ranking.glosser.noun_phrases import NounPhrases
from yakugo.ranking.glosser.tables import CAUSING, WRAPPERS
from yakugo.ranking.glosser.weighing import Gloss, Head, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run

_LONGEST = max(ending.count(" ") for ending in WRAPPERS) + 1
_BEFORE_A_STATE = ("too", "look", "seem")  # These stand for its "be".


def readings(run: Run) -> Iterator[tuple[Run, str, Grammar]]:
    """Each clause inside such an ending, with the ending's key and the grammar of what follows it."""
    for cut in range(1, len(run)):
        stem = run[cut - 1]
        if not (stem.conjugates or stem.tags[0] == "形状詞"):
            continue
        for end in range(cut + 1, min(cut + _LONGEST, len(run)) + 1):
            ending = " ".join("て" if m.surface == "で" and m is run[cut] else m.standard for m in run[cut:end])
            if ending not in WRAPPERS or ending.startswith("と") != stem.tags[5].startswith("意志推量形"):
                continue
            if (grammar := read_grammar(run[end - 1], run[end:])) and not (grammar.unread or grammar.prepositions):
                yield plain(run[:cut]), ending, replace(grammar, copula=False)


def wrapped(inner: Run, ending: str, clauses: shapes.Clauses, weigher: Weigher) -> list[Gloss]:
    found = []
    for frame in WRAPPERS[ending]:
        place = next(place for place in shapes.PLACES if place in frame)
        before, _, after = (side.strip() for side in frame.partition(place))
        for clause in clauses(inner, shapes.PLACES[place])[:8]:
            is_state = clause.words[0] == "be"
            if (before in _BEFORE_A_STATE and not is_state) or (is_state and not before):
                continue
            if before in _BEFORE_A_STATE:
                clause = clause._replace(words=clause.words[1:])
            elif "こと" in ending and clause.words[0] == "gone":
                clause = clause._replace(words=("been", *clause.words[1:]))
            head, marks = _head(before) if before else clause.head, (f"wrapper {ending} {frame}", "wrapper")
            found.append(weigher.join([before.removeprefix("be "), clause, after], head, *marks))
    return best(found, 14)


def caused(run: Run, nouns: NounPhrases, clauses: shapes.Clauses, weigher: Weigher) -> tuple[Grammar, list[Gloss]]:
    """彼を待たせた is "made him wait"."""
    after_verbs = (at for at in range(1, len(run)) if run[at - 1].conjugates or run[at - 1].surface in ("て", "で"))
    at = next((at for at in after_verbs if run[at].standard in CAUSING), 0)
    if not at or (grammar := read_grammar(run[at], run[at + 1 :])) is None or grammar.unread:
        return Grammar(), []
    if not (inner := run[: at if run[at - 1].conjugates else at - 1]):
        return grammar, []
    inner = plain(inner)
    if grammar.passive:
        forced = (weigher.join(["made to", each], Head("complement", "make")) for each in clauses(inner, shapes.BASE))
        return replace(grammar, passive=False), best(forced, 8)
    cuts = (cut for cut in range(1, len(inner) - 1) if run[cut].surface in ("を", "に") and run[cut].is_function_word)
    return grammar, best(
        (
            weigher.join([verb, who, to, what], Head("verb", verb, has_object=True), f"causative {verb}")
            for cut in cuts
            for who, what in likely_pairs(
                nouns.determined(run[:cut], "object"), clauses(inner[cut + 1 :], shapes.BASE), 20
            )
            for verb, _, to in (each.partition(" ") for each in CAUSING[run[at].standard])
        ),
        8,
    )


def _head(english: str) -> Head:
    if english == "too" or english.startswith("be "):
        return Head("complement", english)
    return Head("auxiliary" if english.startswith("have") else "verb", english)
