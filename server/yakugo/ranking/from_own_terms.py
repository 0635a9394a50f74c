"""Candidates from the user's glossaries and dictionaries, and the share of the probability that they claim.

The scorer knows nothing of them. It only chooses their form, and has a say among several for one word.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from yakugo.japanese.parses import Parse
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Sense
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.from_dictionary import lemmas_of
from yakugo.ranking.from_table import Table, add_evidence
from yakugo.term import GLOSSARY, MINED, PROJECT_GLOSSARY, Term

CLAIMS = {PROJECT_GLOSSARY: 0.98, GLOSSARY: 0.97}
MINED_CLAIM, LEAST_MINED = 0.9, 0.3
DICTIONARY_CLAIM, ONLY_DICTIONARY_CLAIM = 0.3, 0.8  # Beside JMdict, and where that lacks the word.
BESIDE_TEAM_WORD = 0.15
MOST_TERMS = 24
LIKELY_CLASS = 0.25  # A verb in the place of a noun, or the other way round, claims less.
_TAGS = {"noun": ["n", "vs"], "verb": ["v"], "adjective": ["adj"], "adverb": ["adv"]}
_TAGS_BY_JAPANESE = {"動詞": ["v"], "形容詞": ["adj"], "形状詞": ["adj"], "連体詞": ["adj"], "副詞": ["adv"]}


def claim_of(term: Term, stands_alone: bool = True) -> float:
    if term.source == MINED:
        return MINED_CLAIM * term.score**3 * (term.score >= LEAST_MINED)
    return CLAIMS.get(term.source) or (ONLY_DICTIONARY_CLAIM if stands_alone else DICTIONARY_CLAIM) * term.score


def with_own_terms(known: list[Candidate], parse: Parse, lexicon: Lexicon) -> list[Candidate]:
    terms = lexicon.own_terms([spelling + ending for spelling in parse.spellings for ending in ("", "する", "な")])
    has_team_word = any(term.source == PROJECT_GLOSSARY for term in terms)
    merged = {(candidate.lemma, candidate.pos): candidate for candidate in known}
    for order, term in enumerate(sorted(filter(claim_of, terms), key=claim_of, reverse=True)[:MOST_TERMS]):
        for new in _candidates(term, order, parse, lexicon):
            if (candidate := merged.setdefault((new.lemma, new.pos), new)) is new:
                add_evidence([new], Table.of(parse, lexicon), lexicon)
            if not candidate.term:
                candidate.term, candidate.claim, candidate.stands_alone = term, claim_of(term, not known), not known
                if has_team_word and term.source != PROJECT_GLOSSARY:
                    candidate.claim *= BESIDE_TEAM_WORD
                candidate.source, candidate.sense = term.source, term.note or candidate.sense
                candidate.doubt, candidate.is_reserve = "", False
                candidate.evidence.pop("weak tie", None)
    return list(merged.values()) if terms else known


def _candidates(term: Term, order: int, parse: Parse, lexicon: Lexicon) -> Iterator[Candidate]:
    by_japanese = _TAGS_BY_JAPANESE.get("動詞" if term.japanese.endswith("する") else parse.word[-1].tags[0])
    tags = _TAGS.get(term.pos) or by_japanese or ["n", "vs", "adj-no", "adv"]
    tags = ["v"] if term.english.startswith("to ") and "adv" not in (by_japanese or ()) else tags
    phrase = f"to {term.english.removeprefix('to ')}" if tags == ["v"] else term.english
    evidence = dict.fromkeys(("in dictionary", "entry order", "sense order", "standard spelling", "reading"), 1.0)
    evidence |= dict.fromkeys(("order", "gloss order"), 1 / (1 + order))
    for lemma, pos, how in lemmas_of(phrase, Sense(tags, [], []), parse.grammar, lexicon):
        yield Candidate(lemma, pos, parse.grammar, "", term.source, evidence | dict.fromkeys(how, 1.0))


def with_claims(candidates: Sequence[Candidate], shares: Sequence[float]) -> list[float]:
    """Each share is that of one form of its candidate."""
    totals = defaultdict[Candidate, float](float)
    for candidate, share in zip(candidates, shares, strict=True):
        totals[candidate] += share + 1e-12
    of_verbs = sum(total for each, total in totals.items() if each.pos == "verb") / (sum(totals.values()) or 1)
    claims = {
        each: each.claim
        * (1 if each.stands_alone else min((of_verbs if each.pos == "verb" else 1 - of_verbs) / LIKELY_CLASS, 1))
        for each in totals
        if each.term
    }
    if not (taken := max(claims.values(), default=0)):
        return list(shares)
    weights = {
        each: claim**3 * ((totals[each] + 1e-4) * max(each.term.uses if each.term else 0, 1)) ** 0.5
        for each, claim in claims.items()
    }
    left = 0 if all(each.stands_alone for each in totals) else 1 - taken
    return [
        left * share + taken * weights.get(each, 0) / sum(weights.values()) * (share + 1e-12) / totals[each]
        for each, share in zip(candidates, shares, strict=True)
    ]
