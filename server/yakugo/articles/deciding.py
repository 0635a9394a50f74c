"""Decide on each slot's article: one pass finds the slots that want a change, and a masked pass chooses."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from yakugo.articles import rules
from yakugo.articles.passes import Passes, Steps, patiently
from yakugo.articles.slots import KINDS, Slot, sentences_of, stretches
from yakugo.model.masked import Rows
from yakugo.numeric import softmax

FIRST_PASS_SHARE = 0.45  # Of the time.
# What a text's own articles are weighed against, when we estimate the share that it lacks: so many articles of a
# usual draft for a document, and so many of its document for a paragraph.
USUAL_LACK, DOCUMENT_PRIOR, PARAGRAPH_PRIOR = 0.3, 1.5, 15
LEAST_LACK = 0.03
ROUNDS = 30
# In log-odds.
WORTH_A_MASK = -1.0
MASK_WEIGHT, MASK_OFFSET = 0.3, 1
FIRST_PASS_WEIGHT = 0.1  # In the choice between "a" and "the".
SURE_TO_CHANGE = 0.97
SURE_OF_KIND = 0.9


class Correction(NamedTuple):
    slot: Slot
    choices: tuple[tuple[Slot, float], ...]  # What it should be, with its probability. The likeliest comes first.


class _Stretch(NamedTuple):
    slots: list[Slot]
    logits: Rows

    @property
    def odds(self) -> Rows:
        """The log-odds that each slot has an article, if the text has lost them all."""
        return np.logaddexp(self.logits[:, 1], self.logits[:, 2]) - self.logits[:, 0]


def corrections(texts: Sequence[str], passes: Passes, least_chance: float) -> Steps[list[list[Correction]]]:
    """For each paragraph. An article goes in where the chance that it is the missing one is over `least_chance`."""
    read: list[list[_Stretch]] = []
    total, done = sum(map(len, texts)), 0
    for text in texts:
        read.append([])
        sentences = sentences_of(text) if rules.is_running_text(text) else ()
        for slots in stretches(sentences, passes.encode):
            share = FIRST_PASS_SHARE * (done + slots[0].start) / total
            read[-1].append(_Stretch(slots, (yield from patiently(partial(passes.logits, slots), share))))
        done += len(text)
    of_document = _lack([stretch for own in read for stretch in own], USUAL_LACK, DOCUMENT_PRIOR)
    found: list[list[Correction]] = []
    before, done = list[Slot](), 0
    for text, own in zip(texts, read, strict=True):
        found.append([])
        lack = _lack(own, of_document, PARAGRAPH_PRIOR)
        for stretch in own:
            share = FIRST_PASS_SHARE + (1 - FIRST_PASS_SHARE) * (done + stretch.slots[0].start) / total
            decide = partial(_decided, stretch, lack, before, passes, least_chance)
            found[-1] += (decided := (yield from patiently(decide, share)))
            chosen = {each.slot: each.choices[0][0] for each in decided}
            before = [chosen.get(slot, slot) for slot in stretch.slots]
        done += len(text)
    return found


def _lack(read: Sequence[_Stretch], prior: float, strength: float) -> float:
    """The likeliest share of its articles that a text lacks."""
    odds = np.exp([odds for each in read for slot, odds in zip(each.slots, each.odds, strict=True) if not slot.article])
    present, lack = sum(len(each.slots) for each in read) - len(odds), prior
    for _ in range(ROUNDS):
        missing = float((lack * odds / (1 + lack * odds)).sum())
        lack = max((missing + strength * prior) / (missing + present + strength), LEAST_LACK)
    return lack


def _decided(
    stretch: _Stretch, lack: float, before: Sequence[Slot], passes: Passes, least_chance: float
) -> list[Correction]:
    slots, logits = stretch
    odds, chances = stretch.odds + math.log(lack), softmax(logits[:, : len(KINDS)], 1)
    decided: dict[int, Correction] = {}
    masked: list[int] = []
    for at in _open_slots(slots):
        slot, likeliest = slots[at], int(chances[at].argmax())
        is_sure = chances[at, likeliest] > SURE_TO_CHANGE
        if not slot.article:
            # Before an opening quote and after it is one place.
            rivals = [each for each in masked[-1:] if each == at - 1 and not slot.space]
            if odds[at] > max([WORTH_A_MASK, *odds[rivals]]):
                masked[len(masked) - len(rivals) :] = [at]
        elif is_sure and KINDS[likeliest] not in ("", slot.kind):
            masked.append(at)
        elif is_sure and not likeliest:
            decided[at] = Correction(slot, ((slot.with_kind(""), float(chances[at, 0])),))
        elif slot.kind == "a" and likeliest and rules.has_sure_sound(slot) and slot.with_kind("a") != slot:
            decided[at] = Correction(slot, ((slot.with_kind("a"), float(1 - chances[at, 0])),))
    is_common = logits[:, -1] > 0
    filled = [slot.with_kind("the", is_common[at]) if at in masked else slot for at, slot in enumerate(slots)]
    for at, (a, the) in zip(masked, passes.fillers(before, filled, masked) if masked else (), strict=True):
        slot, either = slots[at], min(float(np.logaddexp(a, the)), -1e-3)
        of_the = _sigmoid(the - a + FIRST_PASS_WEIGHT * (logits[at, 2] - logits[at, 1]))
        kinds = sorted([(of_the, "the"), (1 - of_the, "a")], reverse=True)
        if slot.article:
            chance = float(kinds[0][1] != slot.kind and kinds[0][0] > SURE_OF_KIND)
        else:
            chance = _sigmoid(odds[at] + MASK_WEIGHT * (either - math.log(-math.expm1(either)) - MASK_OFFSET))
        if chance * kinds[0][0] > least_chance and (kinds[0][1] == "the" or rules.allows_a(slot)):
            choices = (
                (slot.with_kind(kind, is_common[at]), chance * share) for share, kind in kinds if kind != slot.kind
            )
            decided[at] = Correction(slot, tuple(choices))
    return [decided[at] for at in sorted(decided)]


def _open_slots(slots: Sequence[Slot]) -> Iterator[int]:
    starts = [at for at, slot in enumerate(slots) if not at or (slot.opens_sentence and slot.space)]
    for start, end in zip(starts, [*starts[1:], len(slots)], strict=True):
        if end - start >= rules.LEAST_WORDS:
            yield from (at for at in range(start, end) if rules.is_open(slots, at))


def _sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
