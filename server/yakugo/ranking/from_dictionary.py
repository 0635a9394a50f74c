"""Candidates from JMdict's glosses, and from the words that derive from them."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from yakugo.english.morphology import PartOfSpeech, derive, parts_of_speech
from yakugo.english.words import PREPOSITIONS
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.parses import Parse
from yakugo.lexicon import glosses
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Entry, Sense
from yakugo.ranking.candidate import Candidate

SOURCE = "JMdict"
MAX_GLOSS_WORDS = 6  # Longer glosses are definitions.
SHOWN_GLOSSES = 3
_SENSE_TAGS = ("rare", "sl", "field", "affix", "ctr", "exp", "vs", "vt", "vi", "adj-no")


def dictionary_candidates(parse: Parse, lexicon: Lexicon) -> list[Candidate]:
    """In the dictionary's order. A lemma that several senses list has the evidence of the first."""
    spelling, entries = next(((s, found) for s in parse.spellings if (found := lexicon.entries(s))), ("", []))
    merged: dict[tuple[str, PartOfSpeech], Candidate] = {}
    listings: Counter[tuple[str, PartOfSpeech]] = Counter()
    for candidate in _from_entries(parse, spelling, entries, lexicon):
        key = candidate.lemma, candidate.pos
        candidate.evidence["order"] = 1 / (1 + len(merged))
        listings[key] += 1
        merged.setdefault(key, candidate).evidence["listings"] = math.log(listings[key])
    return list(merged.values())


def _from_entries(parse: Parse, spelling: str, entries: list[Entry], lexicon: Lexicon) -> Iterator[Candidate]:
    matched = {spelling, parse.standard}
    reading = "".join(morpheme.reading for morpheme in morphemes(parse.typed))
    judged = [(_entry_evidence(entry, spelling, parse.standard, reading), entry) for entry in entries]
    judged.sort(key=lambda pair: -pair[0]["commonness"] - pair[0]["standard spelling"] - pair[0]["reading"])
    if any(about["commonness"] and about["by reading"] for about, _ in judged):
        # Kana stand for a common word, not for its obscure homophones.
        judged = [(about, entry) for about, entry in judged if about["commonness"]]
    for entry_number, (about_entry, entry) in enumerate(judged):
        by_reading = bool(about_entry["by reading"])
        senses = [s for s in entry.senses if not s.only_for or by_reading or matched.intersection(s.only_for)]
        for sense_number, sense in enumerate(senses):
            about_sense = about_entry | {f"sense {tag}": 1.0 for tag in _SENSE_TAGS if tag in sense.tags}
            about_sense |= {
                "in dictionary": 1,
                "entry order": 1 / (1 + entry_number),
                "sense order": 1 / (1 + sense_number),
                "senses": math.log(len(senses)),
                "usually kana": by_reading and ("uk" in sense.tags or not entry.spellings),
            }
            yield from _from_sense(sense, about_sense, parse.grammar, lexicon)


def _from_sense(sense: Sense, about_sense: dict[str, float], grammar: Grammar, lexicon: Lexicon) -> Iterator[Candidate]:
    for gloss_number, gloss in enumerate(sense.glosses):
        about_gloss = about_sense | {"gloss order": 1 / (1 + gloss_number), "qualified": "(" in gloss}
        for phrase in glosses.phrases(gloss):
            for lemma, pos, how in lemmas_of(phrase, sense, grammar, lexicon):
                others = [each for each in sense.glosses if each not in (lemma, f"to {lemma}")]
                shown = "; ".join(others[:SHOWN_GLOSSES])
                evidence = about_gloss | dict.fromkeys(how, 1.0)
                yield Candidate(lemma, pos, grammar, shown, SOURCE, evidence, doubt=_doubt(lemma))


def _doubt(lemma: str) -> str:
    if lemma.count(" ") >= MAX_GLOSS_WORDS:
        return "the dictionary only describes it"
    return "it has a blank to fill" if glosses.has_open_slot(lemma) else ""


def _entry_evidence(entry: Entry, spelling: str, standard: str, reading: str) -> dict[str, float]:
    forms = [form for form in entry.forms if form.text in (spelling, standard)]
    return {
        "commonness": max(form.commonness for form in forms) / 100,
        "irregular spelling": all(form.irregular for form in forms),
        "standard spelling": any(form.text == standard for form in entry.forms),
        "by reading": any(form.text == spelling for form in entry.readings),
        "reading": any(form.text in (reading, standard) for form in entry.readings),
    }


def lemmas_of(
    phrase: str, sense: Sense, grammar: Grammar, lexicon: Lexicon
) -> Iterator[tuple[str, PartOfSpeech, tuple[str, ...]]]:
    """Yield the lemmas that a gloss gives, each with the steps that made it."""
    if phrase.startswith("to ") and ("v" in sense.tags or "vs" in sense.tags or sense.tags == ["exp"]):
        verb, *rest = phrase.split()[1:]
        yield " ".join([verb, *rest]), "verb", ()
        if len(rest) == 1 and rest[0] in PREPOSITIONS:
            yield verb, "verb", ("trimmed",)  # The writer may have typed the preposition.
        elif verb == "be" and rest:
            yield " ".join(rest), "adjective", ("complement",)
            for lemma, tag in lexicon.lemmas(rest[0]) if len(rest) == 1 else ():
                if tag in ("VBD", "VBN"):
                    yield lemma, "verb", ("derived",)
        return
    own = _parts_of_speech(phrase, sense, lexicon)
    yield from ((phrase, pos, ()) for pos in own)
    first, space, rest_of_phrase = phrase.partition(" ")
    wanted: list[PartOfSpeech] = []
    if grammar.word_class == "verb" or (grammar.word_class == "noun" and "vs" in sense.tags):
        wanted.append("verb")
    if not space and grammar.word_class in ("adjective", "adverb") and "adjective" not in own:
        wanted.append("adjective")
    if not space and grammar.word_class == "adverb":
        wanted.append("adverb")
    for pos in wanted:
        if not space or first.endswith("ing") or rest_of_phrase in PREPOSITIONS:
            yield from ((lemma + space + rest_of_phrase, pos, ("derived",)) for lemma in derive(first, pos, lexicon))


def _parts_of_speech(phrase: str, sense: Sense, lexicon: Lexicon) -> list[PartOfSpeech]:
    """JMdict tags the Japanese. Which of its tags a gloss answers to, the English word list tells."""
    tagged: dict[PartOfSpeech, bool] = {
        "noun": not {"n", "ctr", "affix"}.isdisjoint(sense.tags),
        "adjective": not {"adj", "adj-no"}.isdisjoint(sense.tags),
        "adverb": "adv" in sense.tags,
    }
    possible = [pos for pos, is_tagged in tagged.items() if is_tagged]
    known = parts_of_speech(re.split("[ -]", phrase)[-1], lexicon)
    if known and " " not in phrase and "noun" not in known:
        possible = [pos for pos in possible if pos != "noun"] or [pos for pos in known if pos != "verb"]
    return [pos for pos in possible if pos in known] or possible[:1] or ["other"]
