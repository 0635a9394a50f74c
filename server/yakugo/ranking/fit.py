"""How well each form fits its sentence, by the masked model.

One pass with one mask scores every one-token form, and one with two masks scores the longer ones:
past two tokens, by their first and last. All of a gap's passes run as one batch.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from yakugo.english.articles import article_before, indefinite_article, with_article_for
from yakugo.gap import OTHER_GAP, Gap
from yakugo.model.masked import Cloze, MaskedModel
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.forms import Form, Leads

CONTEXT_TOKENS = 28  # On each side. Time grows with it, and accuracy hardly does.
_LOG_ARTICLE_SHARES = {"a": math.log(0.85), "an": math.log(0.15)}


class Fit(NamedTuple):
    lead: str  # The best of the form's leads.
    tokens: int
    rarity: float  # The log of its rarest token's id: the vocabulary is roughly in order of frequency.
    whole: float  # The log-probability of the form.
    first: float  # That of its first token alone in the gap, and of its last word's.
    last: float


def fits(gap: Gap, forms: Sequence[Form], model: MaskedModel) -> list[Fit]:
    @cache
    def encode(text: str) -> list[int]:
        first, *others = text.split(OTHER_GAP)
        tokens = model.encode(first.rstrip(" "))
        for piece in others:
            tokens += [model.mask, *model.encode(piece.rstrip(" "))]
        return tokens

    def cloze(left: str, masks: int, middle: str = "") -> Cloze:
        before = encode(left)[-CONTEXT_TOKENS:]
        tokens = [*before, *[model.mask] * masks, *encode(middle), *encode(gap.right)[:CONTEXT_TOKENS]]
        return Cloze(tokens, range(len(before), len(before) + masks))

    def encode_after(left: str, words: str) -> list[int]:
        return encode(f" {words}" if left.endswith(" ") else words)

    @cache
    def best_lead(leads: Leads) -> str:
        if len(leads) == 1:
            return leads[0]
        rest = leads[0].partition(" ")[2]
        ((row,),) = model.predict([cloze(gap.left, 1, f" {rest}{OTHER_GAP}")])
        return max(leads, key=lambda lead: row[encode_after(gap.left, capitalize(lead, gap))[0]])

    has_article = article_before(gap.left) is not None
    placed = []
    for form in forms:
        lead = best_lead(form.leads)
        text = capitalize(lead + form.words, gap)
        # The writer typed "a" not knowing the English, so each form is scored after the article that it takes.
        left = (with_article_for(gap.left, text) if has_article else gap.left) + text[: len(lead)]
        prior = _LOG_ARTICLE_SHARES[indefinite_article(text)] if has_article else 0
        placed.append((lead, left, encode_after(left, text[len(lead) :]), prior))

    passes = list(dict.fromkeys((left, masks) for _, left, tokens, _ in placed for masks in {1, min(len(tokens), 2)}))
    rows = dict(zip(passes, model.predict([cloze(*each) for each in passes]), strict=True))
    results = []
    for form, (lead, left, tokens, prior) in zip(forms, placed, strict=True):
        (alone,) = rows[left, 1]
        whole = alone[tokens[0]] if len(tokens) == 1 else rows[left, 2][[0, 1], [tokens[0], tokens[-1]]].sum()
        last_word = encode(f" {form.words.rpartition(' ')[2]}") if " " in form.words else tokens
        scores = (float(score) + prior for score in (whole, alone[tokens[0]], alone[last_word[0]]))
        results.append(Fit(lead, len(tokens), math.log1p(max(tokens)), *scores))
    return results
