"""A dictionary word's options in its gap, each with all its evidence."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from yakugo.english.surroundings import read_surroundings
from yakugo.gap import Gap
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate, Features
from yakugo.ranking.capitals import capitalize
from yakugo.ranking.features import MODEL_PREFIX, Context, fit_features
from yakugo.ranking.forms import NO_LEAD, Form, forms
from yakugo.ranking.lookup import look_up
from yakugo.ranking.prepositions import mended_forms
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

CALLED_BY_MODEL = f"{MODEL_PREFIX}filler"


class Option(NamedTuple):
    """A form as it would stand in the gap."""

    text: str
    form: Form
    features: Features

    @property
    def candidate(self) -> Candidate:
        return self.form.candidate


Scored = tuple[list[Option], list[float]]  # With the probability of each.


def options(
    gap: Gap,
    lexicon: Lexicon,
    model: MaskedModel | None,
    corpus: CountSource | None = None,
    candidates: Sequence[Candidate] = (),
) -> list[Option]:
    """Those of the `candidates`, if the gap has been looked up already."""
    around = read_surroundings(gap.left, gap.right)
    context = Context(gap, around, lexicon, corpus)

    def forms_of(candidates: Iterable[Candidate]) -> list[Form]:
        return [form for candidate in candidates for form in forms(candidate, around, gap.suffix, lexicon)]

    candidates = candidates or look_up(gap, lexicon)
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


def finished_option(candidate: Candidate, english: str, gap: Gap) -> Option:
    """For English that was put together in its final form, and that the scorer does not see."""
    return _option(Form(candidate, english, "X", NO_LEAD, False), "", {}, gap)


def _option(form: Form, lead: str, features: Features, gap: Gap) -> Option:
    return Option(capitalize(lead + form.words, gap), form, features)
