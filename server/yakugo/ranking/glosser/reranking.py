"""Weigh the best paths again, with the model's opinion of each in the sentence."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from yakugo.english.articles import article_before, with_article_for
from yakugo.gap import Gap
from yakugo.model.text import tokens_of
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.glosser.weighing import Gloss, Mark

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

LEFT_TOKENS, RIGHT_TOKENS = 24, 16
MAX_FILLER_TOKENS = 40
LEAST_LOG_PROBABILITY = -20
# The model knows some of what these marks tell.
_WEIGHED_AGAIN = frozenset(
    {"hits", "part hits", "pair open open", "pair hits open open", "sound hits", "sound spelled", "sound heard"}
    | {"word", "word score", "word phrase", "word hits"}
)


def model_marks(gap: Gap, kind: str, glosses: Sequence[Gloss], model: MaskedModel) -> list[list[Mark]]:
    """For as many of the glosses as the model has time for. Each kind of span has its own weights."""
    from yakugo.model.fillers import log_probabilities

    left, texts = gap.left, [capitalize(gloss.text, gap) for gloss in glosses]
    article = article_before(left)
    # The writer typed "a" not knowing the English. Where that matters, the article is a part of each filler.
    if article and len(mended := {with_article_for(left, text) for text in texts}) > 1:
        texts = [with_article_for(left, text)[article.start() :] + text for text in texts]
        left = left[: article.start()]
    elif article:
        (left,) = mended
    space = " " * (gap.before + left).endswith(" ")
    # With only a full stop to come, the model can also tell where a clause should end.
    is_open = kind == "clause" and gap.right in (".", "?", "!")
    fillers = [model.encode(space + text + gap.right * is_open)[:MAX_FILLER_TOKENS] for text in texts]
    before = tokens_of(model, gap.before + left)[-LEFT_TOKENS:]
    after = tokens_of(model, gap.right + gap.after)[:RIGHT_TOKENS]
    scores = log_probabilities(model, before, after, fillers, is_open)
    name = f"open {kind}" if is_open else kind
    return [
        [(f"{name} {mark}", value) for mark, value in _marks(gloss, filler, own)]
        for gloss, filler, own in zip(glosses, fillers, scores, strict=False)
    ]


def _marks(gloss: Gloss, tokens: Sequence[int], scores: Sequence[float]) -> list[Mark]:
    scores = [max(score, LEAST_LOG_PROBABILITY) for score in scores]
    return [
        ("path", gloss.score),
        ("model", sum(scores)),
        ("model first", scores[0]),
        ("model worst", min(scores)),
        ("model later", sum(map(math.exp, scores[1:]))),  # It knows how a word that it has begun goes on.
        ("tokens", len(tokens)),
        ("rarity", math.log1p(max(tokens))),  # The vocabulary is roughly in order of frequency.
        ("words", len(gloss.words)),
        ("parts", len(gloss.lemmas)),
        (gloss.head.kind, 1),
        *((mark, value) for mark, value in gloss.marks if mark in _WEIGHED_AGAIN),
    ]
