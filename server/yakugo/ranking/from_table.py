"""Candidates and evidence from the translation table: what translators wrote for a word."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from yakugo.english.morphology import POS_OF_TAG, TAGS, PartOfSpeech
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
_NEGATED = re.compile(r"(?:un|in|im|ir|il|dis|non-?|not |no )(.{4,})")


class Table(NamedTuple):
    """A word's translations, and those of the same word with or without する."""

    own: Translations
    sibling: Translations

    @classmethod
    def of(cls, parse: Parse, lexicon: Lexicon) -> Table:
        verbal = parse.is_verbal_noun
        return cls(*(lexicon.translations(translation_key(parse.standard, each)) for each in (verbal, not verbal)))

    def has(self, lemma: str, lexicon: Lexicon) -> bool:
        return any(_share(lexicon.spellings(lemma), table) for table in self)


def with_translations(listed: Sequence[Candidate], parse: Parse, table: Table, lexicon: Lexicon) -> list[Candidate]:
    """Add the table's words to the dictionary's candidates, and its evidence to all."""
    # The table links single words, so it can take "less stable" for "stable", and "for example" for "example".
    opposites = {match[1] for candidate in listed if (match := _NEGATED.fullmatch(candidate.lemma))}
    opposites |= {word for c in listed if c.lemma.startswith(("not ", "be not ")) for word in c.lemma.split()}
    pieces = {word for candidate in listed if " " in candidate.lemma for word in candidate.lemma.split()}
    lemmas = {candidate.lemma for candidate in listed}
    candidates = {(candidate.lemma, candidate.pos): candidate for candidate in listed}
    for lemma, pos in _table_lemmas(table.own, lexicon):
        if lemma not in opposites:
            evidence: dict[str, float] = {
                "piece of a gloss": lemma in pieces,
                "gloss of another class": lemma in lemmas,
            }
            candidates.setdefault((lemma, pos), Candidate(lemma, pos, parse.grammar, SENSE, SOURCE, evidence))
    add_evidence(candidates.values(), table, lexicon)
    return list(candidates.values())


def add_evidence(candidates: Iterable[Candidate], table: Table, lexicon: Lexicon) -> None:
    for candidate in candidates:
        candidate.translations = table.own
        candidate.evidence["translated uses"] = math.log1p(lexicon.translated_uses(candidate.lemma)) / 4 - 1
        candidate.evidence |= _evidence(candidate, "table", table.own, lexicon)
        candidate.evidence |= _evidence(candidate, "sibling", table.sibling, lexicon)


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
                if tag in POS_OF_TAG and (lemma != word or inflected.isdisjoint(shadows)):
                    yield lemma, POS_OF_TAG[tag]


def _evidence(candidate: Candidate, name: str, table: Translations, lexicon: Lexicon) -> dict[str, float]:
    """How often translators used a form of the candidate; for a phrase, of its likeliest content word."""
    if not table.uses:
        return {}
    words = [word for word in candidate.lemma.lower().split() if word not in FUNCTION_WORDS] or [candidate.lemma]
    spellings = [lexicon.spellings(word) for word in words]
    shares = [_share(forms, table) for forms in spellings]
    if not (share := max(shares)):
        return {f"{name} uses": math.log1p(table.uses) / 5}
    # "work" is used as a verb only if "worked" or "working" turns up too.
    own_forms = (lexicon.inflections(words[0]).get(tag, ()) for tag in TAGS[candidate.pos][1:] if tag != "VBZ")
    # How often the English word stands for this Japanese, and not for another.
    back_share = share * table.uses / (sum(map(lexicon.translated_uses, sorted(spellings[shares.index(share)]))) + 2)
    return {
        f"{name} uses": math.log1p(table.uses) / 5,
        f"{name} share": share,
        f"{name} log share": log_share(share),
        f"{name} least log share": log_share(min(shares)),
        f"{name} inflected log share": log_share(_share(set().union(*own_forms), table)),
        f"{name} back log share": log_share(back_share),
    }


def _share(forms: set[str], table: Translations) -> float:
    return sum(table.shares[form] for form in sorted(forms & table.shares.keys()))
