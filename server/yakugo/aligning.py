"""The Python API for aligning. NumPy and SciPy load with the first call."""

from collections.abc import Callable
from pathlib import Path

from yakugo import saving
from yakugo.alignment import formats
from yakugo.alignment.documents import OpenDocument, read_pairs
from yakugo.alignment.results import METHODS, Alignment
from yakugo.errors import InputError
from yakugo.progress import Progress, log_warning, silent


def align(
    source: Path | str | OpenDocument,
    english: Path | str | OpenDocument,
    *,
    lines: bool = False,
    method: str = "auto",
    encoding: str | None = None,
    progress: Progress = silent,
    warn: Callable[[str], None] = log_warning,
) -> Alignment:
    """Pair the sentences of two files, or of two folders' files that have the same names. Either may come first."""
    if method not in METHODS:
        raise InputError(f'there is no method "{method}" for aligning. There are: {", ".join(METHODS)}.')
    progress("Reading", None)
    one, other = (Path(each) if isinstance(each, str) else each for each in (source, english))
    documents = read_pairs(one, other, lines, encoding, warn)
    from yakugo.alignment.linking import linked

    return linked(documents, method, progress, warn)


def align_texts(
    source: str, english: str, *, markup: str = "text", lines: bool = False, method: str = "auto"
) -> Alignment:
    documents = OpenDocument(source, markup, "source"), OpenDocument(english, markup, "English")
    return align(*documents, lines=lines, method=method)


def format_alignment(alignment: Alignment, format: str = "tsv", languages: tuple[str, str] | None = None) -> str:
    if format not in formats.WRITERS:
        raise InputError(f'there is no format "{format}" for one text. There are: {", ".join(formats.WRITERS)}.')
    return "".join(formats.WRITERS[format](alignment, languages or formats.usual_languages(alignment)))


def save_alignment(
    alignment: Alignment, path: Path | str, format: str | None = None, languages: tuple[str, str] | None = None
) -> list[Path]:
    """By default, the suffix tells the format. Returns the files; none of them may be one that was aligned."""
    path = Path(path)
    format = format or saving.format_of(path, formats.NAMES)
    if format == formats.LINES:
        texts = {path.with_name(path.name + end): text for end, text in formats.line_files(alignment).items()}
    else:
        texts = {path: format_alignment(alignment, format, languages)}
    saving.save_results(texts, {name for link in alignment.links for name in (link.source_file, link.english_file)})
    return list(texts)
