"""The last step, too quick to need a cache: the writer's own habits, and what is credible enough to offer.

`training/preferences.py` fits the weights.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from os.path import commonprefix

from yakugo import folders
from yakugo.english.words import spaced_words
from yakugo.gap import NEAR_SOURCE, READING_SOURCE, SOUND_SOURCE, Equivalent, Gap, Word
from yakugo.term import GLOSSARY, PROJECT_GLOSSARY

WEIGHTS = folders.SHIPPED_DATA / "preferences.json"
LEAST_CREDIBLE = 0.2
LEAST_CREDIBLE_BY_SOURCE = {NEAR_SOURCE: 0.5, SOUND_SOURCE: 0.7}
LEAST_LISTED_SYNONYM = 0.003
CHOSEN_SHARE = 0.9
NOT_CREDIBLE = "no candidate is credible here"


def habit_features(used: int, accepted: float) -> dict[str, float]:
    """For a word that the text around uses so often, and that the writer accepted with this weight."""
    return {"used": used > 0, "uses": math.log1p(used), "accepted": math.log1p(accepted)}


def uses(word: Word, text: str) -> int:
    if f" {commonprefix(word.forms)}" not in text:  # noqa: RUF071 (most are absent, and this takes one search)
        return 0
    return sum(text.count(f" {form} ") for form in word.forms)


def web_features(hits: int) -> dict[str, float]:
    return {"web": math.log1p(hits)}


def reweighted(equivalents: Sequence[Equivalent], features: Sequence[Mapping[str, float]]) -> list[Equivalent]:
    """They share out their own scores anew, and keep their order."""
    weights = _weights()
    odds = [
        each.score * math.exp(sum(weights[name] * value for name, value in row.items()))
        for each, row in zip(equivalents, features, strict=True)
    ]
    scale = sum(each.score for each in equivalents) / (sum(odds) or 1)
    return [each._replace(score=min(own * scale, 1)) for each, own in zip(equivalents, odds, strict=True)]


def for_writer(
    gap: Gap, equivalents: Sequence[Equivalent], nearby: str, accepted: Mapping[str, Mapping[str, float]]
) -> list[Equivalent]:
    """`nearby` is the text around, as `spaced_words` gives it. `accepted` has weights by Japanese and lemma."""
    sentence = spaced_words(f"{gap.left} {gap.right}")  # The scorer has weighed its words already.
    features = [
        habit_features(max(uses(word, nearby) - uses(word, sentence), 0), accepted[word.japanese].get(word.lemma, 0))
        for word in (each.word for each in equivalents)
    ]
    ranked = sorted(_with_chosen_name(reweighted(equivalents, features), accepted), key=lambda each: -each.score)
    if equivalents and equivalents[0].source in (GLOSSARY, PROJECT_GLOSSARY):  # No habit outweighs it.
        ranked = [*equivalents]
    listed = [each for each in ranked if each.source != NEAR_SOURCE or each.score >= LEAST_LISTED_SYNONYM]
    if listed and not listed[0].doubt and not _is_credible(listed[0]):
        listed[0] = listed[0]._replace(doubt=NOT_CREDIBLE)
    return listed


def _with_chosen_name(equivalents: list[Equivalent], accepted: Mapping[str, Mapping[str, float]]) -> list[Equivalent]:
    """The writer knows how a name is read or spelled, and nothing else does. So their choices share out most of all."""
    chosen = [
        accepted[each.word.japanese].get(each.word.lemma, 0) * (each.source in (READING_SOURCE, SOUND_SOURCE))
        for each in equivalents
    ]
    if not any(chosen):
        return equivalents
    return [
        each._replace(score=(1 - CHOSEN_SHARE) * each.score + CHOSEN_SHARE * weight / sum(chosen))
        for each, weight in zip(equivalents, chosen, strict=True)
    ]


def _is_credible(first: Equivalent) -> bool:
    return first.score >= LEAST_CREDIBLE_BY_SOURCE.get(first.source, LEAST_CREDIBLE)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights
