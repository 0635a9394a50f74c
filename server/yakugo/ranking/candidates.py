"""The English lemmas that one Japanese word may mean, with what the lexicon says for each."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from yakugo.english.morphology import TAGS, PartOfSpeech, derive, parts_of_speech
from yakugo.english.words import FUNCTION_WORDS, PREPOSITIONS
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.parses import Parse
from yakugo.lexicon import glosses
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Entry, Sense, Translations, translation_key

MIN_SHARE = 0.015  # Of a word's translations, for one that the dictionary lacks to be a candidate.
MAX_GLOSS_WORDS = 6  # Longer glosses are definitions.
SHOWN_GLOSSES = 4
TABLE_SENSE = "used by translators"
_SENSE_TAGS = ("rare", "sl", "field", "affix", "ctr", "exp", "vs", "vt", "vi", "adj-no")
_PART_OF_SPEECH = {tag: pos for pos, tags in TAGS.items() for tag in tags}


@dataclass
class Candidate:
    lemma: str
    pos: PartOfSpeech
    grammar: Grammar
    sense: str
    source: str
    evidence: dict[str, float] = field(default_factory=dict)  # The ranker's features, by name.
    translations: Translations | None = None
    prefix: str = ""  # Words that go before it and do not inflect.
    doubt: str = ""


def word_candidates(parse: Parse, lexicon: Lexicon) -> list[Candidate]:
    """The dictionary's candidates in its order, then the translation table's. None if it has no entry."""
    spelling, entries = next(((s, found) for s in parse.spellings if (found := lexicon.entries(s))), ("", []))
    merged: dict[tuple[str, PartOfSpeech], Candidate] = {}
    for candidate in _from_entries(parse, spelling, entries, lexicon):
        candidate.evidence["order"] = 1 / (1 + len(merged))
        first = merged.setdefault((candidate.lemma, candidate.pos), candidate)
        if first.evidence.get("derived") and not candidate.evidence.get("derived"):
            first.evidence["also listed"] = 1
        first.evidence["listings"] = math.log(math.exp(first.evidence.get("listings", 0)) + 1)
    if not entries:
        return []
    is_verb = parse.grammar.word_class == "verb"
    verbal_noun = is_verb and not parse.word[-1].conjugates
    table = lexicon.translations(translation_key(parse.standard, verbal_noun))
    sibling = lexicon.translations(translation_key(parse.standard, not verbal_noun))
    for word, share in table.shares.items():
        for lemma, tag in lexicon.lemmas(word) if share >= MIN_SHARE and word not in FUNCTION_WORDS else ():
            if pos := _PART_OF_SPEECH.get(tag):
                merged.setdefault((lemma, pos), Candidate(lemma, pos, parse.grammar, TABLE_SENSE, "translations"))
    for candidate in merged.values():
        candidate.translations = table
        candidate.evidence |= _table_evidence(candidate, table, sibling, lexicon)
    candidates = list(merged.values())
    if not is_verb:
        return candidates
    # A noun cannot say what 再現できる says. "to be careful" has left an adjective, which can.
    return [c for c in candidates if c.pos == "verb" or c.evidence.get("complement")] or [
        _doubted(candidate, "the dictionary has no verb for it") for candidate in candidates
    ]


def _from_entries(parse: Parse, spelling: str, entries: list[Entry], lexicon: Lexicon) -> Iterator[Candidate]:
    matched = {spelling, parse.standard}
    reading = "".join(morpheme.reading for morpheme in morphemes(parse.typed))
    judged = [(_entry_evidence(entry, matched, parse.standard, reading), entry) for entry in entries]
    judged.sort(key=lambda pair: -pair[0]["commonness"] - pair[0]["standard spelling"] - pair[0]["reading"])
    for entry_number, (about_entry, entry) in enumerate(judged):
        by_reading = any(form.text == spelling for form in entry.readings)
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
            shown = "; ".join(sense.glosses[:SHOWN_GLOSSES])
            for gloss_number, gloss in enumerate(sense.glosses):
                about_gloss = about_sense | {"gloss order": 1 / (1 + gloss_number), "qualified": "(" in gloss}
                for phrase in glosses.phrases(gloss):
                    for lemma, pos, how in _lemmas(phrase, sense, parse.grammar, lexicon):
                        evidence = about_gloss | dict.fromkeys(how, 1.0)
                        doubt = "it has a blank to fill" if glosses.has_open_slot(lemma) else ""
                        if lemma.count(" ") >= MAX_GLOSS_WORDS:
                            doubt = "the dictionary only describes it"
                        yield Candidate(lemma, pos, parse.grammar, shown, "JMdict", evidence, doubt=doubt)


def _entry_evidence(entry: Entry, matched: set[str], standard: str, reading: str) -> dict[str, float]:
    forms = [form for form in entry.forms if form.text in matched] or entry.forms
    return {
        "commonness": max(form.commonness for form in forms) / 100,
        "irregular spelling": all(form.irregular for form in forms),
        "standard spelling": any(form.text == standard for form in entry.forms),
        "reading": any(form.text in (reading, standard) for form in entry.readings),
    }


def _lemmas(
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


def _table_evidence(
    candidate: Candidate, table: Translations, sibling: Translations, lexicon: Lexicon
) -> dict[str, float]:
    """How often translators used any form of the candidate; for a phrase, of its likeliest content word."""
    words = [word for word in candidate.lemma.lower().split() if word not in FUNCTION_WORDS] or [candidate.lemma]
    forms = [{word}.union(*lexicon.inflections(word).values()) for word in words]
    evidence = {"table uses": math.log1p(table.uses) / 5, "sibling uses": math.log1p(sibling.uses) / 5}
    for name, translations in (("table", table), ("sibling", sibling)):
        shares = [sum(translations.shares.get(form, 0) for form in word_forms) for word_forms in forms]
        evidence[f"{name} share"] = max(shares)
        evidence[f"{name} log share"] = log_share(max(shares))
        evidence[f"{name} least log share"] = log_share(min(shares))
    return evidence


def log_share(share: float) -> float:
    """From 0 for no share to about 1 for the whole."""
    return math.log1p(share * 300) / 6


def _doubted(candidate: Candidate, doubt: str) -> Candidate:
    candidate.doubt = doubt
    return candidate
