"""Rank the equivalents of one gap."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from yakugo.english.morphology import inflect
from yakugo.english.surroundings import read_surroundings
from yakugo.gap import Equivalent, Gap, Word
from yakugo.japanese.script import normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking import names
from yakugo.ranking.candidate import Candidate, Features
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.corrections import corrected
from yakugo.ranking.features import MODEL_PREFIX, Context, fit_features
from yakugo.ranking.forms import Form, forms
from yakugo.ranking.listing import best_forms
from yakugo.ranking.lookup import look_up
from yakugo.ranking.prepositions import mended_forms
from yakugo.ranking.scorer import matrix, shipped_scorer
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

LEAST_WEAK_TIE = 0.06  # Below this score, a word that JMdict does not relate to a gloss is too often no translation.
CALLED_BY_MODEL = f"{MODEL_PREFIX}filler"


class Option(NamedTuple):
    """A form as it would stand in the gap."""

    text: str
    form: Form
    features: Features

    @property
    def candidate(self) -> Candidate:
        return self.form.candidate


def rank(
    gap: Gap, lexicon: Lexicon, model: "MaskedModel | None", corpus: CountSource | None = None
) -> tuple[Equivalent, ...]:
    found, probabilities = scored_options(gap, lexicon, model, corpus)
    # With and without the writer's preposition, a word makes two different sentences, so both are listed.
    texts = [f"{option.text}/{option.form.replaces}" for option in found]
    lemmas = [f"{option.candidate.lemma}/{option.form.replaces}" for option in found]
    return tuple(
        _equivalent(found[at], score, gap, lexicon)
        for at, score in best_forms(texts, lemmas, probabilities)
        if score > (LEAST_WEAK_TIE if found[at].features.get("weak tie") else 0)
    )


def scored_options(
    gap: Gap, lexicon: Lexicon, model: "MaskedModel | None", corpus: CountSource | None = None
) -> tuple[list[Option], list[float]]:
    found = options(gap, lexicon, model, corpus)
    if all(option.candidate.source == names.SOURCE for option in found):
        # Context cannot tell how a person reads their name, so the readings keep their order.
        return found, [1 / len(found) for _ in found]
    scorer = shipped_scorer(with_model=model is not None)
    features = matrix([option.features for option in found], scorer.columns)
    probabilities = scorer.probabilities(features, [option.candidate.lemma for option in found])
    return found, corrected([option.form for option in found], probabilities, read_surroundings(gap.left, gap.right))


def options(gap: Gap, lexicon: Lexicon, model: "MaskedModel | None", corpus: CountSource | None = None) -> list[Option]:
    around = read_surroundings(gap.left, gap.right)
    context = Context(gap, around, lexicon, corpus)

    def forms_of(candidates: Iterable[Candidate]) -> list[Form]:
        return [form for candidate in candidates for form in forms(candidate, around, gap.suffix, lexicon)]

    candidates = look_up(gap, lexicon)
    reserve = [candidate for candidate in candidates if candidate.is_reserve]
    shapes = forms_of(candidate for candidate in candidates if not candidate.is_reserve)
    shapes += list(mended_forms(shapes, around, lexicon))
    if field := context.field:
        in_reserve = forms_of(reserve)
        attested = {form.candidate for form in in_reserve if field.has_in_context(form.words)}
        shapes += (form for form in in_reserve if form.candidate in attested)
        reserve = [candidate for candidate in reserve if candidate not in attested]
    if not (model and shapes):
        return [_option(form, form.leads[0], context.features(form), gap) for form in shapes]
    from yakugo.ranking.fit import Fitter

    fitter = Fitter(gap, shapes, model, lexicon)
    shapes = fitter.scorable(shapes)
    fillers = frozenset[str]().union(*{fit.fillers.lemmas for fit in fitter.fits(shapes)})
    called = fitter.without_new_pass(forms_of(candidate for candidate in reserve if candidate.lemma in fillers))
    fits = fitter.fits(shapes + called)
    rows = fit_features(shapes + called, fits)
    for row in rows[len(shapes) :]:
        row[CALLED_BY_MODEL] = 1
    return [
        _option(form, fit.lead, context.features(form) | row, gap)
        for form, fit, row in zip(shapes + called, fits, rows, strict=True)
    ]


def _option(form: Form, lead: str, features: Features, gap: Gap) -> Option:
    return Option(capitalize(lead + form.words, gap), form, features)


def _equivalent(option: Option, score: float, gap: Gap, lexicon: Lexicon) -> Equivalent:
    text, candidate, replaces = option.text, option.candidate, option.form.replaces
    doubt = candidate.doubt or (replaces and f'it would take out your "{replaces}"')
    doubt = doubt or ('it leaves out the "can"' if option.form.drops_can else "")
    inflected = dict.fromkeys(form.lower() for form, _ in inflect(candidate.lemma, candidate.pos, lexicon))
    word = Word(candidate.japanese or normalize(gap.japanese), candidate.lemma, tuple(inflected))
    return Equivalent(text, score, candidate.sense, candidate.source, doubt, replaces=replaces, word=word)
