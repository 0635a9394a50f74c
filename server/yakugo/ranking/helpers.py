"""The helping verbs for what a Japanese ending says and the English before the gap does not."""

from typing import NamedTuple

from yakugo.english.surroundings import Surroundings
from yakugo.japanese.grammar import Grammar

Leads = tuple[str, ...]


class _Helper(NamedTuple):
    """A helping verb, finite (singular first) and after each kind of auxiliary, and after a preposition."""

    present: tuple[str, ...]
    past: tuple[str, ...]
    base: str
    have: str
    be: str
    gerund: str


_HELPERS = {
    "do": _Helper(("does", "do"), ("did",), "", "", "", ""),
    "be": _Helper(("is", "are", "am"), ("was", "were"), "be", "been", "", "being"),
    "have": _Helper(("has", "have"), ("had",), "have", "", "", "having"),
    "can": _Helper(("can",), ("could",), "be able to", "been able to", "able to", "being able to"),
    "must": _Helper(("must",), ("had to",), "have to", "had to", "required to", "having to"),
    "should": _Helper(("should",), ("should",), "have to", "had to", "supposed to", "having to"),
    "want": _Helper(("wants to", "want to"), ("wanted to",), "want to", "wanted to", "eager to", "wanting to"),
    "need": _Helper(("needs to", "need to"), ("needed to",), "need to", "needed to", "required to", "needing to"),
    "may": _Helper(("may",), ("might",), "possibly", "possibly", "possibly", "possibly"),
    "will": _Helper(("will",), ("would",), "probably", "probably", "probably", "probably"),
}


def verb_slot(around: Surroundings) -> str | None:
    """The field of `_Helper` for a place where no finite verb can stand."""
    return around.auxiliary or ("gerund" if around.previous_class in ("preposition", "of") else None)


def unsaid_modal(grammar: Grammar, around: Surroundings) -> list[str]:
    return [grammar.modal] if grammar.modal and not around.says(grammar.modal) else []


def active_helpers(grammar: Grammar, around: Surroundings) -> list[str]:
    """With the "do" that a negation needs."""
    modal = unsaid_modal(grammar, around)
    needs_do = grammar.negative and not around.negated and not verb_slot(around) and modal in ([], ["want"], ["need"])
    return ["do", *modal] if needs_do else modal


def leads_for(helpers: list[str], grammar: Grammar, around: Surroundings) -> Leads:
    """The likeliest first. They differ only in how they agree with the subject."""
    negation = "not" if grammar.negative and not around.negated else ""
    rest = [_HELPERS[helper].base for helper in helpers[1:]]
    if not helpers:
        choices = [[negation]]
    elif slot := verb_slot(around):
        choices = [[negation, getattr(_HELPERS[helpers[0]], slot), *rest]]
    else:
        first = _HELPERS[helpers[0]]
        finite = list(first.past if grammar.past else first.present)
        if not around.singular_subject:
            finite.append(finite.pop(0))
        if around.verb_group[:1] == ("i",):
            finite.sort(key=lambda word: word not in ("am", "was"))
        choices = [[word, negation, *rest] for word in finite]
    leads = ("".join(f"{word} " for word in choice if word) for choice in choices)
    return tuple(lead.replace("can not ", "cannot ") for lead in leads)
