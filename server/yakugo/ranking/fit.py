"""How well each form fits its sentence, by the masked model.

One pass with n masks scores every form of n tokens. There are passes for one token and for the two shortest
lengths that the forms have; a longer form is scored by its first and last tokens. All run as one batch.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo.english.articles import article_before, indefinite_article, with_article_for
from yakugo.english.morphology import WordList
from yakugo.gap import OTHER_GAP, Gap
from yakugo.model.masked import Cloze, MaskedModel
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.forms import Form, Leads

CONTEXT_TOKENS = 28  # On each side. Time grows with it.
MAX_MASKS = 4
FILLERS = 60
_LEAST_TAG_SHARE = 0.002
_LOG_ARTICLE_SHARES = {"a": math.log(0.85), "an": math.log(0.15)}


class Fit(NamedTuple):
    lead: str  # The best of the form's leads.
    tokens: int
    masks: int  # How many of its tokens were scored.
    rarity: float  # The log of its rarest token's id: the vocabulary is roughly in order of frequency.
    whole: float  # The log-probability of the form.
    first: float  # That of its first token alone in the gap, and of its last word's.
    last: float
    tag: float  # That of any word with its tag. This tells the tense or number of a form of many tokens.


def fits(gap: Gap, forms: Sequence[Form], model: MaskedModel, word_list: WordList) -> list[Fit]:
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
    def best_lead(leads: Leads) -> tuple[float, str]:
        if len(leads) == 1:
            return 0, leads[0]
        rest = leads[0].partition(" ")[2]
        ((row,),) = model.predict([cloze(gap.left, 1, f" {rest}{OTHER_GAP}")])
        return max((float(row[encode_after(gap.left, capitalize(lead, gap))[0]]), lead) for lead in leads)

    # Words that all forms start with are better given than guessed: "X-" leaves only "ray" or "rays" open.
    start = commonprefix([form.words for form in forms])  # noqa: RUF071 (characters are meant)
    shared = max(start.rfind(" "), start.rfind("-")) + 1
    has_article = article_before(gap.left) is not None
    placed = []
    for form in forms:
        prior, lead = best_lead(form.leads)
        text = capitalize(lead + form.words, gap)
        # The writer typed "a" not knowing the English, so each form is scored after the article that it takes.
        left = (with_article_for(gap.left, text) if has_article else gap.left) + text[: len(lead) + shared]
        prior += _LOG_ARTICLE_SHARES[indefinite_article(text)] if has_article else 0
        placed.append((lead, left, encode_after(left, text[len(lead) + shared :]), prior))

    lengths = sorted({min(len(tokens), MAX_MASKS) for _, _, tokens, _ in placed})[:2]
    passes = list(dict.fromkeys((left, n) for _, left, tokens, _ in placed for n in (1, min(len(tokens), lengths[-1]))))
    rows = dict(zip(passes, model.predict([cloze(*each) for each in passes]), strict=True))
    tags = {left: _tag_shares(rows[left, 1][0], model, word_list) for left, masks in passes if masks == 1}
    results = []
    for form, (lead, left, tokens, prior) in zip(forms, placed, strict=True):
        masks = min(len(tokens), lengths[-1])
        (alone,) = rows[left, 1]
        last_word = encode(f" {form.words.rpartition(' ')[2]}") if " " in form.words[shared:] else tokens
        results.append(
            Fit(
                lead,
                len(tokens),
                masks,
                rarity=math.log1p(max(tokens)),
                whole=prior + float(rows[left, masks][range(masks), [*tokens[: masks - 1], tokens[-1]]].sum()),
                first=prior + float(alone[tokens[0]]),
                last=prior + float(alone[last_word[0]]),
                tag=math.log(tags[left][form.tag] + _LEAST_TAG_SHARE),
            )
        )
    return results


def _tag_shares(row: NDArray[np.float32], model: MaskedModel, word_list: WordList) -> defaultdict[str, float]:
    """The tags of the model's likeliest fillers, weighted by their probability."""
    fillers = np.argpartition(row, -FILLERS)[-FILLERS:]
    weights = np.exp(row[fillers])
    shares: defaultdict[str, float] = defaultdict(float)
    for token, weight in zip(fillers.tolist(), (weights / weights.sum()).tolist(), strict=True):
        # A mass noun is listed as its own plural, which says nothing about number.
        word = model.decode(token).strip().lower()
        for tag in {tag for lemma, tag in word_list.lemmas(word) if not (tag == "NNS" and lemma == word)}:
            shares[tag] += weight
    return shares
