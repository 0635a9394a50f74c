"""Rank the equivalents of one gap: those of the dictionary, those of the glosser, or both."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from yakugo.english.morphology import inflect
from yakugo.english.surroundings import Surroundings, read_surroundings
from yakugo.english.words import PREPOSITIONS
from yakugo.gap import (
    PARTS_SOURCE,
    READING_SOURCE,
    RULE_SOURCE,
    SOUND_SOURCE,
    Equivalent,
    Gap,
    Word,
)
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.limits import is_too_long
from yakugo.japanese.script import has_japanese, normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.corrections import corrected
from yakugo.ranking.forms import NO_LEAD, Form
from yakugo.ranking.glosser.choosing import Contest, Glosser, probabilities
from yakugo.ranking.glosser.weighing import Gloss, Head
from yakugo.ranking.listing import best_forms
from yakugo.ranking.lookup import look_up
from yakugo.ranking.options import Option, options
from yakugo.ranking.scorer import matrix, shipped_scorer
from yakugo_corpus.query import phrase
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

LEAST_WEAK_TIE = 0.06  # Below this score, a word that JMdict does not relate to a gloss is too often no translation.
RIVAL_WORDS = 10
LEAST_RIVAL = 0.002
LEAST_RIVAL_PHRASE = 0.03
MAX_SURE_PARTS = 4

Scored = tuple[list[Option], list[float]]


def rank(
    gap: Gap, lexicon: Lexicon, model: "MaskedModel | None", corpus: CountSource | None = None
) -> tuple[Equivalent, ...]:
    found, shares = scored_options(gap, lexicon, model, corpus)
    # With and without the writer's preposition, a word makes two different sentences, so both are listed.
    texts = [f"{option.text}/{option.form.replaces}" for option in found]
    lemmas = [f"{option.candidate.lemma}/{option.form.replaces}" for option in found]
    return tuple(
        _equivalent(found[at], score, gap, lexicon)
        for at, score in best_forms(texts, lemmas, shares)
        if score > (LEAST_WEAK_TIE if found[at].features.get("weak tie") else 0)
    )


def scored_options(
    gap: Gap, lexicon: Lexicon, model: "MaskedModel | None", corpus: CountSource | None = None
) -> Scored:
    if is_too_long(gap.japanese):
        return [], []
    around, candidates = read_surroundings(gap.left, gap.right), look_up(gap, lexicon)
    glosser = Glosser(gap, around, lexicon, corpus)
    if exact := glosser.by_rule(is_word=bool(candidates)):
        return _from_glosses(exact, gap)
    is_sure = any(not candidate.doubt for candidate in candidates)
    # 学生ではない needs an article, which a word's forms lack.
    is_clause = is_sure and candidates[0].pos == "noun" and candidates[0].grammar.copula and not around.determined
    if is_clause or glosser.is_foreign or not is_sure:
        contest = glosser.contest()
        if glosser.is_foreign or not candidates or any(not _doubt(gloss) for gloss in contest.glosses[:1]):
            return _from_glosses(glosser.reranked(contest, model), gap)
    found, shares = scored_words(options(gap, lexicon, model, corpus, candidates), around, with_model=model is not None)
    if model and (contest := word_contest(glosser, found, shares, lexicon)).glosses:
        return _after_contest(glosser.reranked(contest, model), found, shares, gap)
    return found, shares


def scored_words(found: list[Option], around: Surroundings, with_model: bool) -> Scored:
    if not found:
        return [], []
    scorer = shipped_scorer(with_model)
    features = matrix([option.features for option in found], scorer.columns)
    shares = scorer.probabilities(features, [option.candidate.lemma for option in found])
    return found, corrected([option.form for option in found], shares, around)


def word_contest(glosser: Glosser, found: Sequence[Option], shares: Sequence[float], lexicon: Lexicon) -> Contest:
    """The word's scorer has only a rough view of a phrase, and none of what the parts of 軍事行動 can give."""
    by_text: defaultdict[str, float] = defaultdict(float)
    for option, share in zip(found, shares, strict=True):
        by_text[option.text] += share * (not option.form.replaces)
    owners = {option.text: option for _, option in sorted(zip(shares, found, strict=True), key=lambda pair: pair[0])}
    texts = [
        text for text in sorted(by_text, key=lambda text: -by_text[text])[:RIVAL_WORDS] if by_text[text] > LEAST_RIVAL
    ]
    phrases = sum(by_text[text] for text in texts if " " in owners[text].candidate.lemma)
    if not texts or not (glosser.has_parts or (phrases >= LEAST_RIVAL_PHRASE and len(texts) > 1)):
        return Contest("word", [])

    def rival(text: str) -> Gloss:
        candidate, words = owners[text].candidate, tuple(text.split())
        marks = {"word": 1, "word score": math.log(by_text[text]), "word phrase": " " in candidate.lemma}
        marks["word piece"] = candidate.evidence.get("piece of a gloss", 0)
        marks["word hits"] = math.log1p(lexicon.phrases.counts([phrase(text)])[0] or 0) / 3 * (len(words) > 1)
        return Gloss(words, Head("word"), (), tuple(marks.items()), 0, 0, "")

    return glosser.contest(list(map(rival, texts)))


