"""The documents to align: reading them into sentences, telling which is the English, and pairing two folders' files."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from yakugo.alignment.splitting import sentences_in
from yakugo.corpora.sources import LEFT_OUT, Finder, Source, holds_files, name_of
from yakugo.errors import InputError
from yakugo.japanese.script import LETTERS
from yakugo.markup import markup_named
from yakugo.markup.prose import STAND_IN
from yakugo.readers import text as text_reader
from yakugo.readers.request import Request
from yakugo.readers.wrapping import on_one_line

MAX_SENTENCES = 300_000
NO_BREAK, PASSAGE_END, BLANK_LINE = range(3)
SAMPLED_SENTENCES = 500
LEAST_SHARE = 0.1  # Of the letters, for a script to name the language.
_SCRIPTS = {
    "ja": re.compile(f"[{LETTERS}]"),
    "my": re.compile("[\u1000-\u109f]"),
    "und": re.compile(r"[^\W\d_A-Za-zÀ-ɏ]"),
}
_LANGUAGE_TAG = re.compile(
    r"(?<![a-z])(?:ja(?:[-_]jp)?|jpn?|japanese|en(?:[-_](?:us|gb))?|eng(?:lish)?|my|mm|myanmar)(?![a-z])"
    r"|(?<=[-_.])[je](?![a-z\d])|(?:日本語|和文|英語|英文|英訳|和訳)版?"
)
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff\ufffe\uffff]")  # XML cannot hold most of these.


class OpenDocument(NamedTuple):
    text: str
    markup: str
    name: str


class Text(NamedTuple):
    name: str
    segments: list[str]  # Sentences, or lines. Only a line can be empty.
    breaks: list[int]  # What follows each.

    @classmethod
    def of(cls, name: str, passages: Iterable[str], lines: bool) -> Text:
        text = cls(name, [], [])
        for passage in passages:
            plain = " ".join(_UNSEEN.sub("", on_one_line(passage)).replace(STAND_IN, LEFT_OUT).split())
            if not plain and text.breaks:
                text.breaks[-1] = BLANK_LINE
            if own := [plain] if lines else sentences_in(plain):
                text.segments.extend(own)
                text.breaks.extend([*[NO_BREAK] * (len(own) - 1), PASSAGE_END])
            if len(text.segments) > MAX_SENTENCES:
                raise InputError(f"{name}: it is over the limit of {MAX_SENTENCES:,} sentences. Split it up.")
        if not any(text.segments):
            raise InputError(f"{name}: it holds no text, so there is nothing to align.")
        return text

    @property
    def language(self) -> str:
        """By its script. Any language in Latin letters counts as English."""
        return language_of(self.segments)


def language_of(sentences: list[str]) -> str:
    sample = "".join(sentences[:: len(sentences) // SAMPLED_SENTENCES + 1])
    least = LEAST_SHARE * sum(map(str.isalpha, sample))
    return next((name for name, script in _SCRIPTS.items() if len(script.findall(sample)) > least), "en")


def read_open(document: OpenDocument, lines: bool) -> Text:
    text, markup, name = document
    request = Request(name, is_whole=True)
    passages = text_reader.lines_of(text) if lines else text_reader.passages_of(text, markup_named(markup), request)
    return Text.of(name, passages, lines)


def in_order(one: Text, other: Text) -> tuple[Text, Text]:
    """The source and its English."""
    languages = one.language, other.language
    if "en" not in languages:
        raise InputError(f"neither {one.name} nor {other.name} is English.")
    return (one, other) if languages[1] == "en" else (other, one)


def read_pairs(
    one: Path | OpenDocument, other: Path | OpenDocument, lines: bool, encoding: str | None, warn: Callable[[str], None]
) -> list[tuple[Text, Text]]:
    """Two documents, or those of two folders or archives. There, one that cannot be used is only warned of."""

    def read(source: Source | OpenDocument) -> Text:
        if isinstance(source, OpenDocument):
            return read_open(source, lines)
        source = source._replace(reader=text_reader.lines) if lines else source
        return Text.of(source.name, source.passages(Request(source.name, encoding, is_whole=True)), lines)

    def on_unreadable(name: str, error: InputError) -> None:
        if Path(name) in (one, other):
            raise error
        warn(str(error))

    def sources(path: Path) -> list[Source]:
        if found := list(finder.sources(path)):
            return found
        raise InputError(f"{path}: there is no text, markup, PDF or DOCX to read.")

    with Finder(on_unreadable) as finder:
        if isinstance(one, Path) and isinstance(other, Path) and holds_files(one) and holds_files(other):
            pairs = []
            for pair in _by_name({one: sources(one), other: sources(other)}, warn):
                try:
                    pairs.append(in_order(*map(read, pair)))
                except InputError as error:
                    warn(str(error))
            if not pairs:
                raise InputError(f"{one} and {other} have no files that can be paired by their names.")
            return pairs
        if any(isinstance(each, Path) and holds_files(each) for each in (one, other)):
            raise InputError("two files or two folders can be aligned, but not one of each.")
        return [in_order(*(read(sources(each)[0] if isinstance(each, Path) else each) for each in (one, other)))]


def _by_name(found: Mapping[Path, list[Source]], warn: Callable[[str], None]) -> list[list[Source]]:
    """Names are alike if they differ only in their suffix, or else in that and their language's tag."""
    roots = enumerate(found)
    left = [(side, PurePath(s.name).relative_to(name_of(root)), s) for side, root in roots for s in found[root]]
    pairs: list[list[Source]] = []
    for tags in ("$^", _LANGUAGE_TAG):
        groups = defaultdict(list)
        for each in left:
            name = re.sub(tags, "", each[1].with_suffix("").as_posix().lower())
            groups[tuple(re.findall(r"[^\W_]+", name))].append(each)
        paired = [group for group in groups.values() if [side for side, _, _ in group] == [0, 1]]
        pairs += ([source for _, _, source in group] for group in paired)
        left = [each for group in groups.values() if [side for side, _, _ in group] != [0, 1] for each in group]
    for _, _, source in left:
        warn(f"{source.name}: no single file of the other folder has its name.")
    return sorted(pairs, key=lambda pair: pair[0].name)
