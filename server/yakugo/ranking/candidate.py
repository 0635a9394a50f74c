"""One English lemma that a span may mean."""

from dataclasses import dataclass, field

from yakugo.english.morphology import PartOfSpeech
from yakugo.japanese.grammar import Grammar
from yakugo.lexicon.entries import Translations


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
