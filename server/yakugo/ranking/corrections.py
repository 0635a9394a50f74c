"""Rules for what the scorer cannot learn from translators' single words."""

from collections.abc import Sequence

from yakugo.english.surroundings import Surroundings
from yakugo.ranking.forms import Form

# Before an object, these belong to the verb and not to the sentence, as "at" or "in" may.
COMPLEMENT_PREPOSITIONS = ("about", "against", "into", "of", "to", "with")
OBJECT_CLASSES = ("a", "determiner", "singular determiner", "plural determiner", "singular subject", "object")
CAN_SHARE = 0.25


def corrected(forms: Sequence[Form], probabilities: Sequence[float], around: Surroundings) -> list[float]:
    result = list(probabilities)

    def move(source: int, target: int | None, share: float) -> None:
        if target is not None:
            result[target] += result[source] * share
            result[source] *= 1 - share

    is_complement = around.following in COMPLEMENT_PREPOSITIONS and around.later_class in OBJECT_CLASSES
    mended = {(form.candidate, form.words): at for at, form in enumerate(forms) if form.replaces and is_complement}
    with_can = {form.candidate: at for at, form in enumerate(forms) if form.leads[0] and not form.drops_can}
    for at, form in enumerate(forms):
        if form.drops_can:
            # No training answer is "be able to use", so the scorer always prefers "use".
            move(at, with_can.get(form.candidate), CAN_SHARE)
        elif not form.replaces:
            # The model has read "discuss about it" often enough to like it.
            move(at, mended.get((form.candidate, form.words)), 1)
    return result
