"""Mend the preposition after a verb or adjective: "depends on the size", and "discuss it" for "about it".

Which preposition a word takes, and whether it takes an object, is read from the built-in phrase counts.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from yakugo.english.surroundings import Surroundings
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.forms import Form

# Those that a word can ask for, and that a writer may take over from a Japanese particle.
GOVERNED = ("about", "against", "as", "at", "for", "from", "in", "into", "of", "on", "to", "with")
NEVER_NEEDLESS = ("as", "at", "from", "in")  # "We measure at the peak" does not mean "measure the peak".
OBJECT_OPENERS = ("the", "a", "an", "his", "her", "its", "their", "it", "them", "this", "these")
MIN_HITS = 40
MIN_ROUGH_SHARE = 0.06
# Shares of a word's hits.
TAKEN = 0.15
STRAY = 0.01
TRANSITIVE = 0.1
_NO_OBJECT = ("preposition", "to", "of", "than", "conjunction", "adverb", "punctuation", "edge", "be", "have", "modal")


class Habits(NamedTuple):
    """What follows a word, as shares of its hits."""

    prepositions: dict[str, float]
    objects: float

    @property
    def taken(self) -> list[str]:
        return [preposition for preposition, share in self.prepositions.items() if share >= TAKEN]


def mended_forms(forms: Sequence[Form], around: Surroundings, lexicon: Lexicon) -> Iterator[Form]:
    """The forms of the likelier words again, where they add a preposition, take out the writer's, or both."""
    typed = around.following if around.following in GOVERNED else ""
    if around.after_determiner or (around.later_class if typed else around.following_class) in _NO_OBJECT:
        return
    for form in forms:
        if " " in form.candidate.lemma or form.candidate.rough_share < MIN_ROUGH_SHARE:
            continue
        if not (used := _habits_as(form, around, lexicon)) or used.prepositions.get(typed, 0) >= STRAY:
            continue
        if used.objects < TRANSITIVE:
            for preposition in used.taken:
                yield form._replace(words=f"{form.words} {preposition}", adds=preposition, replaces=typed)
        elif typed and typed not in NEVER_NEEDLESS and form.candidate.pos == "verb" and not _is_passive(form, around):
            yield form._replace(replaces=typed)


def _habits_as(form: Form, around: Surroundings, lexicon: Lexicon) -> Habits | None:
    """Those of a word in the use that it has here. An adjective before its noun takes nothing."""
    candidate = form.candidate
    if candidate.pos == "verb" and _is_passive(form, around):
        return _counted(tuple((be, form.words) for be in ("is", "are", "was", "be")), lexicon)
    if candidate.pos == "verb" or (candidate.pos == "adjective" and (around.auxiliary == "be" or form.leads[0])):
        return habits(candidate.lemma, candidate.pos == "verb", lexicon)
    return None


def _is_passive(form: Form, around: Surroundings) -> bool:
    return form.candidate.grammar.passive or (around.auxiliary == "be" and form.tag != "VBG")


def habits(lemma: str, is_verb: bool, lexicon: Lexicon) -> Habits | None:
    """A verb is counted in forms that are seldom nouns or passives."""
    gerunds = lexicon.inflections(lemma).get("VBG", ())
    return _counted((("to", lemma), *((form,) for form in gerunds)) if is_verb else ((lemma,),), lexicon)


@lru_cache(maxsize=4096)
def _counted(heads: tuple[tuple[str, ...], ...], lexicon: Lexicon) -> Habits | None:
    """None for what is too rare to tell."""

    def hits(*following: str) -> int:
        return sum(filter(None, lexicon.phrases.counts([(*head, *following) for head in heads])))

    if (total := hits()) < MIN_HITS:
        return None
    shares = {preposition: hits(preposition) / total for preposition in GOVERNED}
    return Habits(shares, sum(map(hits, OBJECT_OPENERS)) / total)
