"""Rank the equivalents of one gap."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from yakugo.english.surroundings import read_surroundings
from yakugo.gap import Equivalent, Gap
from yakugo.lexicon.database import Lexicon
from yakugo.ranking import names
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.features import Features, fit_features, form_features
from yakugo.ranking.forms import forms
from yakugo.ranking.lookup import look_up
from yakugo.ranking.scorer import shipped_scorer

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

MAX_EQUIVALENTS = 20
MIN_SECOND_FORM = 0.2  # A word is listed in a second form only if that alone is this likely.
MIN_SECOND_FORM_OF_FIRST = 0.03
_SUFFIX_TAGS = {"s": ("NNS", "VBZ"), "es": ("NNS", "VBZ"), "ed": ("VBD", "VBN"), "ing": ("VBG",)}


class Option(NamedTuple):
    """A form as it would stand in the gap."""

    text: str
    candidate: Candidate
    features: Features


def rank(gap: Gap, lexicon: Lexicon, model: "MaskedModel | None") -> tuple[Equivalent, ...]:
    return best_forms(*scored_options(gap, lexicon, model))


def scored_options(gap: Gap, lexicon: Lexicon, model: "MaskedModel | None") -> tuple[list[Option], list[float]]:
    found = options(gap, lexicon, model)
    if all(option.candidate.source == names.SOURCE for option in found):
        # Context cannot tell how a person reads their name, so the readings keep their order.
        return found, [1 / len(found) for _ in found]
    return found, shipped_scorer(with_model=model is not None).probabilities([option.features for option in found])


def options(gap: Gap, lexicon: Lexicon, model: "MaskedModel | None") -> list[Option]:
    around = read_surroundings(gap.left, gap.right)
    shapes = [form for candidate in look_up(gap, lexicon) for form in forms(candidate, around, lexicon)]
    if gap.suffix:
        shapes = [form for form in shapes if form.tag in _SUFFIX_TAGS[gap.suffix]]
    rows = [form_features(form, around) for form in shapes]
    leads = [form.leads[0] for form in shapes]
    if model and shapes:
        from yakugo.ranking.fit import fits

        fitted = fits(gap, shapes, model, lexicon)
        rows = [row | more for row, more in zip(rows, fit_features(shapes, fitted), strict=True)]
        leads = [fit.lead for fit in fitted]
    return [
        Option(capitalize(lead + form.words, gap), form.candidate, row)
        for form, lead, row in zip(shapes, leads, rows, strict=True)
    ]


def best_forms(found: Sequence[Option], probabilities: Sequence[float]) -> tuple[Equivalent, ...]:
    """List each word in its likeliest form, which takes over the probability of the forms not listed."""
    by_text: defaultdict[str, float] = defaultdict(float)
    owners: dict[str, Candidate] = {}
    for option, probability in sorted(zip(found, probabilities, strict=True), key=lambda pair: -pair[1]):
        by_text[option.text] += probability
        owners.setdefault(option.text, option.candidate)
    by_lemma = defaultdict(list)
    for text in sorted(by_text, key=lambda text: -by_text[text]):
        by_lemma[owners[text].lemma.lower()].append(text)
    scores: dict[str, float] = {}
    groups = sorted(by_lemma.values(), key=lambda texts: -sum(by_text[text] for text in texts))
    for best, *others in groups:
        # The first word is most often wrong only in its tense or number, so its next form is seldom left out.
        least = MIN_SECOND_FORM_OF_FIRST if not scores else MIN_SECOND_FORM
        listed = [text for text in others[:1] if by_text[text] >= least]
        scores[best] = by_text[best] + sum(by_text[text] for text in others if text not in listed)
        scores |= {text: by_text[text] for text in listed}
    return tuple(
        Equivalent(text, min(scores[text], 1), owners[text].sense, owners[text].source, owners[text].doubt)
        for text in sorted(scores, key=lambda text: -scores[text])[:MAX_EQUIVALENTS]
    )