def _after_contest(glosses: Sequence[Gloss], found: list[Option], shares: list[float], gap: Gap) -> Scored:
    """The contenders share out anew what the words among them had."""
    won = dict(zip((gloss.text for gloss in glosses), probabilities(glosses), strict=True))
    had: defaultdict[str, float] = defaultdict(float)
    is_in = [option.text in won and not option.form.replaces for option in found]
    for option, share, took_part in zip(found, shares, is_in, strict=True):
        had[option.text] += share * took_part
    stake = sum(had.values())
    shares = [
        share * stake * won[option.text] / (had[option.text] or 1) if took_part else share
        for option, share, took_part in zip(found, shares, is_in, strict=True)
    ]
    made = [gloss for gloss in glosses if not had[gloss.text]]
    return found + _from_glosses(made, gap)[0], shares + [stake * won[gloss.text] for gloss in made]


def _from_glosses(glosses: Sequence[Gloss], gap: Gap) -> Scored:
    def option(gloss: Gloss) -> Option:
        marks = dict(gloss.marks)
        source, sense = PARTS_SOURCE, " + ".join(gloss.lemmas) if len(gloss.lemmas) > 1 else ""
        if "reading" in marks or "guessed reading" in marks or "name odds" in marks:
            source, sense = READING_SOURCE, sense or "a name"
        elif "sound forward" in marks:
            source, sense = SOUND_SOURCE, sense or "spelled by its sound"
        elif "later wording" in marks and len(gloss.lemmas) == 1:
            source = RULE_SOURCE
        doubt = _doubt(gloss)
        japanese = gloss.head.japanese if "reading" in marks else ""
        lemma = " ".join(gloss.lemmas) or gloss.text
        candidate = Candidate(lemma, "other", Grammar(), sense, source, doubt=doubt, japanese=japanese)
        return Option(capitalize(gloss.text, gap), Form(candidate, gloss.text, "X", NO_LEAD, False), {})

    pairs = zip(glosses, probabilities(glosses), strict=True)
    english = [(option(gloss), share) for gloss, share in pairs if gloss.text.replace(" ", "") != gap.japanese]
    return [each for each, _ in english], [share for _, share in english]


def _doubt(gloss: Gloss) -> str:
    if has_japanese(gloss.text):
        return "a part of it is still Japanese"
    parts = sum(lemma not in PREPOSITIONS for lemma in gloss.lemmas)
    return gloss.doubt or ("it was put together from many parts" if parts > MAX_SURE_PARTS else "")


def _equivalent(option: Option, score: float, gap: Gap, lexicon: Lexicon) -> Equivalent:
    text, candidate, replaces = option.text, option.candidate, option.form.replaces
    doubt = candidate.doubt or (replaces and f'it would take out your "{replaces}"')
    doubt = doubt or ('it leaves out the "can"' if option.form.drops_can else "")
    inflected = dict.fromkeys(form.lower() for form, _ in inflect(candidate.lemma, candidate.pos, lexicon))
    word = Word(candidate.japanese or normalize(gap.japanese), candidate.lemma, tuple(inflected))
    return Equivalent(text, score, candidate.sense, candidate.source, doubt, replaces=replaces, word=word)
