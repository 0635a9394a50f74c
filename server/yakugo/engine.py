"""The Python API. The command line and the language server are thin skins over it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from yakugo import choices
from yakugo.corpora.store import Store
from yakugo.errors import InputError, SettingsError, WebError
from yakugo.explaining import Explainer
from yakugo.gap import MODEL_SOURCE, OWN_SOURCE, RULE_SOURCE, SOUND_SOURCE, Equivalent
from yakugo.markup import markup_named
from yakugo.markup.blocks import Macros
from yakugo.method import AUTO, method_named
from yakugo.progress import Progress, log_warning, silent
from yakugo.ranking.preferences import for_writer
from yakugo.ranking.service import Question, RankingService
from yakugo.results import Flag, Result, Suggestion
from yakugo.settings import Settings, load_settings, user_settings
from yakugo.spans.signs import may_have_spans
from yakugo.term import is_own
from yakugo.web import Web, WebQuery
from yakugo_corpus.results import Example

if TYPE_CHECKING:
    from yakugo.articles.passes import Steps
    from yakugo.document import Document, Finding, ReadBlock
    from yakugo.proofing import ArticleFinding

LIKELY_ARTICLE, SURE_ARTICLE = 0.45, 0.9  # The least chance that one is right: to put it in, and to hint at it.
WEB_IS_OFF = 'The web is off, so "integrated" asks only your corpora.'


class Engine:
    """Loads the dictionary and the model when it first meets Japanese, and keeps them. Safe among threads.

    On a new machine it first sets them up, and tells `progress`. If the model cannot be had, or is absent
    and `download` is false, it ranks without. `warn` is told why; by default, that goes to the log.
    """

    def __init__(
        self,
        *,
        use_model: bool = True,
        download: bool = True,
        progress: Progress = silent,
        warn: Callable[[str], None] = log_warning,
    ) -> None:
        self._may_use_model = use_model
        store = Store()
        self.ranking = RankingService(store, lambda: self.use_model, download, progress, warn)
        self.explainer = Explainer(store)
        self.web = Web()
        self._progress = progress
        self._warn = cache(warn)  # Each thing is said once.

    @property
    def use_model(self) -> bool:
        return self._may_use_model and user_settings().model

    def suggest(
        self, sentence: str, settings: Settings | None = None, *, ask_web: bool = False, romaji: Collection[str] = ()
    ) -> Result:
        """Ask about a sentence that is meant to be English, however much of it is still Japanese.

        With `ask_web`, short queries about each span are sent, even if the settings have the web off.
        `romaji` are the words of the sentence that are Japanese in Latin letters.
        """
        settings, document = settings or load_settings(Path()), _read(sentence, assume_english=True)
        findings = document.findings(settings.keep) + [
            each for word in set(romaji) for each in _in_romaji(document, word)
        ]
        return self._result(document, sorted(findings, key=lambda finding: finding.start), settings, ask_web)

    def compare(self, sentence: str, word: str, settings: Settings | None = None) -> Flag:
        """Rank the first use of an English word beside its near-synonyms, and its preposition beside others."""
        document = _read(sentence, assume_english=True)
        places = re.finditer(rf"\b{re.escape(word)}\b", sentence, re.IGNORECASE)
        found = (document.word_at(*place.span()) for place in places)
        if not (finding := next((each for each in found if each and each.text.lower() == word.lower()), None)):
            raise InputError(f'"{word}" is not one English word of the sentence.')
        settings = settings or load_settings(Path())
        return self.flag(document, finding, self.ranking.rank(question(finding, settings)), settings)

    def nuance(self, suggestion: Suggestion) -> tuple[str, ...]:
        """The other Japanese words that its English stands for, the likeliest first."""
        return self.explainer.nuance(suggestion.word)

    def examples(self, suggestion: Suggestion, count: int = 2) -> tuple[Example, ...]:
        """Sentences of the user's corpora that use it, with as many of the writer's words beside it as can be had."""
        return self.explainer.examples(suggestion.text, suggestion.query, count)

    def web_queries(self, sentence: str, settings: Settings | None = None) -> list[WebQuery]:
        """What `suggest` would send with `ask_web`. This sends nothing."""
        settings = settings or load_settings(Path())
        findings = _read(sentence, assume_english=True).findings(settings.keep)
        questions = (question(finding, settings) for finding in findings if finding.code == "japanese")
        return [each for q in questions for each in self.web.queries(q, self.ranking.rank(q), settings.web)]

    def check(self, text: str, markup: str = "text", settings: Settings | None = None) -> Result:
        """Find the Japanese that waits for English in a document."""
        markup_named(markup)
        settings = settings or load_settings(Path())
        if not may_have_spans(text):
            return Result(text, ())
        document = _read(text, markup, settings.latex_macros)
        return self._result(document, document.findings(settings.keep), settings)

    def fix(self, text: str, markup: str = "text", settings: Settings | None = None) -> str:
        """The document with the best English put in wherever that is safe."""
        return self.check(text, markup, settings).text

    def articles(self, text: str, markup: str = "text", settings: Settings | None = None) -> Result:
        """Find the articles that a document lacks, and those that are surely wrong. It needs the model."""
        document = _read(text, markup, (settings or load_settings(Path())).latex_macros)
        steps = self.proofread(document.english_blocks(0, len(document)))
        try:
            while True:
                self._progress("Choosing articles", next(steps))
        except StopIteration as done:
            return Result(text, tuple(article_flags(document, done.value)))

    def proofread(self, blocks: Sequence[ReadBlock], only_sure: bool = False) -> Steps[list[ArticleFinding]]:
        """The work of `articles` in steps, between which other work can use the model."""
        from yakugo.proofing import proofread

        return (yield from proofread(blocks, self.ranking.model(), SURE_ARTICLE if only_sure else LIKELY_ARTICLE))

    def accept(self, suggestion: Suggestion) -> None:
        """Remember that the writer took it, unless `remember` is off. It then ranks higher for that Japanese."""
        if suggestion.word.japanese and suggestion.word.lemma and user_settings().remember:
            choices.remember(suggestion.word.japanese, suggestion.word.lemma)

    def flag(self, document: Document, finding: Finding, ranked: Sequence[Equivalent], settings: Settings) -> Flag:
        """Put a finding and its equivalents together, in the order that suits this writer and this document."""
        if finding.code == "fullwidth":
            ranked = [Equivalent(finding.span.half_width, 1, "half-width", RULE_SOURCE, "")]
        elif finding.code == "english":  # The writer's own word is listed, however low it ranks.
            others = [each for each in ranked if each.source != OWN_SOURCE][: settings.suggestions - 1]
            ranked = [each for each in ranked if each.source == OWN_SOURCE or each in others]
        elif ranked and method_named(settings.method) == AUTO:
            if any(each.source == SOUND_SOURCE for each in ranked) and not is_own(ranked[0].source):
                from yakugo.ranking.glosser.draft_names import with_draft_names

                ranked = with_draft_names(finding.span.normal_text, ranked, document.text_near(finding))
            accepted = {japanese: self._accepted(japanese) for japanese in {each.word.japanese for each in ranked}}
            ranked = for_writer(finding.gap, ranked, document.words_near(finding), accepted)
        edited = ((each, document.edits(finding, each.text, each.replaces)) for each in ranked)
        possible = (Suggestion(**each._asdict(), edits=edits) for each, edits in edited if edits)
        suggestions = tuple(islice(possible, settings.suggestions))
        place = _place(document, finding.start, finding.end)
        return Flag(finding.code, finding.text, finding.message, *place, suggestions)

    def _accepted(self, japanese: str) -> dict[str, float]:
        try:
            return choices.accepted_for(japanese) if user_settings().remember else {}
        except SettingsError as error:
            self._warn(str(error))
            return {}

    def _result(
        self, document: Document, findings: Sequence[Finding], settings: Settings, ask_web: bool = False
    ) -> Result:
        for message in settings.ignored:
            self._warn(message)
        flags = (self.flag(document, each, self._ranked(each, settings, ask_web), settings) for each in findings)
        return Result(document.text, tuple(flags))

    def _ranked(self, finding: Finding, settings: Settings, ask_web: bool) -> Sequence[Equivalent]:
        if finding.code != "japanese":
            return ()
        local = self.ranking.rank(asked := question(finding, settings))
        if ask_web or self.web.is_wanted(asked, local, settings.web):
            try:
                return self.web.ask(asked, local, settings.web)
            except WebError as error:
                self._warn(str(error))
        elif asked.method.name == "integrated" and not settings.web.enabled:
            self._warn(WEB_IS_OFF)
        return local


def article_flags(document: Document, findings: Sequence[ArticleFinding]) -> Iterator[Flag]:
    """In order, for the findings whose blocks the document still has."""
    starts = document.block_starts()
    placed = [(starts[finding.block], finding) for finding in findings if finding.block in starts]
    for base, finding in sorted(placed, key=lambda pair: pair[0] + pair[1].start):
        suggestions = (
            Suggestion(fix.article, fix.score, "", MODEL_SOURCE, "", tuple(edit.moved(base) for edit in fix.edits))
            for fix in finding.fixes
        )
        place = _place(document, base + finding.start, base + finding.end)
        yield Flag("article", finding.text, finding.message, *place, tuple(suggestions))


def _read(text: str, markup: str = "text", macros: Macros = (), *, assume_english: bool = False) -> Document:
    """The span finder loads only now. Its patterns take longer to compile than a clean file takes to check."""
    from yakugo.document import Document

    return Document(text, markup, macros, assume_english=assume_english)


def _place(document: Document, start: int, end: int) -> tuple[int, int, int, int]:
    first, last = document.position(start), document.position(end)
    return first.line + 1, first.column + 1, last.line + 1, last.column + 1


def _in_romaji(document: Document, word: str) -> list[Finding]:
    places = re.finditer(re.escape(word), document.text, re.IGNORECASE)
    if not (found := [finding for place in places if (finding := document.selection(*place.span()))]):
        raise InputError(
            f'"{word}" is not a word of the sentence in romaji. Spell it as you would for an input method.'
        )
    return found


def question(finding: Finding, settings: Settings) -> Question:
    if finding.code == "english":
        return Question(finding.gap, compares=True)
    return Question(finding.gap, method_named(settings.method), glossary=settings.glossary)
