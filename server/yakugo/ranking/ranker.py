"""Rank the equivalents of one gap: those of the dictionary, those of the glosser, or both."""

from typing import TYPE_CHECKING

from yakugo.english.morphology import inflect
from yakugo.english.surroundings import Surroundings, read_surroundings
from yakugo.gap import Equivalent, Gap, Word
from yakugo.japanese.limits import is_too_long
from yakugo.japanese.script import normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.corrections import corrected
from yakugo.ranking.from_glosser import doubt_about, scored_glosses
from yakugo.ranking.from_own_terms import with_claims
from yakugo.ranking.from_templates import template_options
from yakugo.ranking.glosser.choosing import Glosser
from yakugo.ranking.listing import best_forms
from yakugo.ranking.lookup import look_up
from yakugo.ranking.options import Option, Scored, options
from yakugo.ranking.scorer import matrix, shipped_scorer
from yakugo.ranking.second_look import after_contest, word_contest
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

LEAST_WEAK_TIE = 0.06  # Below this score, a word that JMdict does not relate to a gloss is too often no translation.
LATE_SHARE = 0.01  # Before its claim, of what was scored apart from the rest.


def rank(
    gap: Gap, lexicon: Lexicon, model: MaskedModel | None, corpus: CountSource | None = None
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


def scored_options(gap: Gap, lexicon: Lexicon, model: MaskedModel | None, corpus: CountSource | None = None) -> Scored:
    if is_too_long(gap.japanese):
        return [], []
    around, candidates = read_surroundings(gap.left, gap.right), look_up(gap, lexicon)
    # A word that only the user has does not keep the glosser from putting its parts together.
    listed = [] if all(candidate.stands_alone for candidate in candidates) else candidates
    found, shares = _scored(gap, around, listed, lexicon, model, corpus)
    own = [candidate for candidate in candidates if candidate.term]
    more = list(template_options(gap, lexicon, lambda slot: rank(slot, lexicon, model, corpus)))
    if own and not any(option.candidate.term for option in found):
        scored = scored_words(options(gap, lexicon, model, corpus, own), around, with_model=model is not None)
        more += zip(*scored, strict=True)
    found, shares = found + [option for option, _ in more], shares + [LATE_SHARE * share for _, share in more]
    return found, with_claims([option.candidate for option in found], shares)


def _scored(
    gap: Gap,
    around: Surroundings,
    candidates: list[Candidate],
    lexicon: Lexicon,
    model: MaskedModel | None,
    corpus: CountSource | None,
) -> Scored:
    glosser = Glosser(gap, around, lexicon, corpus)
    if exact := glosser.by_rule(is_word=bool(candidates)):
        return scored_glosses(exact, gap)
    is_sure = any(not candidate.doubt for candidate in candidates)
    # 学生ではない needs an article, which a word's forms lack.
    is_clause = is_sure and candidates[0].pos == "noun" and candidates[0].grammar.copula and not around.determined
    if is_clause or glosser.is_foreign or not is_sure:
        contest = glosser.contest()
        if glosser.is_foreign or not candidates or any(not doubt_about(gloss, gap) for gloss in contest.glosses[:1]):
            return scored_glosses(glosser.reranked(contest, model), gap)
    found, shares = scored_words(options(gap, lexicon, model, corpus, candidates), around, with_model=model is not None)
    if model and (contest := word_contest(glosser, found, shares, lexicon)).glosses:
        return after_contest(glosser.reranked(contest, model), found, shares, gap)
    return found, shares


def scored_words(found: list[Option], around: Surroundings, with_model: bool) -> Scored:
    if not found:
        return [], []
    scorer = shipped_scorer(with_model)
    features = matrix([option.features for option in found], scorer.columns)
    shares = scorer.probabilities(features, [option.candidate.lemma for option in found])
    return found, corrected([option.form for option in found], shares, around)


def _equivalent(option: Option, score: float, gap: Gap, lexicon: Lexicon) -> Equivalent:
    text, candidate, replaces = option.text, option.candidate, option.form.replaces
    doubt = candidate.doubt or (replaces and f'it would take out your "{replaces}"')
    doubt = doubt or ('it leaves out the "can"' if option.form.drops_can else "")
    inflected = dict.fromkeys(form.lower() for form, _ in inflect(candidate.lemma, candidate.pos, lexicon))
    term = candidate.term
    example = (term.example_japanese, term.example_english) if term and term.example_english else None
    word = Word(
        candidate.japanese or normalize(gap.japanese), candidate.lemma, tuple(inflected), candidate.pos, example
    )
    return Equivalent(text, score, candidate.sense, candidate.source, doubt, replaces=replaces, word=word)
