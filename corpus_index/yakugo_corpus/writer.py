"""Add documents to a corpus and take them out. Readers see each change whole, and a kill loses only the last.

A block of a segment counts as long as the segment does. If the catalogue lacks its document, because that was
forgotten or never read to its end, the next commit writes the segment again without it.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import numpy as np

from yakugo_corpus import tokens
from yakugo_corpus.catalogue import Catalogue, DocumentRow, SegmentRow
from yakugo_corpus.locks import locked
from yakugo_corpus.packing import Batch, Blocks, pack
from yakugo_corpus.segment import DRAFT_SUFFIX, Segment
from yakugo_corpus.tagging import tag_segment

if TYPE_CHECKING:
    from yakugo_corpus.tagger import Tagger

# These two bound the memory that sorting a segment takes. A query's time grows with the number of segments.
SEGMENT_TOKENS = 20_000_000
SEGMENT_SPELLINGS = 1_500_000
MERGE_RATIO = 2  # New text takes in each segment up to this many times its size, so small ones stay few.
BLOCK_CHARACTERS = 24_000


@contextmanager
def writing(catalogue: Catalogue, corpus: str, on_busy: Callable[[], None]) -> Iterator[Writer]:
    """One process at a time writes to a corpus. `on_busy` is as for `locked`."""
    with locked(catalogue.corpus_folder(corpus).with_suffix(".lock"), on_busy):
        yield Writer(catalogue, corpus)


class Writer:
    def __init__(self, catalogue: Catalogue, corpus: str) -> None:
        self._catalogue = catalogue
        self._corpus = corpus
        self._folder = catalogue.corpus_folder(corpus)
        self._stored = {row.name: row for row in catalogue.documents(corpus)}
        self.documents = dict(self._stored)  # As they will be after the next commit.
        self._batch = Batch()

    def add(self, name: str, digest: str, sentences: Iterable[str]) -> int:
        """Replace any document of that name, and count its sentences. If they raise or are none, none is left."""
        self.forget(name)
        document = secrets.randbits(63)
        count = words = 0
        for block in _blocks(sentences):
            if len(self._batch) >= SEGMENT_TOKENS or self._batch.spellings >= SEGMENT_SPELLINGS:
                self._commit(unfinished=[document])
            self._batch.add_block(document, block)
            count += block.count(tokens.END)
            words += block.count(tokens.END) + block.count(" ")
        if count:
            self.documents[name] = DocumentRow(document, self._corpus, name, digest, count, words)
        return count

    def forget(self, name: str) -> None:
        self.documents.pop(name, None)

    def rename(self, old: str, new: str) -> None:
        self.documents[new] = self.documents.pop(old)._replace(name=new)

    def commit(self) -> None:
        """Make the words searchable."""
        self._commit(unfinished=[])

    def tag(self, open_tagger: Callable[[], Tagger], progress: Callable[[float], None]) -> None:
        """Tag what is not yet tagged."""
        waiting = {row: segment for row, segment in self._segments().items() if not row.tagger}
        total, done = sum(map(len, waiting.values())), 0
        tagger = open_tagger() if waiting else None
        while tagger and waiting:
            row, segment = waiting.popitem()
            for position in tag_segment(segment, tagger):
                progress((done + position) / total)
            self._catalogue.change(put=[row._replace(tagger=tagger.name)])
            segment.stem.with_suffix(DRAFT_SUFFIX).unlink()
            done += len(segment)

    def remove(self) -> None:
        """Take the whole corpus out, even if its segments are damaged."""
        self._catalogue.change(drop=[*self._stored.values(), *self._rows()])
        self._sweep()

    def _commit(self, unfinished: list[int]) -> None:
        live = np.array([*(row.id for row in self.documents.values()), *unfinished], np.uint64)
        fresh, self._batch = self._batch.blocks().only(live), Batch()
        segments = self._segments()
        outdated = [row for row, segment in segments.items() if not np.isin(segment.file["documents"], live).all()]
        merged = _to_merge(segments, outdated, fresh)
        # A document's old text goes no later than its new text comes, so that it is never counted twice.
        for row in outdated:
            if row not in merged:
                self._catalogue.change(self._packed([Blocks.of(segments.pop(row)).only(live)]), [row])
        packed = self._packed([*(Blocks.of(segments.pop(row)).only(live) for row in merged), fresh])
        stored, wanted = set(self._stored.values()), set(self.documents.values())
        if merged or packed or stored != wanted:
            self._catalogue.change([*packed, *(wanted - stored)], [*merged, *(stored - wanted)])
        self._stored = dict(self.documents)
        self._sweep()

    def _packed(self, parts: list[Blocks]) -> list[SegmentRow]:
        if not any(part.texts for part in parts):
            return []
        row = SegmentRow(secrets.token_hex(8), self._corpus, tokens.VERSION, "")
        self._folder.mkdir(exist_ok=True)
        pack(parts, self._catalogue.stem(row))
        return [row]

    def _rows(self) -> list[SegmentRow]:
        with self._catalogue.segments() as rows:
            return [row for row in rows if row.corpus == self._corpus]

    def _segments(self) -> dict[SegmentRow, Segment]:
        return {row: Segment(self._catalogue.stem(row), bool(row.tagger)) for row in self._rows()}

    def _sweep(self) -> None:
        """Delete the files that the catalogue does not list. Windows refuses those in use, until next time."""
        listed = {row.id: row for row in self._rows()}
        for path in self._folder.glob("*"):
            if path.stem not in listed or (path.suffix == DRAFT_SUFFIX and listed[path.stem].tagger):
                with suppress(OSError):
                    path.unlink()
        with suppress(OSError):
            self._folder.rmdir()


def _to_merge(segments: dict[SegmentRow, Segment], outdated: list[SegmentRow], fresh: Blocks) -> list[SegmentRow]:
    """Those that are small or must be written again anyway, as far as one segment holds them with the new text."""
    merged, size, spellings = [], len(fresh.tokens), len(fresh.vocabulary)
    for row, segment in sorted(segments.items(), key=lambda item: len(item[1])):
        more = len(segment.file["keys"])
        fits = size + len(segment) <= SEGMENT_TOKENS and spellings + more <= SEGMENT_SPELLINGS
        if fits and (row in outdated or len(segment) <= MERGE_RATIO * size):
            merged.append(row)
            size, spellings = size + len(segment), spellings + more
    return merged


def _blocks(sentences: Iterable[str]) -> Iterator[str]:
    lines: list[str] = []
    size = 0
    for sentence in tokens.storable(sentences):
        lines.append(sentence)
        size += len(sentence)
        if size >= BLOCK_CHARACTERS:
            yield tokens.END.join([*lines, ""])
            lines, size = [], 0
    if lines:
        yield tokens.END.join([*lines, ""])
