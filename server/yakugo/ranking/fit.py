"""How well each form fits its sentence, by the masked model.

A cloze with n masks scores every form of n tokens. There is one for a single token and, if the forms need it, one
for more; a longer form is scored by its first and last tokens. All share one pass of the model.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo.english.articles import article_before, indefinite_article, with_article_for
from yakugo.gap import NEAR_SOURCE, OTHER_GAP, Gap
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.meanings import Vector
from yakugo.model.masked import Cloze, MaskedModel
from yakugo.model.text import tokens_of
from yakugo.model.variants import predict_variants
from yakugo.numeric import unit
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.forms import Form
from yakugo.ranking.helpers import Leads

CONTEXT_TOKENS = 28  # On each side. Time grows with it.
MAX_MASKS = 4
ENOUGH_SHORT_FORMS = 0.85
FILLERS = 100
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
    fillers: Fillers


class Fillers(NamedTuple):
    """The model's own likeliest words for a gap, weighted by their probability."""

    lemmas: frozenset[str]
    tags: dict[str, float]
    meaning: Vector
    best: float  # The log-probability of the likeliest.


class _Place(NamedTuple):
    """The text on each side of the masks."""

    left: str
    right: str


class _Placed(NamedTuple):
    lead: str
    place: _Place
    tokens: list[int]
    prior: float  # The log-probability of the lead and the article.


