"""The shapes that a verb phrase can take in its place: its tense, voice, modality and agreement."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from yakugo.english.morphology import inflect
from yakugo.english.surroundings import Surroundings, read_surroundings
from yakugo.english.words import PLURAL_SUBJECTS, SINGULAR_SUBJECTS
from yakugo.japanese.grammar import Grammar
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser.tables import PRONOUNS
from yakugo.ranking.glosser.weighing import Gloss, Weigher
from yakugo.ranking.glosser.words import Run
from yakugo.ranking.helpers import active_helpers, leads_for, unsaid_modal, verb_slot

# The places of a clause inside a span.
BASE, GERUND, PARTICIPLE, PERFECT, SINGULAR, PLURAL, WITH_SUBJECT = (
    read_surroundings(f"{word} ", "") for word in ("to", "by", "be", "have", "it", "they", "that")
)
PLACES = {"=": BASE, "_": GERUND, "^": PERFECT, "*": WITH_SUBJECT}  # As `tables` writes them.
_TAGS = {"base": "VB", "have": "VBN", "be": "VBG", "gerund": "VBG"}


Clauses = Callable[[Run, Surroundings], list[Gloss]]  # The glosses of a clause in a place.


class Owner(NamedTuple):
    possessive: str
    reflexive: str


ANYONE = Owner("one's", "oneself")
_OWNERS = {subject.lower(): Owner(*forms) for subject, _, *forms in PRONOUNS.values()}


class Shape(NamedTuple):
    name: str
    leads: tuple[str, ...]  # Those that agree with the subject come first.
    tags: tuple[str, ...]  # Likewise. Empty for what follows "be".


def owners(left: str) -> list[Owner]:
    """Whom "one's" may mean after this English."""
    words = left.replace("’", " ").replace("'", " ").split()
    if subject := next((word.lower() for word in reversed(words) if word.lower() in _OWNERS), None):
        return [_OWNERS[subject]]
    is_person = len(words) == 1 or any(map(str.istitle, words[1:]))
    return [_OWNERS[each] for each in (("he", "she") if is_person else ("it", "they") if words else ("you",))]


def knows_subject(around: Surroundings) -> bool:
    return not (SINGULAR_SUBJECTS | PLURAL_SUBJECTS).isdisjoint(around.verb_group[:1])


def shape_of(clause: Gloss) -> str:
    return next(
        (name.partition(" for ")[0] for name, _ in clause.marks if re.search(" for (?:past|present)", name)), ""
    )


def shaped(
    phrase: Gloss, grammar: Grammar, around: Surroundings, lexicon: Lexicon, weigher: Weigher
) -> Iterator[Gloss]:
    """`phrase` has its verb in the dictionary form or, if it is passive, as a participle."""
    head, words = phrase.head, phrase.words
    if head.kind == "auxiliary":  # Its "have" takes no other.
        for lead in leads_for(["have"], grammar, around)[:1]:
            yield weigher.respell(phrase, [*lead.split(), *words[1:]], head)
        return
    plain = words[head.at : head.at + 1]
    forms = {tag: [word] for word, tag in reversed(list(inflect(plain[0], "verb", lexicon)))} if plain else {}
    said = f"{'past' if grammar.past else 'present'}{' ongoing' * grammar.ongoing}{' not' * grammar.negative}"
    found = list(_shapes(head.kind == "verb", grammar, around))
    if head.kind == "verb" and not (
        head.has_object or knows_subject(around) or verb_slot(around) or "wrapper" in dict(phrase.marks)
    ):
        # What Japanese says was done, a paper's English says of the thing: "The cells were cultured".
        found.append(
            Shape("unsaid passive", leads_for([*unsaid_modal(grammar, around), "be"], grammar, around), ("VBN",))
        )
    for name, leads, tags in found:
        variants = [(lead, tag) for lead in leads for tag in tags or [""]]
        for later, (lead, tag) in enumerate(variants[: 1 if knows_subject(around) else 2]):
            marks = [f"{name} for {said}", f"{name} beside {around.past} {around.present}", *["disagrees"] * later]
            if grammar.ongoing:
                marks.append(f"{name} ongoing {head.lemma}")
            spelled = [*lead.split(), *words[: head.at], *forms.get(tag, plain), *words[head.at + 1 :]]
            yield weigher.respell(phrase, spelled, head._replace(at=head.at + lead.count(" ")), *marks)


def _shapes(is_active: bool, grammar: Grammar, around: Surroundings) -> Iterator[Shape]:
    slot, modal = verb_slot(around), unsaid_modal(grammar, around)
    present, past = replace(grammar, past=False), replace(grammar, past=True)
    # A writer may type the dictionary form where the English already tells the tense.
    tenses = {"simple": grammar} | ({"unsaid past": past} if around.past and not (slot or grammar.past) else {})
    for name, tense in tenses.items():
        if not is_active:
            yield Shape(f"{name} be", leads_for([*modal, "be"], tense, around), ())
        elif helpers := active_helpers(tense, around):
            yield Shape(name, leads_for(helpers, tense, around), ("VB",))
        elif slot:
            yield Shape(f"{name} {slot}", leads_for([], tense, around), (_TAGS[slot],))
        else:
            tags = ("VBD",) if tense.past else ("VBZ", "VB")[:: 1 if around.singular_subject else -1]
            yield Shape(name, leads_for([], tense, around), tags)
    if is_active and slot == "be" and not modal:
        yield Shape("participle", leads_for([], grammar, around), ("VBN",))
    if is_active and grammar.ongoing and slot in (None, "base", "have"):
        yield Shape("progressive", leads_for([*modal, "be"], grammar, around), ("VBG",))
    if slot or modal:
        return
    be = "" if is_active else " be"
    if grammar.past or grammar.ongoing:
        leads = tuple(lead + "been " * bool(be) for lead in leads_for(["have"], present, around))
        yield Shape(f"perfect{be}", leads, () if be else ("VBN",))
    if not grammar.past:
        yield Shape(f"future{be}", leads_for(["will", *be.split()], grammar, around), () if be else ("VB",))
