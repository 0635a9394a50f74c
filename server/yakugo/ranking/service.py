"""Hold what ranking needs, load it on first use, and remember each gap's answer."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from yakugo import installation
from yakugo.errors import SetupError
from yakugo.gap import Equivalent, Gap
from yakugo.progress import Progress

if TYPE_CHECKING:
    from yakugo.lexicon.database import Lexicon
    from yakugo.model.masked import MaskedModel

REMEMBERED_GAPS = 5000
WITHOUT_MODEL = "Suggestions are ranked by the dictionary, not by the sentence"


class RankingService:
    """Safe to use from any thread; one gap is ranked at a time. It loads nothing until then."""

    def __init__(self, use_model: bool, download: bool, progress: Progress, warn: Callable[[str], None]) -> None:
        self._wants_model = use_model
        self._download = download
        self._progress = progress
        self._warn = warn
        self._model: MaskedModel | None = None
        self._answers: dict[Gap, tuple[Equivalent, ...]] = {}
        self._lock = threading.Lock()

    def remembered(self, gap: Gap) -> tuple[Equivalent, ...] | None:
        """The answer, if it takes no work. Never waits."""
        return None if self._can_load_model else self._answers.get(gap)

    def rank(self, gap: Gap) -> tuple[Equivalent, ...]:
        with self._lock:
            lexicon = self._lexicon
            self._load_model()
            if (answer := self._answers.get(gap)) is None:
                from yakugo.ranking.ranker import rank

                answer = self._answers[gap] = rank(gap, lexicon, self._model)
                if len(self._answers) > REMEMBERED_GAPS:
                    del self._answers[next(iter(self._answers))]
            return answer

    @property
    def _can_load_model(self) -> bool:
        """The model may arrive at any time, from another process too."""
        return self._wants_model and self._model is None and installation.has_model()

    @cached_property
    def _lexicon(self) -> "Lexicon":
        return installation.open_lexicon(self._progress)

    def _load_model(self) -> None:
        try:
            if self._wants_model and self._download:
                self._download = False  # One try is enough.
                installation.set_up_model(self._progress)
            if self._can_load_model:
                self._model = installation.open_model()
                self._answers = {}
        except SetupError as error:
            self._wants_model = not installation.has_model()  # A damaged one is not tried again.
            self._warn(f"{WITHOUT_MODEL}: {error}")
