"""Rank a writer's own English word beside its near-synonyms, and its preposition beside others."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from yakugo.english.articles import article_before, indefinite_article
from yakugo.english.morphology import POS_OF_TAG, TAGS, PartOfSpeech, inflect
from yakugo.english.surroundings import Surroundings, read_surroundings
from yakugo.english.words import FUNCTION_WORDS, PREPOSITIONS
from yakugo.gap import NEAR_SOURCE, OWN_SOURCE, Equivalent, Gap, Word
from yakugo.lexicon.database import Lexicon
from yakugo.model.fillers import log_probabilities
from yakugo.model.text import tokens_of
from yakugo.numeric import softmax
from yakugo.ranking.fit import CONTEXT_TOKENS
from yakugo.ranking.from_meaning import HITS_WEIGHT, Relatives
from yakugo.ranking.prepositions import GOVERNED, TRANSITIVE, habits
from yakugo.ranking.sentence import plain_sentence
from yakugo.ranking.usage import Usage
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

NEAR_WORDS = 24
LEAST_NEARNESS = 0.45
OWN_NEARNESS = 0.9  # That of the writer's word to itself. At 1, nothing could pass it.
LEAST_SHARE_OF_PREPOSITION = 0.03
LISTED = 20
# What a score is made of: nearness, the model's log-probability, and the phrase hits with the model and without.
NEARNESS_WEIGHT, MODEL_WEIGHT, HITS_WEIGHTS = 7, 0.6, {True: 0.25, False: 0.7}


class Alternative(NamedTuple):
    words: str  # In lower case.
    preposition: str  # The one that follows, if any. It takes the place of the writer's.
    word: Word
    nearness: float

    @property
    def phrase(self) -> str:
        return f"{self.words} {self.preposition}".strip()


def rank_alternatives(
    gap: Gap, lexicon: Lexicon, model: MaskedModel | None, sources: Sequence[CountSource]
) -> list[Equivalent]:
    """The writer's own wording is always among them."""
    own, around = gap.japanese.lower(), read_surroundings(gap.left, gap.right)
    typed = (
        around.following
        if around.following in GOVERNED and own not in PREPOSITIONS and gap.right.startswith(" ")
        else ""
    )
    by_phrase: dict[str, Alternative] = {}
    for choice in _choices(own, _readings(own, around, lexicon), typed, lexicon):
        by_phrase.setdefault(choice.phrase, choice)
    choices = list(by_phrase.values())
    texts = [_capitalized_like(gap.japanese, choice.phrase) for choice in choices]
    usages = [Usage(plain_sentence(gap), source, "") for source in sources]
    scores = np.array(
        [
            NEARNESS_WEIGHT * choice.nearness
            + HITS_WEIGHTS[model is not None] * sum(usage.log_odds(choice.phrase, bool(typed)) for usage in usages)
            for choice in choices
        ]
    )
    if model:
        fits = _fits(gap, texts, typed, model)
        scores = scores[: len(fits)] + MODEL_WEIGHT * np.array(fits)
    ranked = []
    for choice, text, share in zip(choices, texts, softmax(scores, 0).tolist(), strict=False):
        keeps = choice.preposition == typed
        source = OWN_SOURCE if keeps and choice.words == own else NEAR_SOURCE
        text, replaces = (text[: len(choice.words)], "") if keeps else (text, typed)
        ranked.append(Equivalent(text, share, "", source, "", replaces=replaces, word=choice.word))
    ranked.sort(key=lambda each: -each.score)
    return [each for place, each in enumerate(ranked) if place < LISTED or each.source == OWN_SOURCE]


def _readings(own: str, around: Surroundings, lexicon: Lexicon) -> Sequence[tuple[str, str]]:
    """The lemmas and tags that the word may have here. Where the word before does not tell, the model will."""
    verbs = [reading for reading in lexicon.lemmas(own) if reading[1].startswith("VB")]
    others = [reading for reading in lexicon.lemmas(own) if reading not in verbs]
    if around.after_determiner or (around.determined and "JJ" in lexicon.inflections(around.previous)):
        return others or verbs or [(own, "NN")]
    if around.previous_class.endswith("subject") or around.previous_class == "modal":
        return verbs or others or [(own, "VB")]
    return (others + verbs if around.previous_class in ("preposition", "of") else verbs + others) or [(own, "NN")]


