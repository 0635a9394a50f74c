"""The editor's open documents."""

from dataclasses import dataclass, field
from os.path import commonprefix
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from lsprotocol import types
from pygls.uris import to_fs_path

from yakugo import Suggestion
from yakugo.document import Document, Finding
from yakugo.japanese.script import has_japanese
from yakugo.lsp.marks import Mark, after_change
from yakugo.lsp.offer import Offer
from yakugo.lsp.positions import Positions
from yakugo.lsp.shown import Shown
from yakugo.markup import markup_in_editor
from yakugo.settings import Settings


@dataclass
class Buffer:
    uri: str
    version: int
    document: Document
    folder: Path | None  # None for a buffer that has no file.
    cursor: int = 0  # Where the writer last typed or asked.
    typed_end: int | None = None  # Where the last change ends, if it put in Japanese.
    settings: Settings = field(default_factory=Settings)
    findings: list[Finding] = field(default_factory=list)
    offer: Offer | None = None  # The last list that the editor was given.
    hinted: list[Offer] = field(default_factory=list)  # One for each inline suggestion that it shows.
    shown: Shown = field(default_factory=Shown)
    marks: list[Mark] = field(default_factory=list)
    compared: Finding | None = None  # The English word that is served like a span until the next change.

    @classmethod
    def open(cls, item: types.TextDocumentItem) -> Buffer:
        markup = markup_in_editor(item.language_id, PurePosixPath(unquote(urlsplit(item.uri).path)))
        path = path_of(item.uri)
        return cls(item.uri, item.version, Document(item.text, markup.name), path and path.parent)

    @property
    def is_table(self) -> bool:
        """Such as a glossary, where Japanese is meant to stay and Tab must be a tab."""
        return self.uri.lower().endswith((".tsv", ".csv"))

    def change(self, params: types.DidChangeTextDocumentParams, positions: Positions) -> None:
        self.version, self.compared = params.text_document.version, None
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                (start, end), text = self.offsets(change.range, positions), change.text
            else:
                start, end, text = _difference(self.document.text, change.text)
            self.document.replace(start, end, text)
            self.cursor, self.marks = start + len(text.rstrip()), after_change(self.marks, start, end, len(text))
            self.typed_end = self.cursor if has_japanese(text) else None

    def take(self, settings: Settings) -> None:
        """Find the spans, by settings that may be new."""
        if settings != self.settings:
            self.shown = Shown()
            self.marks = [mark for mark in self.marks if mark.is_for_review or settings.article_hints != "off"]
        if settings.latex_macros != self.document.macros:
            self.document = Document(self.document.text, self.document.markup, settings.latex_macros)
        self.settings, self.findings = settings, [] if self.is_table else self.document.findings(settings.keep)

    def distance_to(self, finding: Finding) -> int:
        return max(finding.start - self.cursor, self.cursor - finding.end, 0)

    def span_just_typed(self) -> Finding | None:
        finding = self.finding_at(self.typed_end - 1, self.typed_end) if self.typed_end else None
        return finding if finding and finding.code == "japanese" else None

    def taken_offer(self) -> Suggestion | None:
        """The one that the last change took, if it took one."""
        offers = (offer.taken_in(self.document) for offer in (self.offer, *self.hinted) if offer)
        if taken := next(filter(None, offers), None):
            self.offer, self.hinted = None, []
            self.shown.forget(taken.word.japanese)
        return taken

    def offsets(self, range_: types.Range, positions: Positions) -> tuple[int, int]:
        start, end = sorted(positions.offset(self.document, side) for side in (range_.start, range_.end))
        return start, end

    def finding_at(self, start: int, end: int) -> Finding | None:
        """The first finding in a range or, failing that, the one that a cursor is just behind."""
        findings = [*self.findings, self.compared] if self.compared else self.findings
        touching = [finding for finding in findings if finding.start <= end and start <= finding.end]
        inside = (finding for finding in touching if finding.start < max(end, start + 1) and start < finding.end)
        return next(inside, touching[0] if touching and end - start <= 1 else None)


def _difference(old: str, new: str) -> tuple[int, int, str]:
    """For an editor that sends the whole text."""
    start = len(commonprefix([old, new]))  # noqa: RUF071
    same_end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
    return start, len(old) - same_end, new[start : len(new) - same_end]


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as an unsaved buffer."""
    return Path(path) if uri.startswith("file:") and (path := to_fs_path(uri)) else None
