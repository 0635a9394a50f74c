"""What the English on both sides of a gap already says, read from its function words."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from yakugo.english import words

Auxiliary = Literal["be", "have", "base"]  # "base" is "do", "to" or a modal: each wants the bare verb.

_TOKEN = re.compile(r"\w+(?:['’-]\w+)*|\S")
_NEGATION = re.compile(r"not|never|cannot|\w+n't|no|hardly|neither|nor|unable|without")
_NEGATIVE_SUBJECT = re.compile(r"(?:^|[,;:] |that |and |but )(?:nobody|nothing|none|neither|no)\b(?: [\w'-]+){0,4}$")
_MODALS_SAID = {
    "can": re.compile(r"can|can't|cannot|could|couldn't|able|unable|possible|impossible"),
    "must": re.compile(r"must|need|needs|needed|have|has|had|should|necessary"),
    "should": re.compile(r"should|shouldn't|must|mustn't|ought|need|needs"),
    "need": re.compile(r"must|need|needs|needed|have|has|had|necessary"),
    "may": re.compile(r"may|might|can|could"),
    "will": re.compile(r"will|would|won't|\w+'ll|going|probably"),
    "want": re.compile(r"want|wants|wanted|like|hope|hopes|wish|wishes"),
}
_AUXILIARIES: dict[str, Auxiliary] = {
    **dict.fromkeys(words.BE | {"get", "gets", "got"}, "be"),
    **dict.fromkeys(words.HAVE, "have"),
    **dict.fromkeys(words.DO | words.MODALS | {"to"}, "base"),
}
_DEGREES = frozenset(["much", "far", "even", "little", "bit", "slightly", "lot", "any", "times", "get", "getting"])
_PAST = re.compile(r"(?:was|were|had|did|could)(?:n't)?|said|told|went|came|took|became|yesterday|ago|last|1\d{3}")
_PRESENT = re.compile(r"(?:is|are|has|does|do)(?:n't)?|am|can|will|says|\w+'(?:m|re|ll)|it's")
_SUBJECTS = words.SINGULAR_SUBJECTS | words.PLURAL_SUBJECTS

# The first class that holds a word is its class.
_CLASSES = {
    "a": {"a", "an"},
    "to": {"to"},
    "of": {"of"},
    "than": {"than"},
    "be": words.BE,
    "have": words.HAVE,
    "modal": words.DO | words.MODALS,
    "singular determiner": words.SINGULAR_DETERMINERS,
    "plural determiner": words.PLURAL_DETERMINERS,
    "determiner": words.DETERMINERS,
    "singular subject": words.SINGULAR_SUBJECTS,
    "plural subject": words.PLURAL_SUBJECTS,
    "object": words.OBJECTS,
    "preposition": words.PREPOSITIONS,
    "conjunction": words.CONJUNCTIONS,
    "adverb": words.ADVERBS,
}


class Surroundings(NamedTuple):
    previous: str  # The word before, in lower case, and its class.
    previous_class: str
    following: str
    following_class: str
    earlier_class: str  # Those of the words one further out.
    later_class: str
    auxiliary: Auxiliary | None  # The one that would govern a verb in the gap.
    verb_group: tuple[str, ...]  # The auxiliaries and adverbs before the gap, and the word before them.
    negated: bool
    singular_subject: bool  # A guess, for when there is no model to ask.
    has_verb: bool  # The sentence may have its finite verb elsewhere.
    determined: bool  # A determiner or number opens the phrase that the gap is in.
    past: bool  # The sentence has a word in that tense.
    present: bool
    compares: bool  # "than" follows, or "much" or the like goes before.
    ranks: bool  # "the … of all" or the like.

    @property
    def after_determiner(self) -> bool:
        return self.previous in words.DETERMINERS - {"this", "that", "these", "those"}

    def says(self, modal: str) -> bool:
        return self.auxiliary is not None and any(map(_MODALS_SAID[modal].fullmatch, self.verb_group))


def read_surroundings(left: str, right: str) -> Surroundings:
    before, after = (_TOKEN.findall(side.lower().replace("’", "'")) for side in (left, right))
    start = len(before)
    while start and (before[start - 1] in _AUXILIARIES or _is_adverb(before[start - 1])):
        start -= 1
    if start > 1 and before[start - 1] in _SUBJECTS and before[start - 2] in words.DO | words.MODALS:
        start -= 2  # A question: "Does it …".
    if start > 1 and any(said.fullmatch(before[start - 1]) for said in _MODALS_SAID.values()):
        while start > 1 and (before[start - 2] in _AUXILIARIES or _is_adverb(before[start - 2])):
            start -= 1  # On through "not able to" and "do not want to".
    group = tuple(before[max(start - 1, 0) :])
    subject = before[start - 1] if start else ""
    previous, following = before[-1] if before else "", after[0] if after else ""
    finite = (words.BE | words.HAVE | words.DO | words.MODALS).intersection(before[:start] + after)
    return Surroundings(
        previous=previous,
        previous_class=word_class(previous),
        following=following,
        following_class=word_class(following),
        earlier_class=word_class("".join(before[-2:-1])),
        later_class=word_class("".join(after[1:2])),
        auxiliary=next((_AUXILIARIES[word] for word in reversed(before[start:]) if word in _AUXILIARIES), None),
        verb_group=group,
        negated=any(map(_NEGATION.fullmatch, group)) or bool(_NEGATIVE_SUBJECT.search(" ".join(before[:start]))),
        singular_subject=subject not in words.PLURAL_SUBJECTS | {"these", "those", "people"}
        and word_class(subject) != "-s",
        has_verb=subject not in _SUBJECTS and bool(finite or _SUBJECTS.intersection(before)),
        determined=_is_determined(before),
        past=any(map(_PAST.fullmatch, before + after)),
        present=any(map(_PRESENT.fullmatch, before + after)),
        compares="than" in after or previous in _DEGREES,
        ranks=previous == "the" and not {"ever", "all", "possible", "world"}.isdisjoint(after[:5]),
    )


@lru_cache(maxsize=4096)
def word_class(word: str) -> str:
    if name := next((name for name, members in _CLASSES.items() if word in members), None):
        return name
    if not word[:1].isalpha():
        return "number" if word[:1].isdigit() else "punctuation" if word else "edge"
    if re.search(r"[^sui']s$", word):
        return "-s"
    return f"-{word[-2:]}" if word.endswith(("ed", "ly")) else "word"


def _is_determined(before: list[str]) -> bool:
    classes = ("determiner" if word.endswith("'s") else word_class(word) for word in reversed(before[-4:]))
    opener = next((name for name in classes if name not in ("word", "-ed", "-ly")), "")
    return opener in ("a", "number") or opener.endswith("determiner")


def _is_adverb(word: str) -> bool:
    return word in words.ADVERBS or (word.endswith("ly") and word not in ("family", "anomaly", "supply"))
