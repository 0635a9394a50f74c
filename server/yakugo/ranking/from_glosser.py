"""The glosser's paths as options, each with its source and with what speaks against putting it in unasked."""

from collections.abc import Sequence

from yakugo.english.words import PREPOSITIONS
from yakugo.gap import PARTS_SOURCE, READING_SOURCE, RULE_SOURCE, SOUND_SOURCE, Gap
from yakugo.japanese.grammar import Grammar
from yakugo.japanese.script import LETTER, has_japanese
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.glosser.choosing import probabilities
from yakugo.ranking.glosser.leaves import LATER_WORDING
from yakugo.ranking.glosser.weighing import Gloss
from yakugo.ranking.options import Option, Scored, finished_option

MAX_SURE_PARTS = 4


def scored_glosses(glosses: Sequence[Gloss], gap: Gap) -> Scored:
    """One that is all still Japanese is no offer."""
    english = [gloss for gloss in glosses if not all(map(LETTER.match, gloss.words))]
    return [as_option(gloss, gap) for gloss in english], probabilities(english)


def as_option(gloss: Gloss, gap: Gap) -> Option:
    marks, sense = dict(gloss.marks), " + ".join(gloss.lemmas) if len(gloss.lemmas) > 1 else ""
    if not marks.keys().isdisjoint(("reading", "guessed reading", "name odds")):
        source, sense = READING_SOURCE, sense or "a name"
    elif "sound forward" in marks:
        source, sense = SOUND_SOURCE, sense or "spelled by its sound"
    else:
        source = RULE_SOURCE if LATER_WORDING in marks and not sense else PARTS_SOURCE
    lemma, name = " ".join(gloss.lemmas) or gloss.text, gloss.head.japanese if "reading" in marks else ""
    candidate = Candidate(lemma, "other", Grammar(), sense, source, doubt=doubt_about(gloss, gap), japanese=name)
    return finished_option(candidate, gloss.text, gap)


def doubt_about(gloss: Gloss, gap: Gap) -> str:
    if has_japanese(gloss.text):
        return "a part of it is still Japanese"
    if gap.suffix and not any(word.endswith(gap.suffix[-2:].replace("es", "s")) for word in gloss.words):
        return f'it may lack your "{gap.suffix}"'
    parts = sum(lemma not in PREPOSITIONS for lemma in gloss.lemmas)
    return gloss.doubt or ("it was put together from many parts" if parts > MAX_SURE_PARTS else "")
