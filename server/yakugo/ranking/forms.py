"""The forms that a candidate can take in its gap. What the Japanese ending says is said once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from yakugo.english.morphology import WordList, inflect, is_mass_noun
from yakugo.english.surroundings import Surroundings
from yakugo.japanese.grammar import Grammar
from yakugo.ranking.candidate import Candidate

Leads = tuple[str, ...]
NO_LEAD: Leads = ("",)
_SUFFIX_TAGS = {"s": ("NNS", "VBZ"), "es": ("NNS", "VBZ"), "ed": ("VBD", "VBN"), "ing": ("VBG",)}


class Form(NamedTuple):
    candidate: Candidate
    words: str
    tag: str
    # What may go before the words, each ending in a space, the likeliest first. They differ only in
    # their first word: "does not ", "do not ".
    leads: Leads
    is_mass: bool  # A noun that can do without an article and a plural.
    adds: str = ""  # The preposition that was added to its words.
    replaces: str = ""  # The preposition after the gap, if that goes.
    drops_can: bool = False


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
}


def forms(candidate: Candidate, around: Surroundings, suffix: str, word_list: WordList) -> Iterator[Form]:
    yield from _forms(candidate, around, suffix, word_list)
    if candidate.grammar.potential and _slot(around) and not around.says("can"):
        plain = replace(candidate, grammar=replace(candidate.grammar, modal=None))
        for form in _forms(plain, around, suffix, word_list):
            yield form._replace(candidate=candidate, drops_can=True)


def _slot(around: Surroundings) -> str | None:
    """The field of `_Helper` for a place where no finite verb can stand."""
    return around.auxiliary or ("gerund" if around.previous_class in ("preposition", "of") else None)


def _forms(candidate: Candidate, around: Surroundings, suffix: str, word_list: WordList) -> Iterator[Form]:
    # The Japanese does not compare, so only the English around it can ask for "faster".
    inflected = [
        (words, tag)
        for words, tag in inflect(candidate.lemma, candidate.pos, word_list)
        if tag not in ("JJR", "RBR", "JJS") or (around.compares and tag != "JJS") or (around.ranks and tag == "JJS")
    ]
    is_mass = candidate.pos == "noun" and is_mass_noun(candidate.lemma, word_list)
    for leads, tags in _frames(candidate, around):
        allowed = [(words, tag) for words, tag in inflected if tags is None or tag in tags]
        if not allowed and candidate.pos != "verb":
            allowed = inflected[:1]
        for words, tag in allowed:
            # "depend on" must not stand before the writer's own "on".
            repeats = " " in words and words.endswith(f" {around.following}")
            if not repeats and (not suffix or tag in _SUFFIX_TAGS[suffix]):
                yield Form(candidate, words, tag, tuple(lead + candidate.prefix for lead in leads), is_mass)


def _frames(candidate: Candidate, around: Surroundings) -> Iterator[tuple[Leads, tuple[str, ...] | None]]:
    """Yield the helping words that the grammar needs, each with the tags that may follow (None: any)."""
    grammar = candidate.grammar
    modal: list[str] = [grammar.modal] if grammar.modal and not around.says(grammar.modal) else []
    if candidate.pos == "verb" and not grammar.passive:
        yield from _active_frames(candidate, modal, around)
        return
    tags = ("VBN",) if candidate.pos == "verb" else ("NNS",) if grammar.plural else None
    if candidate.pos == "noun" and grammar.negative and not grammar.copula and grammar.word_class == "noun":
        yield NO_LEAD if around.negated else ("no ",), tags  # 問題がない
    elif grammar.prepositions and around.previous_class not in ("preposition", "to", "of"):
        prepositions = tuple(f"{preposition} " for preposition in grammar.prepositions)
        yield NO_LEAD if around.after_determiner else prepositions, tags
    elif grammar.passive or grammar.copula or grammar.negative or grammar.past or grammar.modal:
        if not around.after_determiner:
            yield _leads([*modal, "be"], grammar, around), tags
        # It may only modify a noun: "the peak observed here is small".
        if around.after_determiner or ((around.has_verb or _slot(around)) and not modal and not around.auxiliary):
            yield ("not ",) if grammar.negative and not around.negated else NO_LEAD, tags
    else:
        yield NO_LEAD, tags


def _active_frames(
    verb: Candidate, modal: list[str], around: Surroundings
) -> Iterator[tuple[Leads, tuple[str, ...] | None]]:
    grammar, helpers = verb.grammar, modal
    if grammar.negative and not around.negated and not _slot(around) and modal in ([], ["want"]):
        helpers = ["do", *modal]
    if helpers == ["do"] and grammar.ongoing:
        yield _leads(["have"], grammar, around), ("VBN",)  # 確認していない is also "have not checked".
    if helpers[-1:] == ["do"] and verb.lemma.partition(" ")[0] == "be":
        return  # Its complement is a candidate too, and gives "is not careful".
    past_tags = ("VBD", "VBN") if grammar.past and not _slot(around) else None
    yield _leads(helpers, grammar, around), ("VB",) if helpers else past_tags


def _leads(helpers: list[str], grammar: Grammar, around: Surroundings) -> Leads:
    negation = "not" if grammar.negative and not around.negated else ""
    rest = [_HELPERS[helper].base for helper in helpers[1:]]
    if not helpers:
        choices = [[negation]]
    elif slot := _slot(around):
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
