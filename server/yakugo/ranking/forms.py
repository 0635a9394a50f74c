"""The forms that a candidate can take in its gap. What the Japanese ending says is said once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from yakugo.english.morphology import WordList, inflect, is_mass_noun
from yakugo.english.surroundings import Surroundings
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.helpers import Leads, active_helpers, leads_for, unsaid_modal, verb_slot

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


def forms(candidate: Candidate, around: Surroundings, suffix: str, word_list: WordList) -> Iterator[Form]:
    yield from _forms(candidate, around, suffix, word_list)
    if candidate.grammar.potential and verb_slot(around) and not around.says("can"):
        plain = replace(candidate, grammar=replace(candidate.grammar, modal=None))
        for form in _forms(plain, around, suffix, word_list):
            yield form._replace(candidate=candidate, drops_can=True)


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
                yield Form(candidate, words, tag, leads, is_mass)


def _frames(candidate: Candidate, around: Surroundings) -> Iterator[tuple[Leads, tuple[str, ...] | None]]:
    """Yield the helping words that the grammar needs, each with the tags that may follow (None: any)."""
    grammar = candidate.grammar
    modal = unsaid_modal(grammar, around)
    if candidate.pos == "verb" and not grammar.passive:
        yield from _active_frames(candidate, around)
        return
    tags = ("VBN",) if candidate.pos == "verb" else ("NNS",) if grammar.plural else None
    if candidate.pos == "noun" and grammar.negative and not grammar.copula and grammar.word_class == "noun":
        yield NO_LEAD if around.negated else ("no ",), tags  # 問題がない
    elif grammar.prepositions and around.previous_class not in ("preposition", "to", "of"):
        prepositions = tuple(f"{preposition} " for preposition in grammar.prepositions)
        yield NO_LEAD if around.after_determiner else prepositions, tags
    elif grammar.passive or grammar.copula or grammar.negative or grammar.past or grammar.modal:
        if not around.after_determiner:
            yield leads_for([*modal, "be"], grammar, around), tags
        # It may only modify a noun: "the peak observed here is small".
        if around.after_determiner or ((around.has_verb or verb_slot(around)) and not modal and not around.auxiliary):
            yield ("not ",) if grammar.negative and not around.negated else NO_LEAD, tags
    else:
        yield NO_LEAD, tags


def _active_frames(verb: Candidate, around: Surroundings) -> Iterator[tuple[Leads, tuple[str, ...] | None]]:
    grammar, helpers = verb.grammar, active_helpers(verb.grammar, around)
    if helpers == ["do"] and grammar.ongoing:
        yield leads_for(["have"], grammar, around), ("VBN",)  # 確認していない is also "have not checked".
    if helpers[-1:] == ["do"] and verb.lemma.partition(" ")[0] == "be":
        return  # Its complement is a candidate too, and gives "is not careful".
    past_tags = ("VBD", "VBN") if grammar.past and not verb_slot(around) else None
    yield leads_for(helpers, grammar, around), ("VB",) if helpers else past_tags
