"""Link the words of parallel sentences with eflomal, and keep the links in a work folder."""

import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from yakugo.japanese.morphemes import Morpheme, morphemes

# The corpora whose licence lets us ship figures. The small, modern ones count for more than the large
# one on Kyoto's history, which would otherwise decide what every word means.
OPEN_CORPORA = {"kyoto-wikipedia": 1, "tatoeba": 3, "python-docs": 2, "ami": 3, "talpco": 3}
# These only tell how well the result carries over to other text.
TUNING_CORPORA = ("wmt22", "wmt23", "wmt24")

ENGLISH_WORD = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*|\d+|\S")
SPHINX_MARKUP = re.compile(r"(?::[\w:]+:)?``?[^`\t]+``?|\*\w+\*")
MAX_WORDS = 80
STEM_LETTERS = 6  # The aligner sees this much of an English word, so that inflections share their counts.


class Pair(NamedTuple):
    document: str
    japanese: str
    english: str
    links: list[tuple[int, int]]  # A morpheme's index and a word's, on which both directions agree.

    def morphemes(self) -> tuple[Morpheme, ...]:
        return morphemes(self.japanese)

    def words(self) -> list[re.Match[str]]:
        return list(ENGLISH_WORD.finditer(self.english))


def linked_pairs(work: Path, corpus: str) -> Iterator[Pair]:
    with (work / f"{corpus}.links.jsonl").open(encoding="utf-8") as lines:
        yield from (Pair(*json.loads(line)) for line in lines)


def link(data: Path, work: Path) -> None:
    """Link each corpus that the work folder lacks."""
    open_pairs = {corpus: read_pairs(data, corpus) for corpus in OPEN_CORPORA}
    _link_together(work, open_pairs, support=[])
    # Too small to be linked alone, and kept out of the run above so that they feed nothing we ship.
    support = open_pairs["tatoeba"] + open_pairs["kyoto-wikipedia"][::6]
    _link_together(work, {corpus: read_pairs(data, corpus) for corpus in TUNING_CORPORA}, support)


def read_pairs(data: Path, corpus: str) -> list[Pair]:
    with lzma.open(data / "parallel" / f"{corpus}.tsv.xz", "rt", encoding="utf-8", newline="\n") as lines:
        rows = (SPHINX_MARKUP.sub("X", line).rstrip("\n").split("\t") for line in lines)
        return [
            Pair(document, japanese.replace(" ", ""), english, [])
            for document, japanese, english in rows
            if japanese.strip() and 0 < len(english.split()) <= MAX_WORDS
        ]


def _link_together(work: Path, corpora: dict[str, list[Pair]], support: list[Pair]) -> None:
    import eflomal

    if all((work / f"{corpus}.links.jsonl").exists() for corpus in corpora):
        return
    pairs = [pair for corpus in corpora.values() for pair in corpus] + support
    with TemporaryDirectory() as folder:
        forward, reverse = Path(folder, "forward"), Path(folder, "reverse")
        eflomal.Aligner(n_samplers=1).align(
            (" ".join("".join(m.standard.split()) or "_" for m in pair.morphemes()) for pair in pairs),
            (" ".join(word[0].lower()[:STEM_LETTERS] for word in pair.words()) for pair in pairs),
            links_filename_fwd=str(forward),
            links_filename_rev=str(reverse),
        )
        directions = zip(forward.read_text().splitlines(), reverse.read_text().splitlines(), strict=True)
    for corpus, corpus_pairs in corpora.items():
        draft = work / f"{corpus}.draft"
        with draft.open("w", encoding="utf-8") as output:
            for pair, (one_way, other_way) in zip(corpus_pairs, directions, strict=False):
                agreed = set(one_way.split()) & set(other_way.split())
                links = sorted(tuple(map(int, link.split("-"))) for link in agreed)
                print(json.dumps([*pair[:3], links], ensure_ascii=False), file=output)
        draft.rename(work / f"{corpus}.links.jsonl")
