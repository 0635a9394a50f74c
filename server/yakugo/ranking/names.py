"""Candidates for the name of a person or a place."""

from collections.abc import Sequence

from yakugo.japanese.grammar import Grammar
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.names import name_readings
from yakugo.ranking.candidate import Candidate

SOURCE = "reading"


def name_candidates(name: Sequence[Morpheme]) -> list[Candidate]:
    readings = name_readings(name)
    is_sure = len(readings) == 1 and all(part.is_name for part in name)
    doubt = "" if is_sure else "the name can be read in more than one way"
    return [Candidate(reading, "other", Grammar(), "a name", SOURCE, doubt=doubt) for reading in readings]
