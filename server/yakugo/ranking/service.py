"""Hold what ranking needs, load it on first use, and remember each question's answer."""

import gc
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from yakugo import installation
from yakugo.corpora.store import HOW_TO_ADD, Store
from yakugo.errors import CorpusError, SetupError
from yakugo.gap import Equivalent, Gap
from yakugo.memory import Recent
from yakugo.method import AUTO, Method
from yakugo.progress import Progress
from yakugo.vocabulary import places

if TYPE_CHECKING:
    from yakugo.lexicon.database import Lexicon
    from yakugo.model.masked import MaskedModel
    from yakugo_corpus.index import Index
    from yakugo_corpus.tagger import Tagger

REMEMBERED_ANSWERS = 1000
WITHOUT_MODEL = "Suggestions are ranked by the nearest words, not by the whole sentence"


class Question(NamedTuple):
    gap: Gap
    method: Method = AUTO
    compares: bool = False  # The gap holds an English word, and its alternatives are wanted.
    glossary: Path | None = None  # The project's.


class RankingService:
    """Safe to use from any thread; one gap is ranked at a time. It loads nothing until then."""

    def __init__(
        self,
        store: Store,
        wants_model: Callable[[], bool],
        download: bool,
        progress: Progress,
        warn: Callable[[str], None],
    ) -> None:
        self._store = store
        self._wants_model = wants_model
        self._is_model_damaged = False
        self._download = download
        self._has_tried_download = False
        self._progress = progress
        self._warn = warn
        self._model: MaskedModel | None = None
        self._answers = Recent[Question, tuple[Equivalent, ...]](REMEMBERED_ANSWERS)
        self._corpora_version: object = None
        self._index: Index | None = None
        self._with_terms: dict[Path | None, tuple[object, Lexicon]] = {}  # By project, each with its version.
        self._lock = threading.Lock()

    def remembered(self, question: Question) -> tuple[Equivalent, ...] | None:
        """The answer, if it takes no work. Never waits."""
        is_stale = self._corpora_version != self._store.version() or self._should_have_model != bool(self._model)
        is_stale = is_stale or self._with_terms.get(question.glossary, [None])[0] != places.version(question.glossary)
        return None if is_stale else self._answers.get(question)

    def was_answered(self, question: Question) -> bool:
        """As things stood at the last `rank`. Unlike `remembered`, it looks at no file."""
        return question in self._answers

    def rank(self, question: Question) -> tuple[Equivalent, ...]:
        with self._lock:
            lexicon = self._lexicon_for(question.glossary)
            self._follow_corpora()
            self._load_model()
            if (answer := self._answers.get(question)) is None:
                work = self._by_all_evidence if question.method == AUTO else self._by_hits
                work = self._alternatives if question.compares else work
                # After each small product, NumPy's spare threads would spin on the cores that the model needs.
                with self._thread_pools.limit(limits=1, user_api="blas"):
                    answer = self._answers[question] = work(question, lexicon)
                gc.collect(0)  # A gap's caches refer to their owners, and hold megabytes of the model's output.
            return answer

    def model(self) -> MaskedModel:
        """For work that cannot do without it."""
        with self._lock:
            self._load_model()
        if self._model is None:
            raise SetupError("articles need the model, which is switched off or not set up. Run `yakugo doctor`.")
        return self._model

    @property
    def has_loaded_model(self) -> bool:
        return self._model is not None

    def give_way(self, gives_way: bool) -> None:
        """While it is set, work that needs the model raises `GaveWayError`."""
        if model := self._model:
            model.give_way(gives_way)

    def _by_all_evidence(self, question: Question, lexicon: Lexicon) -> tuple[Equivalent, ...]:
        from yakugo.ranking.evidence import with_evidence
        from yakugo.ranking.other_gaps import with_others_filled
        from yakugo.ranking.ranker import rank

        gap = with_others_filled(question.gap, lambda other: rank(other, lexicon, None))
        sources = [source for source in (self._index, lexicon.phrases) if source]
        return with_evidence(question.gap, rank(gap, lexicon, self._model, self._index), sources)

    def _alternatives(self, question: Question, lexicon: Lexicon) -> tuple[Equivalent, ...]:
        from yakugo.ranking.alternatives import rank_alternatives
        from yakugo.ranking.evidence import with_evidence

        sources = [source for source in (self._index, lexicon.phrases) if source]
        return with_evidence(question.gap, rank_alternatives(question.gap, lexicon, self._model, sources), sources)

    def _by_hits(self, question: Question, lexicon: Lexicon) -> tuple[Equivalent, ...]:
        from yakugo.ranking.by_hits.choice import rank_by_hits
        from yakugo.ranking.ranker import scored_options

        gap, method, index = question.gap, question.method, self._index
        scored = zip(*scored_options(gap, lexicon, self._model), strict=True)
        found = [option for option, _ in sorted(scored, key=lambda pair: -pair[1])]
        if index and (tagged := index.without(index.untagged)).corpora:
            return rank_by_hits(gap, found, method, tagged, lambda: self._tagger)
        if method.needs_tags:
            cause = f'"{index.name}" is not yet tagged to its end.' if index else f"you have none. {HOW_TO_ADD}"
            raise CorpusError(f'the method "{method.name}" needs the tags of an indexed corpus, and {cause}')
        return rank_by_hits(gap, found, method, index or lexicon.phrases, None)

    @property
    def _should_have_model(self) -> bool:
        """The model may arrive at any time, from another process too, and the user may switch it off."""
        is_there = self._model is not None or (not self._is_model_damaged and installation.has_model())
        return is_there and self._wants_model()

    @cached_property
    def _lexicon(self) -> Lexicon:
        return installation.open_lexicon(self._progress)

    @cached_property
    def _thread_pools(self) -> Any:
        from threadpoolctl import ThreadpoolController

        return ThreadpoolController()

    @cached_property
    def _tagger(self) -> Tagger:
        if not (self._download or installation.has_tagger()):
            raise SetupError("the English tagger is not set up. Run `yakugo setup`.")
        return installation.open_tagger(self._progress)

    def _lexicon_for(self, project: Path | None) -> Lexicon:
        version = places.version(project)
        if self._with_terms.get(project, [None])[0] != version:
            self._answers.forget(lambda question, answer: question.glossary == project)
            lexicon = self._lexicon
            if any(version):
                from yakugo.vocabulary.own_terms import OwnTerms

                lexicon = lexicon.with_own_terms(OwnTerms(project, self._warn))
            self._with_terms[project] = version, lexicon
        return self._with_terms[project][1]

    def _follow_corpora(self) -> None:
        if (version := self._store.version()) != self._corpora_version:
            self._answers.clear()
            self._corpora_version, self._index = version, None
            try:
                self._index = self._store.index()
            except CorpusError as error:
                self._warn(f"Your corpora are left out: {error}")

    def _load_model(self) -> None:
        try:
            if self._download and not self._has_tried_download and self._wants_model():
                self._has_tried_download = True
                installation.set_up_model(self._progress)
            if (is_wanted := self._should_have_model) != bool(self._model):
                self._answers.clear()
                self._model = installation.open_model() if is_wanted else None
        except SetupError as error:
            self._is_model_damaged = installation.has_model()  # It is not tried again.
            self._warn(f"{WITHOUT_MODEL}: {error}")
