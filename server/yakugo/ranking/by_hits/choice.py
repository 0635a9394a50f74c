"""Rank a gap's forms by the hits of one method's query."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from yakugo.english.words import FUNCTION_WORDS, PREPOSITIONS
from yakugo.errors import CorpusError
from yakugo.gap import NEAR_SOURCE, NO_HITS, Equivalent, Gap
from yakugo.method import Method
from yakugo.ranking import from_table
from yakugo.ranking.by_hits import frames, variable_length
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.listing import MAX_EQUIVALENTS
from yakugo.ranking.options import Option
from yakugo.ranking.sentence import Frame, Sentence, plain_sentence
from yakugo_corpus.query import OneOf, spell
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo_corpus.tagger import Tagger

_WIDER_SOURCES = (from_table.SOURCE, NEAR_SOURCE)


class Counted(NamedTuple):
    """A frame around each form, in one source."""

    source: CountSource
    frame: Frame
    hits: Sequence[int | None]

    @property
    def total(self) -> int:
        return sum(filter(None, self.hits))


def rank_by_hits(
    gap: Gap, found: Sequence[Option], method: Method, source: CountSource, open_tagger: Callable[[], Tagger] | None
) -> tuple[Equivalent, ...]:
    """`found` has the likeliest form first. That settles only the part of speech and the inflection.

    `open_tagger` is None for a source that has no tags.
    """
    options = _dictionary_options(gap, found)
    if not options:
        return ()

    @cache
    def count(frame: Frame) -> Counted:
        return Counted(source, frame, source.counts([frame.around(option.text) for option in options]))

    sentence = plain_sentence(gap)
    if open_tagger and method.name != "candidates":
        sentence = frames.tagged_sentence(gap, found[0].text, open_tagger())
    for frame in _frames(method, sentence, source, count):
        if (counted := count(frame)).total:
            break
    if counted.hits.count(None) == len(options) and frame != Frame():
        example = spell(frame.around(options[0].text))
        raise CorpusError(f'"{source.name}" cannot count "{example}". Add a corpus, or choose a smaller window.')
    return _ranked(options, counted, count(Frame()))


def _dictionary_options(gap: Gap, found: Sequence[Option]) -> list[Option]:
    """The dictionary's words, as in the paper, but for those that would win by hits that they have in other uses."""
    before_preposition = gap.right.strip().partition(" ")[0].lower() in PREPOSITIONS
    tests: list[Callable[[Candidate], object]] = [
        lambda c: c.pos == found[0].candidate.pos,
        lambda c: c.evidence.get("commonness"),  # Not of an obscure entry with the same spelling.
        lambda c: c.lemma not in FUNCTION_WORDS,
        lambda c: c.evidence.get("listings") or before_preposition or not c.evidence.get("trimmed"),  # "go" of "go by"
        lambda c: not (c.evidence.get("sense rare") or c.evidence.get("sense sl")),
    ]
    listed = (option for option in found if option.candidate.source not in _WIDER_SOURCES)
    options = [option for option in listed if not (option.form.adds or option.form.replaces)]
    for test in tests:
        options = [option for option in options if test(option.candidate)] or options
    distinct: dict[str, Option] = {}
    for option in options:
        distinct.setdefault(option.text, option)
    return list(distinct.values())


def _frames(
    method: Method, sentence: Sentence, source: CountSource, count: Callable[[Frame], Counted]
) -> Iterable[Frame]:
    match method.name:
        case "fixed-words":
            return [frames.fixed_words(sentence, method.left, method.right)]
        case "fixed-pos":
            return [frames.fixed_tags(sentence, method.left, method.right)]
        case "contentive" | "integrated":
            return [frames.contentive(sentence)]
        case "rules":
            return [frames.by_rules(sentence)]
        case "variable-length":
            frequency = cache(lambda token: source.counts([(token,)])[0] or 0)
            return variable_length.frames(sentence, method.left, method.right, lambda f: count(f).total, frequency)
    return [Frame()]


def _ranked(options: Sequence[Option], counted: Counted, alone: Counted) -> tuple[Equivalent, ...]:
    """Of words with equal hits, the commoner goes first, and then the alphabet decides."""
    forms: defaultdict[str, list[tuple[Option, int | None]]] = defaultdict(list)
    frequencies: Counter[str] = Counter()
    for option, hits, frequency in zip(options, counted.hits, alone.hits, strict=True):
        forms[lemma := option.candidate.lemma.lower()].append((option, hits))
        frequencies[lemma] += frequency or 0
    words = {lemma: _in_any_form(each, counted) for lemma, each in forms.items()}
    order = sorted(words, key=lambda lemma: (-(words[lemma].hits or 0), -frequencies[lemma], lemma))
    return tuple(scored_by_hits([words[lemma] for lemma in order[:MAX_EQUIVALENTS]]))


def scored_by_hits(words: Sequence[Equivalent]) -> list[Equivalent]:
    """Each gets its share of the hits. Where there are none, all are in doubt."""
    if not (total := sum(word.hits or 0 for word in words)):
        return [word._replace(score=1 / len(words), doubt=word.doubt or NO_HITS) for word in words]
    return [
        word._replace(score=(word.hits or 0) / total, doubt="" if word.doubt == NO_HITS else word.doubt)
        for word in words
    ]


def _in_any_form(forms: Sequence[tuple[Option, int | None]], counted: Counted) -> Equivalent:
    """The first form, with the hits of its other inflections added, as in the paper's variation search."""
    (best, total), *others = forms
    query = counted.frame.around(best.text)
    terms, place = list(query), None
    for option, hits in others:
        other = counted.frame.around(option.text)
        differing = [at for at, term in enumerate(other) if len(other) == len(query) and term != query[at]]
        if total is not None and hits and len(differing) == 1 and place in (None, differing[0]):
            place, total = differing[0], total + hits
            terms[place] = OneOf((*str(terms[place]).split("|"), str(other[place])))
    candidate, text = best.candidate, spell(tuple(terms))
    return Equivalent(
        best.text, 0, candidate.sense, candidate.source, candidate.doubt, total, text, counted.source.name
    )