def _choices(own: str, readings: Sequence[tuple[str, str]], typed: str, lexicon: Lexicon) -> Iterator[Alternative]:
    """The writer's own first, and then the nearest."""
    if own in PREPOSITIONS:
        yield from (Alternative(each, "", Word(), OWN_NEARNESS) for each in (own, *sorted(PREPOSITIONS)))
        return
    lemma, pos = readings[0][0], POS_OF_TAG.get(readings[0][1], "other")
    yield Alternative(own, typed, Word(lemma=lemma, pos=pos), OWN_NEARNESS)
    if typed:
        others = _prepositions(own, lemma, pos, lexicon)
        yield from (Alternative(own, each, Word(lemma=lemma, pos=pos), OWN_NEARNESS) for each in others)
    near = {lemma: _near_words(lemma, lexicon) for lemma, _ in readings if own not in FUNCTION_WORDS}
    choices = [
        Alternative(form, preposition, Word(lemma=other, pos=pos), nearness)
        for lemma, tag in readings
        if (pos := POS_OF_TAG.get(tag, "other")) != "other"
        for other, nearness in near.get(lemma, {}).items()
        if TAGS[pos][0] in lexicon.inflections(other)
        for form in [form for form, its_tag in inflect(other, pos, lexicon) if its_tag == tag][:1]
        for preposition in dict.fromkeys((typed, *_prepositions(form, other, pos, lexicon)[: bool(typed)]))
    ]
    yield from sorted(choices, key=lambda choice: -choice.nearness)


def _near_words(lemma: str, lexicon: Lexicon) -> dict[str, float]:
    """As for Japanese, nearness alone would bring opposites. So a word must be a synonym, or one of a synonym."""
    meanings = lexicon.meanings
    if not (word := meanings.english(lemma)):
        return {}
    nearness = meanings.vectors @ meanings.vectors[meanings.rows[lemma]]
    relatives = Relatives({lemma: 1}, lexicon)
    closest = sorted(word.synonyms, key=lambda other: -nearness[meanings.rows[other]])[:5]
    further = Relatives(dict.fromkeys(closest, 0.2), lexicon)
    merits = {
        other: nearness[row] + HITS_WEIGHT * meanings.log_hits[row]
        for other in (*word.synonyms, *further.synonyms)
        if nearness[row := meanings.rows[other]] >= LEAST_NEARNESS
        and not (other == lemma or other in word.kin or relatives.opposites[other] or further.opposes(other))
    }
    best = sorted(merits, key=lambda other: -merits[other])[:NEAR_WORDS]
    return {other: min(float(nearness[meanings.rows[other]]), OWN_NEARNESS) for other in best}


def _prepositions(form: str, lemma: str, pos: PartOfSpeech, lexicon: Lexicon) -> list[str]:
    """Those that often follow a word, the commonest first. For a verb that takes an object, "" is one."""
    shares = dict(used.prepositions) if (used := habits(form, False, lexicon)) else {}
    if pos == "verb" and (as_verb := habits(lemma, True, lexicon)) and as_verb.objects >= TRANSITIVE:
        shares[""] = as_verb.objects
    return sorted((each for each in shares if shares[each] >= LEAST_SHARE_OF_PREPOSITION), key=lambda p: -shares[p])


def _fits(gap: Gap, texts: Sequence[str], typed: str, model: MaskedModel) -> list[float]:
    """For as many as one pass holds. Each is scored with the "a" or "an" that it takes."""
    left = gap.before + gap.left
    if article := article_before(left):
        left = left[: article.start()]
        texts = [f"{article[0][0]}{indefinite_article(text)[1:]} {text}" for text in texts]
    fillers = [tokens_of(model, " " * left.endswith(" ") + text) for text in texts]
    before = tokens_of(model, left)[-CONTEXT_TOKENS:]
    after = tokens_of(model, gap.right_after(typed) + gap.after)[:CONTEXT_TOKENS]
    return [math.fsum(each) for each in log_probabilities(model, before, after, fillers)]


def _capitalized_like(own: str, text: str) -> str:
    return text.upper() if own.isupper() and own[1:] else text[0].upper() + text[1:] if own[0].isupper() else text
