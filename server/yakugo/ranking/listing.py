"""From the probabilities of all forms to a list of distinct words."""

from collections import defaultdict
from collections.abc import Sequence

MAX_EQUIVALENTS = 20
MIN_SECOND_FORM = 0.2  # A word is listed in a second form only if that alone is this likely.
MIN_SECOND_FORM_OF_FIRST = 0.03


def best_forms(texts: Sequence[str], lemmas: Sequence[str], probabilities: Sequence[float]) -> list[tuple[int, float]]:
    """The index and the score of each word's likeliest form, which takes over the probability of those not listed."""
    by_text: defaultdict[str, float] = defaultdict(float)
    owners: dict[str, int] = {}
    for at in sorted(range(len(texts)), key=lambda at: -probabilities[at]):
        by_text[texts[at]] += probabilities[at]
        owners.setdefault(texts[at], at)
    by_lemma = defaultdict(list)
    for text in sorted(by_text, key=lambda text: -by_text[text]):
        by_lemma[lemmas[owners[text]].lower()].append(text)
    scores: dict[str, float] = {}
    groups = sorted(by_lemma.values(), key=lambda forms: -sum(by_text[text] for text in forms))
    for best, *others in groups:
        # The first word is most often wrong only in its tense or number, so its next form is seldom left out.
        least = MIN_SECOND_FORM_OF_FIRST if not scores else MIN_SECOND_FORM
        listed = [text for text in others[:1] if by_text[text] >= least]
        scores[best] = by_text[best] + sum(by_text[text] for text in others if text not in listed)
        scores |= {text: by_text[text] for text in listed}
    order = sorted(scores, key=lambda text: -scores[text])
    return [(owners[text], min(scores[text], 1)) for text in order[:MAX_EQUIVALENTS]]
