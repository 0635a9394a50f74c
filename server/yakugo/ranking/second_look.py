"""Rerank a dictionary word's best forms as the glosser reranks its paths, and beside those.

The word's scorer has only a rough view of a phrase, and none of what the parts of 軍事行動 can give.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from yakugo.gap import Gap
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.from_glosser import as_option
from yakugo.ranking.glosser.choosing import Contest, Glosser, probabilities
from yakugo.ranking.glosser.weighing import Gloss, Head
from yakugo.ranking.options import Option, Scored
from yakugo_corpus.query import phrase

RIVALS = 10
LEAST_RIVAL = 0.002
LEAST_SHARE_OF_PHRASES = 0.03


def word_contest(glosser: Glosser, found: Sequence[Option], shares: Sequence[float], lexicon: Lexicon) -> Contest:
    """Empty unless the word is a row of nouns, or a phrase is among its likely forms."""
    by_text = _by_text(found, shares)
    owners = {option.text: option for _, option in sorted(zip(shares, found, strict=True), key=lambda pair: pair[0])}
    texts = sorted((text for text in by_text if by_text[text] > LEAST_RIVAL), key=lambda text: -by_text[text])[:RIVALS]
    phrases = sum(by_text[text] for text in texts if " " in owners[text].candidate.lemma)
    if not texts or not (glosser.has_parts or (phrases >= LEAST_SHARE_OF_PHRASES and len(texts) > 1)):
        return Contest("word", [])

    def rival(text: str) -> Gloss:
        candidate, words = owners[text].candidate, tuple(text.split())
        marks = {"word": 1, "word score": math.log(by_text[text]), "word phrase": " " in candidate.lemma}
        marks["word hits"] = math.log1p(lexicon.phrases.counts([phrase(text)])[0] or 0) / 3 * (len(words) > 1)
        return Gloss(words, Head("word"), (), tuple(marks.items()), 0, 0, "")

    return glosser.contest(list(map(rival, texts)))


def after_contest(glosses: Sequence[Gloss], found: list[Option], shares: list[float], gap: Gap) -> Scored:
    """The contenders share out anew what the words among them had."""
    had, texts = _by_text(found, shares), [gloss.text for gloss in glosses]
    stake = sum(had.get(text, 0) for text in texts)
    won = {text: stake * share for text, share in zip(texts, probabilities(glosses), strict=True)}
    shares = [
        share * won[option.text] / had[option.text]
        if share and option.text in won and not option.form.replaces
        else share
        for option, share in zip(found, shares, strict=True)
    ]
    made = [gloss for gloss in glosses if not had.get(gloss.text)]
    return found + [as_option(gloss, gap) for gloss in made], shares + [won[gloss.text] for gloss in made]


def _by_text(found: Sequence[Option], shares: Sequence[float]) -> dict[str, float]:
    """An option that takes out the writer's preposition is in another sentence, and takes no part."""
    by_text: defaultdict[str, float] = defaultdict(float)
    for option, share in zip(found, shares, strict=True):
        by_text[option.text] += share * (not option.form.replaces)
    return dict(by_text)
