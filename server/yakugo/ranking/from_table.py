"""Candidates and evidence from the translation table: what translators wrote for a word."""

import math
import re
from collections.abc import Iterator, Sequence

from yakugo.english.morphology import TAGS, PartOfSpeech
from yakugo.english.words import FUNCTION_WORDS
from yakugo.japanese.parses import Parse
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Translations, translation_key
from yakugo.ranking.candidate import Candidate

# What a translation that the dictionary lacks needs to be a candidate.
MIN_SHARE = 0.015
MIN_USES = 3
SOURCE = "translations"
SENSE = "used by translators"
_PART_OF_SPEECH = {tag: pos for pos, tags in TAGS.items() for tag in tags}
_NEGATED = re.compile(r"(?:un|in|im|ir|il|dis|non-?|not |no )(.{4,})")


def with_translations(listed: Sequence[Candidate], parse: Parse, lexicon: Lexicon) -> list[Candidate]:
    """Add the table's words to the dictionary's candidates, and its evidence to all."""
    verbal_noun = parse.grammar.word_class == "verb" and not parse.word[-1].conjugates
    table = lexicon.translations(translation_key(parse.standard, verbal_noun))
    sibling = lexicon.translations(translation_key(parse.standard, not verbal_noun))
    # The table links single words, so it can take "less stable" for "stable", and "for example" for "example".
    opposites = {match[1] for candidate in listed if (match := _NEGATED.fullmatch(candidate.lemma))}
    pieces = {word for candidate in listed if " " in candidate.lemma for word in candidate.lemma.split()}
    lemmas = {candidate.lemma for candidate in listed}
    candidates = {(candidate.lemma, candidate.pos): candidate for candidate in listed}
    for lemma, pos in _table_lemmas(table, lexicon):
        if lemma not in opposites:
            evidence: dict[str, float] = {
                "piece of a gloss": lemma in pieces,
                "gloss of another class": lemma in lemmas,
            }
            candidates.setdefault((lemma, pos), Candidate(lemma, pos, parse.grammar, SENSE, SOURCE, evidence))
    for candidate in candidates.values():
        candidate.translations = table
        candidate.evidence |= _evidence(candidate, "table", table, lexicon)
        candidate.evidence |= _evidence(candidate, "sibling", sibling, lexicon)
    return list(candidates.values())


def log_share(share: float) -> float:
    """From 0 for no share to about 1 for the whole."""
    return math.log1p(share * 300) / 6


def _table_lemmas(table: Translations, lexicon: Lexicon) -> Iterator[tuple[str, PartOfSpeech]]:
    for word, share in table.shares.items():
        if share >= MIN_SHARE and share * table.uses >= MIN_USES and word not in FUNCTION_WORDS:
            analyses = lexicon.lemmas(word)
            inflected = {tag for lemma, tag in analyses if lemma != word}
            for lemma, tag in analyses:
                # "better", "found" and "sports" are forms of other words, rather than words of their own.
                shadows = {"JJR", "JJS", "VBD" if tag in TAGS["verb"] else "NNS"}
                if tag in _PART_OF_SPEECH and (lemma != word or inflected.isdisjoint(shadows)):
                    yield lemma, _PART_OF_SPEECH[tag]


def _evidence(candidate: Candidate, name: str, table: Translations, lexicon: Lexicon) -> dict[str, float]:
    """How often translators used a form of the candidate; for a phrase, of its likeliest content word."""
    words = [word for word in candidate.lemma.lower().split() if word not in FUNCTION_WORDS] or [candidate.lemma]
    shares = [_share({word}.union(*lexicon.inflections(word).values()), table) for word in words]
    # "work" is used as a verb only if "worked" or "working" turns up too.
    own_forms = (lexicon.inflections(words[0]).get(tag, ()) for tag in TAGS[candidate.pos][1:] if tag != "VBZ")
    return {
        f"{name} uses": math.log1p(table.uses) / 5,
        f"{name} share": max(shares),
        f"{name} log share": log_share(max(shares)),
        f"{name} least log share": log_share(min(shares)),
        f"{name} inflected log share": log_share(_share(set().union(*own_forms), table)),
    }


def _share(forms: set[str], table: Translations) -> float:
    return sum(table.shares.get(form, 0) for form in sorted(forms))
