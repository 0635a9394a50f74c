"""Find the files that a corpus is made from, in folders and zip archives, and read their sentences."""

import hashlib
import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BufferedReader
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, NamedTuple, cast

from yakugo import folders
from yakugo.english.sentences import split_sentences
from yakugo.errors import InputError
from yakugo.japanese.script import LETTER, has_japanese
from yakugo.markup import is_unsupported
from yakugo.markup.prose import STAND_IN
from yakugo.readers import READERS, Reader, reader_for
from yakugo.readers.packed import check_members, reading, unpacked, unpacked_name
from yakugo.readers.request import Request

MOST_JAPANESE = 0.2  # Of a sentence's characters. With more, it is no example of English.
LEFT_OUT = "…"  # Where code, math or an address stood.


class Source(NamedTuple):
    name: str  # Its absolute path. A member of an archive is named as if that were a folder.
    size: int
    open: Callable[[], IO[bytes]]
    reader: Reader

    def digest(self) -> str:
        with reading(self.name), self.open() as stream:
            return hashlib.file_digest(cast("BufferedReader", stream), "sha256").hexdigest()

    def passages(self, request: Request, on_read: Callable[[int], None] = lambda done: None) -> Iterator[str]:
        """`on_read` is told how many of its bytes are read."""
        with reading(self.name), self.open() as raw:
            for passage in self.reader(unpacked(raw, self.name), request):
                on_read(raw.tell())
                yield passage

    def sentences(self, encoding: str | None, on_read: Callable[[int], None]) -> Iterator[str]:
        """Those that are examples of English."""
        for passage in self.passages(Request(self.name, encoding), on_read):
            for sentence in split_sentences(passage):
                if not has_japanese(sentence) or len(LETTER.findall(sentence)) <= MOST_JAPANESE * len(sentence):
                    yield sentence.replace(STAND_IN, LEFT_OUT)


class Finder(ExitStack):
    """Archives stay open until its `with` ends."""

    def __init__(self, on_unreadable: Callable[[str, InputError], None]) -> None:
        super().__init__()
        self.other_kinds: Counter[str] = Counter()  # The suffixes of the files that were passed over.
        self._on_unreadable = on_unreadable

    def sources(self, path: Path) -> Iterator[Source]:
        """A file that the user names is plain text if its suffix says nothing else."""
        if not path.is_dir():
            inner = unpacked_name(path)
            if reader_for(inner) or not is_unsupported(inner):
                yield from self._in_file(path, reader_for(inner) or READERS[".txt"])
            else:
                self.other_kinds[inner.suffix.lower()] += 1
            return

        def on_error(error: OSError) -> None:
            self._on_unreadable(name_of(Path(error.filename)), InputError(f"{error.filename}: {error.strerror}."))

        for file in folders.files_in(path, on_error):
            if reader := READERS[".txt"] if _is_archive(file) else self._reader(file):
                yield from self._in_file(file, reader)

    def _in_file(self, path: Path, reader: Reader) -> Iterator[Source]:
        name = name_of(path)
        try:
            with reading(name):
                size = path.stat().st_size
                if not path.is_file():
                    raise InputError(f"{name}: this is not a regular file.")
                archive = self.enter_context(zipfile.ZipFile(path)) if _is_archive(path) else None
                check_members(archive.infolist() if archive else [], name)
        except InputError as error:
            self._on_unreadable(name, error)
            return
        if archive is None:
            yield Source(name, size, lambda: path.open("rb"), reader)
            return
        for member in archive.infolist():
            inner = PurePosixPath(member.filename)
            if not (member.is_dir() or inner.name.startswith(".")) and (its_reader := self._reader(inner)):
                yield Source(f"{name}{os.sep}{inner}", member.file_size, partial(archive.open, member), its_reader)

    def _reader(self, path: PurePath) -> Reader | None:
        if path.name.startswith("~$"):  # Word's mark for an open file.
            return None
        inner = unpacked_name(path)
        reader = READERS[".txt"] if inner != path and not inner.suffix else reader_for(inner)
        if reader is None:
            self.other_kinds[inner.suffix.lower() or "no suffix"] += 1
        return reader


def name_of(path: Path) -> str:
    """A name that can be stored, even where its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def holds_files(path: Path) -> bool:
    return path.is_dir() or _is_archive(path)


def _is_archive(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"
