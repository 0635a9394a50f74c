"""Rules for what the scorer cannot learn from translators' single words."""

from collections.abc import Sequence

from yakugo.english.surroundings import Surroundings
from yakugo.english.words import FUNCTION_WORDS
from yakugo.ranking.forms import Form
from yakugo.ranking.from_dictionary import SOURCE as DICTIONARY
from yakugo.ranking.from_table import log_share

# Before an object, these belong to the verb and not to the sentence, as "at" or "in" may.
COMPLEMENT_PREPOSITIONS = ("about", "against", "into", "of", "to", "with")
OBJECT_CLASSES = ("a", "determiner", "singular determiner", "plural determiner", "singular subject", "object")
CAN_SHARE = 0.25
PIECE_SHARE = 0.8
LEAST_LOG_SHARE = log_share(0.03)


def corrected(forms: Sequence[Form], probabilities: Sequence[float], around: Surroundings) -> list[float]:
    result = list(probabilities)

    def move(source: int, target: int | None, share: float) -> None:
        if target is not None:
            result[target] += result[source] * share
            result[source] *= 1 - share

    is_complement = around.following in COMPLEMENT_PREPOSITIONS and around.later_class in OBJECT_CLASSES
    mended = {(form.candidate, form.words): at for at, form in enumerate(forms) if form.replaces and is_complement}
    with_can = {form.candidate: at for at, form in enumerate(forms) if form.leads[0] and not form.drops_can}
    wholes = [at for at, form in enumerate(forms) if _is_said_in_full(form) and not form.replaces]
    for at, form in enumerate(forms):
        if form.candidate.source != DICTIONARY and around.previous_class not in ("word", "-ed", "-ly"):
            # The table links single words, so it has "rain" for 大雨. That is all only if the writer said the rest.
            own = (whole for whole in wholes if form.candidate.lemma in forms[whole].candidate.lemma.split())
            whole = max(own, key=lambda whole: probabilities[whole], default=None)
            if whole is not None and around.following not in forms[whole].words.split():
                move(at, whole, PIECE_SHARE)
        if form.drops_can:
            # No training answer is "be able to use", so the scorer always prefers "use".
            move(at, with_can.get(form.candidate), CAN_SHARE)
        elif not form.replaces:
            # The model has read "discuss about it" often enough to like it.
            move(at, mended.get((form.candidate, form.words)), 1)
    return result


def _is_said_in_full(form: Form) -> bool:
    """A phrase of the dictionary whose every word translators use for this Japanese."""
    candidate = form.candidate
    is_phrase = sum(word not in FUNCTION_WORDS for word in candidate.lemma.split()) > 1 and candidate.pos == "noun"
    return is_phrase and candidate.evidence.get("table least log share", 0) >= LEAST_LOG_SHARE
