"""From documents to their links, by either method."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from yakugo import installation
from yakugo.alignment import aligner
from yakugo.alignment.documents import MAX_SENTENCES, Text, language_of
from yakugo.alignment.lattice import Path, running
from yakugo.alignment.results import Alignment, Link
from yakugo.alignment.side import lengths_of
from yakugo.errors import InputError
from yakugo.progress import Progress

LEAST_PAIRED = 0.3  # Of the shorter document, in sure pairs. With less, the two are no translations,
FEW_SENTENCES, FEW_WITHOUT_DICTIONARY = 4, 60  # unless they are too short to tell, and have any pair.


def linked(
    documents: Sequence[tuple[Text, Text]], method: str, progress: Progress, warn: Callable[[str], None]
) -> Alignment:
    """Several documents teach each other their words. Of those, a pair that is no translation is only warned of."""
    texts = _in_a_row(documents)
    language = language_of(list(texts.source))
    links: list[Link] = []
    for (source, english), path in zip(documents, _paths(texts, method, language, progress), strict=True):
        if method == "auto" and not _is_translation(
            path, FEW_SENTENCES if language == "ja" else FEW_WITHOUT_DICTIONARY
        ):
            message = f"{source.name} and {english.name} do not seem to be translations of each other."
            if len(documents) == 1:
                raise InputError(message)
            warn(message)
            alone = np.repeat(np.eye(2, dtype=int), path.points[-1], 0)
            path = Path(running(alone), np.ones(len(alone)))
        links += _links(source, english, path, "" if language == "ja" else " ")
    return Alignment(tuple(links), "und" if language == "en" else language)


def _in_a_row(documents: Sequence[tuple[Text, Text]]) -> aligner.Texts:
    sides = [
        [
            (segment, after)
            for text in side
            for segment, after in zip(text.segments, text.breaks, strict=True)
            if segment
        ]
        for side in zip(*documents, strict=True)
    ]
    if max(map(len, sides)) > MAX_SENTENCES:
        raise InputError(f"the folders are over the limit of {MAX_SENTENCES:,} sentences a side. Split them up.")
    (source, source_breaks), (english, english_breaks) = (zip(*side, strict=True) for side in sides)
    corners = running(np.array([[sum(map(bool, text.segments)) for text in pair] for pair in documents]))
    return aligner.Texts(source, english, np.array(source_breaks), np.array(english_breaks), corners)


def _paths(texts: aligner.Texts, method: str, language: str, progress: Progress) -> Iterator[Path]:
    """One for each document, from its own start."""
    if method == "auto":
        lexicon = installation.open_lexicon(progress)
        progress(aligner.STEP, 0)
        whole = aligner.Aligner(texts, lexicon, language == "ja").run(progress)
        for beads in texts.beads_by_document(whole.points):
            yield Path(whole.points[beads.start : beads.stop + 1] - whole.points[beads.start], whole.chances[beads])
        return
    from yakugo.alignment import gale_church

    for start, end in pairwise(texts.corners):
        progress(aligner.STEP, start[0] / len(texts.source))
        yield gale_church.path(
            lengths_of(texts.source[start[0] : end[0]]), lengths_of(texts.english[start[1] : end[1]])
        )


def _is_translation(path: Path, few: int) -> bool:
    paired = np.diff(path.points, axis=0)[path.is_pair & (path.chances > aligner.SURE)].sum(0)
    is_short = path.points[-1].max() <= few
    return bool(path.is_pair.any() if is_short else (paired / path.points[-1]).max() >= LEAST_PAIRED)


def _links(source: Text, english: Text, path: Path, space: str) -> Iterator[Link]:
    """An empty line comes alone, after the link that it follows or lies within."""
    texts = source, english
    numbers = [[at for at, segment in enumerate(text.segments) if segment] + [len(text.segments)] for text in texts]

    def link(ours: Sequence[int], theirs: Sequence[int], score: float) -> Link:
        joined = space.join(source.segments[at] for at in ours), " ".join(english.segments[at] for at in theirs)
        return Link(tuple(ours), tuple(theirs), round(score, 4), *joined, source.name, english.name)

    def empty_lines(starts: Sequence[int], ends: Sequence[int]) -> Iterator[Link]:
        yield from (link([at], (), 1) for at in range(starts[0], ends[0]) if not source.segments[at])
        yield from (link((), [at], 1) for at in range(starts[1], ends[1]) if not english.segments[at])

    yield from empty_lines((0, 0), (numbers[0][0], numbers[1][0]))
    for ((i, j), (next_i, next_j)), chance in zip(pairwise(path.points.tolist()), path.chances.tolist(), strict=True):
        yield link(numbers[0][i:next_i], numbers[1][j:next_j], chance)
        yield from empty_lines((numbers[0][i], numbers[1][j]), (numbers[0][next_i], numbers[1][next_j]))
