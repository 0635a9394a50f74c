"""The weights that the glosser's marks start from, and fall back on where the problems say little."""

from yakugo.ranking.glosser import affixes, tables

_RULES = {
    # Fluency
    "pair open open": 0.6, "pair open closed": 0.5, "pair closed open": 0.5, "pair closed closed": 0.2,
    "pair hits open open": 0.3, "triple": 0.4, "triple seen": 0.2, "hits": 0.5, "field hits": 1.5,
    "repeats neighbour": -4,
    # Words, compounds and names
    "more words": -0.3, "doubtful part": -3, "skipped": -8, "later wording": -1.5, "plural": -0.3, "plural odds": 0.5,
    "head VBG": -1, "noun VBG": -1, "modifier VBG": -1, "modifier VBN": -1, "compound plural": -1.5,
    "compound name": -0.5, "compound after an adverb": -1, "cuts through a word": -2, "lone kanji": -1,
    "dot False": -2, "affix made a word": 1.5, "titled place": 0.5, "name odds": 0.8, "name of a person": 8,
    "affix 先生 Dr.": -0.5, "affix 先生 Mr.": -1.5, "affix 先生 Ms.": -1.5, "affix 教授 Prof.": -1,
    # Katakana
    "sound forward": 0.35, "sound backward": 0.35, "sound heard": 0.25, "sound spelled": 0.15, "sound hits": 0.5,
    "sound letters": 0.3, "sound word as word": 1, "sound seen as word": -1.5,
    "word for a foreign name": -6, "word by its reading": -2, "sound in JMnedict": 3, "cuts a foreign name": -4,
    # Determiners
    "determiner none singular": -3, "determiner the singular": -0.7, "determiner a singular": -1,
    "determiner own singular": -2.5, "determiner none mass": -0.7, "determiner the mass": -1, "determiner a mass": -1.7,
    "determiner own mass": -2.5, "determiner none plural": -0.5, "determiner the plural": -1.2,
    "determiner own plural": -2.5, "determiner the name": -2.5, "determiner none ordinal": -4,
    "determiner some plural": -3.5, "determiner any plural": -4, "determiner some mass": -3.5,
    "determiner any mass": -4, "second determiner": -4, "possessive True": -1.5,
    # Noun phrases
    "link の": -0.5, "の as modifier singular": -1, "の as modifier mass": -1, "の as modifier plural": -2.5,
    "の as modifier name": -1.5, "'s singular": -2.5, "'s mass": -3, "'s plural": -3, "'s name": -1,
    "amount of plural": 2, "amount of mass": 1.5, "amount of singular": -2, "hyphenated amount": -1,
    "conjunction False": -1, "relative loses its tense": -3, "relative to False": -1.5, "relative for False": -1.5,
    "nominalised that": -0.5, "nominalised loses its subject": -2,
    # Predicates
    "idiom": 1.5, "light verb": -1, "noun predicate": -0.5, "adjective predicate for verb": -1, "having": -2,
    "piece as a predicate": -0.5, "compares a verb": -2, "comparative True True": -2, "disagrees": -3, "wrapper": 1,
    # Roles and adverbs
    "roles swapped": -2, "dangling preposition": -3, "role unmarked ": -3, "quoted loses its subject": -3,
    "filler  singular after True": -2, "filler  mass after True": -2, "filler  plural after True": -2,
    "filler on day after False": 3, "filler in year after False": 3, "filler at time after False": 3,
    "filler on day after True": 3, "filler in year after True": 3, "filler at time after True": 3,
    "time for amount": 3, "time by amount": 2.5, "derived adverb": -0.5, "words before a verb": -3,
    "before adverb verb": -0.7, "before adverb complement": 0.5, "adjective after become": 4,
    "after adjective verb": -3, "after adjective passive": -3, "after adjective complement": -3,
    # Clauses
    "subject clause with が True": 4, "subject clause with は True": 5, "subject clause with が False": -1,
    "gerund clause past": -3, "to clause past": -3, "bare clause past": -3, "there is True": -3,
    "guessed subject": -2, "sequence True": 1.5, "sequence False": -3,
}  # fmt: skip
_LATER = -0.7  # For each place further down in a table's row.


def defaults() -> dict[str, float]:
    weights = dict(_RULES)
    weights |= {f"seam {name}": weight / 2 for name, weight in _RULES.items() if name.startswith("pair")}
    for pos in ("noun", "verb", "adjective", "adverb", "other"):
        weights |= {f"{pos} part": 1, f"{pos} predicate": 1}
    for name in ("remembered noun", "remembered verb"):
        weights |= {name: 1, f"{name} share": 1}
    for kind in ("singular", "plural", "mass", "name"):
        weights |= {f"compound of {kind}": -2.5, f"compound of the {kind}": -3, f"compound for {kind}": -4}
    for kind in ("person", "place", "title"):
        weights |= {f"name tagged {kind}": 1, f"name untagged {kind}": -2.5, f"name beside a word {kind}": -3}
        weights |= {f"name unlike its sound {kind}": -2 if kind == "title" else -9}
    for words in (1, 2, 3):
        weights |= {
            f"sound {kind} of {words}": odds - 2 * words for kind, odds in (("word", 1), ("seen", 0), ("unseen", -2))
        }
    weights |= {f"splits a word of {n}": -2 for n in (2, 3, 4)}
    for way in ("own", "gerund", "to", "bare", "subject"):
        weights[f"{way} clause of a noun"] = -3
    weights |= {f"{way} clause at {slot}": -2 for way, slot in (("to", "be"), ("gerund", "base"))}
    for said in (
        f"{tense}{how}{no}" for tense in ("past", "present") for how in ("", " ongoing") for no in ("", " not")
    ):
        weights |= {f"{name}{be} for {said}": -2 for name in ("unsaid past", "perfect", "future") for be in ("", " be")}
        weights |= {f"participle for {said}": -1, f"unsaid passive for {said}": -2}
    rows = {
        "role {} {}": tables.ROLES,
        "{}{}": {"time ": list(tables.UNMARKED_ROLE)},
        "link {} {}": tables.NOUN_LINKS,
        "clause link {} {}": tables.CLAUSE_LINKS,
        "wrapper {} {}": tables.WRAPPERS,
        "affix {} {}": affixes.PREFIXES | affixes.SUFFIXES,
        "{} {}": tables.ADVERBS | tables.INDEFINITES,
    }
    for pattern, table in rows.items():
        weights |= {pattern.format(key, word): _LATER * at for key, row in table.items() for at, word in enumerate(row)}
    for particle in (*tables.SUBJECT_PARTICLES, "を"):
        weights |= {f"role {particle} {word}": -3.5 for word in tables.ROLES[particle] if word}
    weights |= {f"role unmarked {word}": -6 for word in tables.ROLES["を"] if word}
    return weights
