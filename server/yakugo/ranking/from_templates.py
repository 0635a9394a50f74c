"""Options from the glossary's templates, such as @0の改良 and "improvement of @0"."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations

from yakugo.english.articles import with_article_for
from yakugo.gap import Equivalent, Gap
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.morphemes import morphemes
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.from_own_terms import claim_of
from yakugo.ranking.options import Option, finished_option
from yakugo.term import SLOT
from yakugo.vocabulary.table import key_of

MOST_TEMPLATES, MOST_FILLERS = 2, 3


def template_options(
    gap: Gap, lexicon: Lexicon, rank: Callable[[Gap], Sequence[Equivalent]]
) -> Iterator[tuple[Option, float]]:
    """With the share of each within its template. `rank` is asked about the noun in the slot."""
    run = morphemes(key_of(gap.japanese))
    text, cuts = "".join(each.surface for each in run), list(accumulate((len(each.surface) for each in run), initial=0))
    fillers = {
        text[: cuts[start]] + SLOT + text[cuts[end] :]: text[cuts[start] : cuts[end]]
        for start, end in combinations(range(len(cuts)), 2)
        if end - start < len(run) and not any(each.is_function_word or each.conjugates for each in run[start:end])
    }
    found = sorted(filter(claim_of, lexicon.own_terms(fillers) if fillers else ()), key=claim_of, reverse=True)
    for term in found[:MOST_TEMPLATES]:
        before, _, after = term.english.rstrip(".?!").partition(SLOT)
        if before[1:2].islower() or before.startswith("A "):
            before = before[0].lower() + before[1:]
        slot = gap._replace(left=gap.left + before, japanese=fillers[key_of(term.japanese)], right=after + gap.right)
        for filler in (each for each in rank(slot)[:MOST_FILLERS] if not each.replaces):
            english, sense = (
                with_article_for(before, filler.text) + filler.text + after,
                f"{term.japanese} → {term.english}",
            )
            candidate = Candidate(english, "other", Grammar(), sense, term.source, doubt=filler.doubt, term=term)
            candidate.claim, candidate.stands_alone = claim_of(term), True
            yield finished_option(candidate, english, gap), filler.score