class Fitter:
    """Scores forms in one gap. `forms` settles the clozes, which later forms share where they can."""

    def __init__(self, gap: Gap, forms: Sequence[Form], model: MaskedModel, lexicon: Lexicon) -> None:
        self._gap, self._model, self._lexicon = gap, model, lexicon
        self._encode = cache(partial(tokens_of, model))
        self._leads = self._best_leads(dict.fromkeys(form.leads for form in forms if len(form.leads) > 1))
        self._fillers = cache(self._read_fillers)
        self._has_article = article_before(gap.left) is not None
        # Words that all known forms start with are better given than guessed: "X-" leaves only "ray" or "rays" open.
        start = commonprefix([f.words for f in forms if f.candidate.source != NEAR_SOURCE])  # noqa: RUF071
        self._given = start[: max(start.rfind(" "), start.rfind("-")) + 1]
        self._placed = cache(self._place)
        self._fit = cache(self._read_fit)
        self._masks = self._choose_masks(self.scorable(forms))
        self._rows: dict[tuple[_Place, int], NDArray[np.float32]] = {}

    def scorable(self, forms: Iterable[Form]) -> list[Form]:
        return [form for form in forms if form.words.startswith(self._given)]

    def fits(self, forms: Sequence[Form]) -> list[Fit]:
        wanted = ((p.place, n) for p in map(self._placed, forms) for n in (1, min(len(p.tokens), self._masks)))
        if new := [each for each in dict.fromkeys(wanted) if each not in self._rows]:
            self._rows |= zip(new, predict_variants(self._model, [self._cloze(*each) for each in new]), strict=True)
        return list(map(self._fit, forms))

    def without_new_pass(self, forms: Iterable[Form]) -> list[Form]:
        """Those that the clozes so far can score."""
        placed = ((f, self._placed(f)) for f in self.scorable(forms) if len(f.leads) == 1 or f.leads in self._leads)
        return [form for form, p in placed if (p.place, min(len(p.tokens), self._masks)) in self._rows]

    def _choose_masks(self, forms: Sequence[Form]) -> int:
        """A second cloze must be for more than a few unlikely forms. The scorer was trained so."""
        counts = Counter(form.candidate for form in forms)
        by_length: defaultdict[int, float] = defaultdict(float)
        for form in forms:
            length = min(len(self._placed(form).tokens), MAX_MASKS)
            by_length[length] += form.candidate.rough_share / counts[form.candidate]
        shortest, *longer = sorted(by_length)
        is_enough = shortest == 1 and by_length[1] >= ENOUGH_SHORT_FORMS * sum(by_length.values())
        return longer[0] if longer and not is_enough else shortest

    def _read_fit(self, form: Form) -> Fit:
        lead, place, tokens, prior = self._placed(form)
        masks = min(len(tokens), self._masks)
        (alone,) = self._rows[place, 1]
        has_words = " " in form.words[len(self._given) :]
        last_word = self._encode(f" {form.words.rpartition(' ')[2]}") if has_words else tokens
        scored = [*tokens[: masks - 1], tokens[-1]] if masks > 1 else tokens[:1]
        whole = sum(row[token] for row, token in zip(self._rows[place, masks], scored, strict=True))
        fillers = self._fillers(place)
        return Fit(
            lead,
            len(tokens),
            masks,
            rarity=math.log1p(max(tokens)),
            whole=prior + float(whole),
            first=prior + float(alone[tokens[0]]),
            last=prior + float(alone[last_word[0]]),
            tag=math.log(fillers.tags.get(form.tag, 0) + _LEAST_TAG_SHARE),
            fillers=fillers,
        )

    def _place(self, form: Form) -> _Placed:
        gap = self._gap
        right = gap.right_after(form.replaces)
        prior, lead = self._leads.get(form.leads) or (0, form.leads[0])
        text = capitalize(lead + form.words, gap)
        given = len(lead + self._given)
        # The writer typed "a" not knowing the English, so each form is scored after the article that it takes.
        left = (with_article_for(gap.left, text) if self._has_article else gap.left) + text[:given]
        prior += _LOG_ARTICLE_SHARES[indefinite_article(text)] if self._has_article else 0
        return _Placed(lead, _Place(left, right), self._encode_after(left, text[given:]), prior)

    def _best_leads(self, choices: Collection[Leads]) -> dict[Leads, tuple[float, str]]:
        """Each with its log-probability, before a word that is still unknown."""
        gap = self._gap
        places = [_Place(gap.left, f" {leads[0].partition(' ')[2]}{OTHER_GAP}{gap.right}") for leads in choices]
        predicted = predict_variants(self._model, [self._cloze(place, 1) for place in places]) if places else []
        return {
            leads: max((float(row[self._encode_after(gap.left, capitalize(lead, gap))[0]]), lead) for lead in leads)
            for leads, (row,) in zip(choices, predicted, strict=True)
        }

    def _read_fillers(self, place: _Place) -> Fillers:
        (row,) = self._rows[place, 1]
        tokens = np.argpartition(row, -FILLERS)[-FILLERS:]
        odds = np.exp(row[tokens])
        lemmas: defaultdict[str, float] = defaultdict(float)
        tags: defaultdict[str, float] = defaultdict(float)
        for token, weight in zip(tokens.tolist(), (odds / odds.sum()).tolist(), strict=True):
            word = self._model.decode(token).strip().lower()
            analyses = self._lexicon.lemmas(word)
            for lemma in {lemma for lemma, _ in analyses} or {word}:
                lemmas[lemma] += weight
            # A mass noun is listed as its own plural, which says nothing about number.
            for tag in {tag for lemma, tag in analyses if not (tag == "NNS" and lemma == word)}:
                tags[tag] += weight
        meanings = self._lexicon.meanings
        known = {meanings.rows[lemma]: weight**0.5 for lemma, weight in lemmas.items() if lemma in meanings.rows}
        meaning = unit(np.array(list(known.values()), np.float32) @ meanings.vectors[list(known)])
        return Fillers(frozenset(lemmas), tags, meaning, float(row.max()))

    def _cloze(self, place: _Place, masks: int) -> Cloze:
        """All of a gap's clozes are cut at the same words, so that they can share what lies between."""
        gap = self._gap
        before, after = self._encode(gap.before + place.left), self._encode(place.right + gap.after)
        before = before[max(len(self._encode(gap.before + gap.left)) - CONTEXT_TOKENS, 0) :]
        after = after[: len(after) - max(len(self._encode(gap.right + gap.after)) - CONTEXT_TOKENS, 0)]
        return Cloze([*before, *[self._model.mask] * masks, *after], range(len(before), len(before) + masks))

    def _encode_after(self, left: str, words: str) -> list[int]:
        return self._encode(f" {words}" if (self._gap.before + left).endswith(" ") else words)
