"""Recursive Chain-link-type Learning, as Echizen-ya et al. describe it. It knows nothing but the pairs' tokens.

Each pair in turn first judges what is known, and then teaches more: GA-IL compares it with similar pairs, templates
draw words out of it, and words turn it into templates. Indexes stand in for comparing each with each.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from yakugo.errors import InputError
from yakugo.japanese.morphemes import all_morphemes
from yakugo.japanese.script import has_japanese
from yakugo.mining.pairs import Pair
from yakugo.progress import Progress
from yakugo.term import SLOT, Term

Words = tuple[str, ...]
Bitext = tuple[Words, Words]  # The English, then the Japanese.

MAX_PAIRS = 20_000
LONGEST_SENTENCE = 20  # In English words. A longer one is passed over.
LONGEST_PART = (3, 4)
SIMILAR_PAIRS, COMPARED_AT_MOST = 5, 200
PASSES = 2
UNJUDGED = 0.5
_WORD = re.compile(r"[\w']+|[^\w\s]")


@dataclass
class Rule:
    """A lexical collocation or a template."""

    inherited: float  # The Correct Rate of what it was drawn out with.
    sources: set[int] = field(default_factory=set)
    judged: dict[int, bool] = field(default_factory=dict)  # By pair.

    @property
    def rate(self) -> float:
        return sum(self.judged.values()) / len(self.judged) if self.judged else self.inherited


class Learner:
    def __init__(self) -> None:
        # Both by their English, and then by their Japanese.
        self.words: defaultdict[Words, dict[Words, Rule]] = defaultdict(dict)
        self.templates: defaultdict[Words, dict[Words, Rule]] = defaultdict(dict)
        # By the tokens that adjoin the slot in the English, and then in the Japanese: the best template that has them.
        self._frames: defaultdict[Words, dict[Words, Rule]] = defaultdict(dict)

    def add(self, part: Bitext, rate: float, number: int) -> None:
        english, japanese = part
        rule = (self.templates if SLOT in english else self.words)[english].setdefault(japanese, Rule(rate))
        rule.sources.add(number)
        rule.inherited = max(rule.inherited, rate)
        if SLOT in english:
            ours, theirs = (_frame(side, side.index(SLOT), side.index(SLOT) + 1) for side in part)
            if any(ours) and any(theirs) and self._frames[ours].setdefault(theirs, rule).rate < rule.rate:
                self._frames[ours][theirs] = rule

    def feed_back(self, pair: Bitext, number: int) -> None:
        """Generate the pair from the closest template. What came from this pair alone would always be right."""
        english, japanese = pair
        for start, end in sorted(_spans(english, LONGEST_PART[0]), key=lambda span: span[1] - span[0]):
            known = self.templates.get(_with_slot(english, start, end), {}), self.words.get(english[start:end], {})
            templates, words = ([each for each in own.items() if each[1].sources != {number}] for own in known)
            if templates and words:
                right = {
                    id(rule)
                    for (t, one), (w, other) in product(templates, words)
                    if _filled(t, w) == japanese
                    for rule in (one, other)
                }
                for _, rule in (*templates, *words):
                    rule.judged[number] = id(rule) in right
                return

    def learn_from_differences(self, one: Bitext, other: Bitext, numbers: tuple[int, int]) -> None:
        """GA-IL. Crossing two pairs over at a common part makes a third, which differs from each in one place."""
        crossed = [_crossed(ours, theirs) for ours, theirs in zip(one, other, strict=True)]
        third = (crossed[0], crossed[1]) if all(crossed) else None
        for first, second, number in [(one, other, numbers[0]), (other, one, numbers[1])]:
            for rival in filter(None, (second, third)):
                spans = [
                    _difference(ours, theirs, most)
                    for ours, theirs, most in zip(first, rival, LONGEST_PART, strict=True)
                ]
                if spans[0] and spans[1]:
                    self.add((first[0][slice(*spans[0])], first[1][slice(*spans[1])]), UNJUDGED, number)
                    self.add((_with_slot(first[0], *spans[0]), _with_slot(first[1], *spans[1])), UNJUDGED, number)

    def draw_words(self, pair: Bitext, number: int) -> None:
        """The three patterns: a part lies between two adjoining tokens, or between one and an end of the sentence."""
        english, japanese = pair
        parts = [(_frame(japanese, *span), japanese[slice(*span)]) for span in _spans(japanese, LONGEST_PART[1])]
        for span in _spans(english, LONGEST_PART[0]):
            known = self._frames.get(_frame(english, *span), {})
            for frame, part in parts if known else ():
                if (template := known.get(frame)) and template.sources != {number}:
                    self.add((english[slice(*span)], part), template.rate, number)

    def draw_templates(self, pair: Bitext, number: int) -> None:
        english, japanese = pair
        places = {japanese[slice(*span)]: span for span in _spans(japanese, LONGEST_PART[1])}
        for span in _spans(english, LONGEST_PART[0]):
            known = self.words.get(english[slice(*span)], {})
            for part, place in places.items() if known else ():
                if word := known.get(part):
                    self.add((_with_slot(english, *span), _with_slot(japanese, *place)), word.rate, number)


def mined(pairs: Sequence[Pair], progress: Progress) -> Iterator[Term]:
    if len(pairs) > MAX_PAIRS:
        raise InputError(f'the method "rcl" takes up to {MAX_PAIRS:,} pairs. The default one takes more.')
    texts = {number: text for number, text in enumerate(map(tokenised, pairs)) if 0 < len(text[0]) <= LONGEST_SENTENCE}
    learner, earlier = Learner(), defaultdict[object, list[int]](list)
    for done, (turn, (number, text)) in enumerate(product(range(PASSES), texts.items())):
        progress("Learning", round(done / PASSES / len(texts), 2))
        learner.feed_back(text, number)
        if not turn:
            keys = {*text[0], *(pair for side in text for pair in pairwise(("", *side, "")))}
            shared = Counter(other for key in sorted(keys, key=str) for other in earlier[key][-COMPARED_AT_MOST:])
            for other, _ in shared.most_common(SIMILAR_PAIRS):
                learner.learn_from_differences(text, texts[other], (number, other))
            for key in keys:
                earlier[key].append(number)
        learner.draw_words(text, number)
        learner.draw_templates(text, number)
    for rules in (learner.words, learner.templates):
        for english, japanese, rule in ((english, *each) for english, own in rules.items() for each in own.items()):
            if has_japanese(text_of := "".join(japanese)) and any(map(str.isalpha, english)):
                example = pairs[min(rule.sources)]
                spelled = re.sub(r" (?=[,;:.?!])", "", " ".join(english))
                yield Term(text_of, spelled, "", "", rule.rate, len(rule.sources), *example)


def tokenised(pair: Pair) -> Bitext:
    """Without the mark at the end, which adjoins nothing."""
    japanese, english = (side.replace(SLOT, "").rstrip("。．.?？!！ ") for side in pair)
    words = tuple(_WORD.findall(english.replace("’", "'")))
    return words, tuple(each.surface for each in all_morphemes(japanese) if each.surface.strip())


def _spans(words: Words, longest: int) -> list[tuple[int, int]]:
    sizes = range(1, min(longest + 1, len(words)))
    return [(start, start + size) for size in sizes for start in range(len(words) - size + 1)]


def _frame(words: Words, start: int, end: int) -> Words:
    return "".join(words[max(start - 1, 0) : start]), "".join(words[end : end + 1])


def _with_slot(words: Words, start: int, end: int) -> Words:
    return (*words[:start], SLOT, *words[end:])


def _filled(template: Words, part: Words) -> Words:
    return (*template[: template.index(SLOT)], *part, *template[template.index(SLOT) + 1 :])


def _common_ends(one: Words, other: Words) -> tuple[int, int]:
    most = min(len(one), len(other))
    start = next((at for at in range(most) if one[at] != other[at]), most)
    return start, next((at for at in range(most - start) if one[-1 - at] != other[-1 - at]), most - start)


def _difference(one: Words, other: Words, longest: int) -> tuple[int, int] | None:
    """The one part of the first in which the two differ."""
    start, tail = _common_ends(one, other)
    ours, theirs = one[start : len(one) - tail], other[start : len(other) - tail]
    is_one_part = ours and theirs and len(ours) <= longest and len(ours) < len(one) and set(ours).isdisjoint(theirs)
    return (start, len(one) - tail) if is_one_part else None


def _crossed(one: Words, other: Words) -> Words:
    """The first up to a common token within the part that differs, and the second from there."""
    start, tail = _common_ends(one, other)
    theirs = other[start : len(other) - tail]
    at = next((at for at in range(start, len(one) - tail) if one[at] in theirs), None)
    return () if at is None else (*one[:at], *other[start + theirs.index(one[at]) :])
