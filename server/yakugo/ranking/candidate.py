"""One English lemma that a span may mean."""

from dataclasses import dataclass, field

from yakugo.english.morphology import PartOfSpeech
from yakugo.japanese.grammar import Grammar
from yakugo.lexicon.entries import Translations
from yakugo.lexicon.meanings import Vector
from yakugo.term import Term

Features = dict[str, float]  # What the scorer reads, by name.


@dataclass(eq=False)
class Candidate:
    lemma: str
    pos: PartOfSpeech
    grammar: Grammar
    sense: str
    source: str
    evidence: Features = field(default_factory=dict)
    translations: Translations | None = None
    vector: Vector | None = None
    doubt: str = ""
    japanese: str = ""  # The dictionary form of the word that it translates, if it is for one word.
    is_reserve: bool = False  # It is ranked only if the model or the writer's corpus has it in such a place.
    term: Term | None = None  # The user's own that it comes from.
    claim: float = 0  # The share of the probability that this takes from the other candidates.
    stands_alone: bool = False  # JMdict lacks the Japanese.

    @property
    def rough_share(self) -> float:
        """About how likely it is, with no context. It only narrows choices."""
        return 0.01 + self.claim + self.evidence.get("table share", 0) + 0.3 * self.evidence.get("order", 0)
