"""Bring a corpus in step with some files and folders."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from yakugo.corpora.changes import Changes
from yakugo.corpora.sources import Finder, Source, name_of
from yakugo.errors import InputError
from yakugo.progress import Progress

if TYPE_CHECKING:
    from yakugo_corpus.cluster.writer import ClusterWriter
    from yakugo_corpus.writer import Writer

READING = "Indexing words"


def checked_roots(paths: Iterable[str | Path] | str | Path) -> list[Path]:
    roots = [Path(path).resolve() for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if missing := next((root for root in roots if not root.exists()), None):
        raise InputError(f"{missing}: there is no such file or folder.")
    return roots


def add_words(
    writer: Writer | ClusterWriter,
    roots: Sequence[Path],
    encoding: str | None,
    progress: Progress,
    warn: Callable[[str], None],
) -> Changes:
    changes = Changes()
    out_of_reach: list[str] = []  # What cannot be opened today is not gone, so its text stays.

    def skip(error: InputError) -> None:
        changes.skipped.append(str(error))
        warn(f"skipped {error}")

    def on_unreadable(name: str, error: InputError) -> None:
        out_of_reach.append(name)
        skip(error)

    progress("Looking for changes", None)
    with Finder(on_unreadable) as finder:
        found = {source.name: source for root in roots for source in finder.sources(root)}
        digests = {}
        for source in found.values():
            try:
                digests[source.name] = source.digest()
            except InputError as error:
                on_unreadable(source.name, error)
        _follow_moves(writer, digests)
        scope = [name_of(root) for root in roots]
        for name in list(writer.documents):
            if name not in found and _is_under(name, scope) and not _is_under(name, out_of_reach):
                writer.forget(name)
                changes.forgotten += 1
        stored = {name: document.digest for name, document in writer.documents.items()}
        changed = [found[name] for name, digest in digests.items() if stored.get(name) != digest]
        changes.unchanged = len(digests) - len(changed)
        changes.added = _read(writer, changed, digests, encoding, progress, skip)
    writer.commit()
    if not (writer.documents or changes.forgotten):
        raise InputError(
            "no English text was found. A corpus takes text, Markdown, LaTeX, other markups, PDF and DOCX."
        )
    changes.other_kinds = dict(finder.other_kinds.most_common())
    return changes


def _read(
    writer: Writer | ClusterWriter,
    sources: Sequence[Source],
    digests: Mapping[str, str],
    encoding: str | None,
    progress: Progress,
    skip: Callable[[InputError], None],
) -> int:
    total = sum(source.size for source in sources) or 1
    done = added = shown = 0

    def on_read(earlier: int, own: int) -> None:
        nonlocal shown
        if (percent := 100 * (earlier + own) // total) != shown:
            progress(READING, (shown := percent) / 100)

    for source in sources:
        if not done:
            progress(READING, 0)
        try:
            if not writer.add(source.name, digests[source.name], source.sentences(encoding, partial(on_read, done))):
                raise InputError(f"{source.name}: it holds no English text.")
            added += 1
        except InputError as error:
            skip(error)
        done += source.size
    return added


def _follow_moves(writer: Writer | ClusterWriter, digests: Mapping[str, str]) -> None:
    """A file that was moved or renamed keeps its words and tags, and is not counted twice."""
    new = {digest: name for name, digest in digests.items() if name not in writer.documents}
    for old in list(writer.documents):
        if (digest := writer.documents[old].digest) in new and not any(
            map(os.path.isfile, [Path(old), *Path(old).parents])
        ):
            writer.rename(old, new.pop(digest))


def _is_under(name: str, roots: Collection[str]) -> bool:
    return any(name == root or name.startswith(root.rstrip(os.sep) + os.sep) for root in roots)
