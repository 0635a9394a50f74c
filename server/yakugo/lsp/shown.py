"""What a buffer's inline suggestions say. Editors ask for them at every change, so it is kept by gap."""

from collections.abc import Sequence
from dataclasses import dataclass

from yakugo import Suggestion
from yakugo.gap import Equivalent, Gap
from yakugo.memory import Recent

REMEMBERED_GAPS = 200  # For each open document. A screen shows fewer.


@dataclass
class Choices:
    ranked: Sequence[Equivalent]  # What the suggestions were made from.
    suggestions: Sequence[Suggestion]  # Their edits are as old as they are.
    turns: int | None = None  # How far the writer has cycled, if at all.

    @property
    def index(self) -> int:
        return (self.turns or 0) % len(self.suggestions)


class Shown:
    def __init__(self) -> None:
        self._by_gap = Recent[Gap, Choices](REMEMBERED_GAPS)
        # Each key in a sentence changes its gaps. Until they are ranked again, their last suggestions stay.
        self.last: dict[str, Choices] = {}

    def get(self, gap: Gap, ranked: Sequence[Equivalent]) -> Choices | None:
        choices = self._by_gap.get(gap)
        return choices if choices and choices.ranked is ranked else None

    def put(self, gap: Gap, choices: Choices) -> None:
        self._by_gap[gap] = choices

    def forget(self, japanese: str) -> None:
        """The writer's choice for a word changes the order wherever it stands."""
        self._by_gap.forget(lambda gap, choices: any(each.word.japanese == japanese for each in choices.suggestions))
