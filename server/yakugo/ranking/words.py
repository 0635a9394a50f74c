"""The candidates for a run of morphemes that is one dictionary word, with or without an ending."""

from collections.abc import Iterable
from dataclasses import replace

from yakugo.gap import NEAR_SOURCE
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.parses import Parse
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import translation_key
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.from_dictionary import dictionary_candidates
from yakugo.ranking.from_meaning import with_near_words
from yakugo.ranking.from_own_terms import with_own_terms
from yakugo.ranking.from_table import Table, with_translations

MAX_PARSES = 3


def word_candidates(parses: Iterable[Parse], lexicon: Lexicon, with_reserve: bool = True) -> list[Candidate]:
    """The candidates of the first few parses that the dictionary knows."""
    found: list[list[Candidate]] = []
    for parse in parses:
        # 申し訳ない is "sorry", not the negation of 申し訳. But 知らない is also that of 知る.
        is_idiom = parse.grammar.negative and parse.grammar.word_class == "noun"
        if found and (parse.grammar.unread or is_idiom):
            continue
        if candidates := dictionary_candidates(parse, lexicon):
            table = Table.of(parse, lexicon)
            known = with_translations(candidates, parse, table, lexicon)
            candidates = with_near_words(known, parse, table, lexicon, with_reserve)
        if candidates := with_own_terms(candidates, parse, lexicon):
            for candidate in candidates:
                candidate.evidence["later parse"] = len(found)
                candidate.japanese = translation_key(parse.standard, parse.is_verbal_noun)
            found.append(_verbs(candidates) if parse.grammar.word_class == "verb" else candidates)
        if len(found) == MAX_PARSES:
            break
    return [candidate for candidates in found for candidate in candidates]


def _verbs(candidates: list[Candidate]) -> list[Candidate]:
    """A noun cannot say what 再現できる says. "to be careful" has left an adjective, which can."""
    verbs = [c for c in candidates if c.pos == "verb" or c.evidence.get("complement")]
    if any(not verb.is_reserve for verb in verbs):
        return verbs
    return [
        replace(c, grammar=Grammar(negative=c.grammar.negative), doubt="the dictionary has no verb for it")
        for c in candidates
        if c.source != NEAR_SOURCE
    ]
