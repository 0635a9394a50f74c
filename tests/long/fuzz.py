"""Feed our parsers spoiled input for a while: `pytest -s tests/long/fuzz.py`. They may refuse, but not fail or hang."""

import os
import random
import time
from functools import partial
from pathlib import Path

import pytest

import yakugo
from documents import docx
from terms.test_dictionaries import FILES
from test_document import OWN_PIECES, PIECES
from yakugo.document import Document
from yakugo.markup import MARKUPS
from yakugo.readers import READERS
from yakugo.readers.packed import reading
from yakugo.readers.request import Request
from yakugo.vocabulary import formats

SECONDS = float(os.environ.get("YAKUGO_TEST_SECONDS", "30"))
LONGEST_S, REPEATS = 5, 5000
QUERY_PIECES = [*"*/|()[]\"'-.?0 \t\0", "*2", "/NN", "see*VB", "the ", "rain ", "heavy ", "運動", "＊", "\ud800", "99"]
MARKS = [
    each.encode() for each in (*'\t\n\r",;/()[]{}<>■●◆（）［］〔〕《》【】@ 棚', " : ", " /// ", "@0", "9" * 30, "nan")
]
TMX = '<tmx><tu><tuv xml:lang="ja"><seg>猫<ph>x</ph></seg></tuv><tuv xml:lang="en"><seg>A cat</seg></tuv></tu></tmx>'


def joined(pieces, chance):
    """Now and then a part comes thousands of times, which shows work that grows with the square."""
    parts = chance.choices(pieces, k=chance.randint(1, 30))
    if chance.random() < 0.01:
        parts.insert(chance.randrange(len(parts)), "".join(chance.choices(pieces, k=chance.randint(1, 3))) * REPEATS)
    return "".join(parts)


def spoiled(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, size = chance.randint(0, len(data)), chance.randint(0, 12)
        part = chance.choice([b"", chance.randbytes(1), chance.choice(MARKS), data[at : at + size]])
        data = data[:at] + part * (REPEATS if chance.random() < 0.01 else 1) + data[at + chance.choice([0, 1, size]) :]
    return data


def fuzz(make, parse):
    chance, count, end = random.Random(os.environ.get("YAKUGO_TEST_SEED", "0")), 0, time.monotonic() + SECONDS
    while (started := time.monotonic()) < end:
        given, count = make(chance), count + 1
        try:
            parse(given)
        except yakugo.YakugoError:
            pass
        except Exception as error:
            error.add_note(f"given {given!r:.600}")
            raise
        assert time.monotonic() - started < LONGEST_S, f"{len(given)} long: {given[len(given) // 2 :]!r:.80}"
    print(f" {count:,} inputs")


@pytest.mark.parametrize("markup", MARKUPS)
def test_markup(markup):
    pieces = PIECES + [piece.replace("·", " ") for piece in OWN_PIECES.get(markup, "").split()] * 2

    def parse(text):
        document = Document(text, markup)
        return [(finding.gap, document.edits(finding, "a_b")) for finding in document.findings()[:20]]

    fuzz(partial(joined, pieces), parse)


def test_sentences():
    pieces = [
        *PIECES,
        *"のをはがな万円年々ー～%/\0\x1b",
        "した",
        "ない",
        "サーバー",
        "令和",
        "1,000",
        "ｶﾞ",
        "㈱",
        " is ",
        "'s ",
    ]
    fuzz(lambda chance: joined(pieces, chance)[:80], yakugo.Engine(use_model=False).suggest)


def test_queries():
    Path("a.txt").write_text("We saw heavy rain. They see the rain.")
    (corpora := yakugo.Corpora()).add("a.txt", "a")
    fuzz(partial(joined, QUERY_PIECES), corpora.query)


def in_file(samples, read):
    def make(chance):
        nonlocal path
        path = Path(chance.choice(list(samples)))
        return spoiled(samples[path.name], chance)

    def parse(data):
        path.write_bytes(data)
        list(read(path))

    path = Path()
    fuzz(make, parse)


def test_dictionaries():
    in_file(FILES, lambda path: formats.read_file(path, None, formats.Skipped()))


def test_pairs():
    in_file({**FILES, "a.tmx": TMX.encode()}, lambda path: yakugo.read_pairs([path]))


def test_corpus_files():
    def read(path):
        with reading(path.name), path.open("rb") as stream:
            return list(READERS[path.suffix](stream, Request(path.name)))

    page = b"<meta charset=utf-8><nav>a</nav><p>We saw <ruby>a<rt>b</rt></ruby> rain.<pre>x</pre>"
    in_file({"a.docx": docx("<w:p><w:r><w:t>We saw rain.</w:t></w:r></w:p>"), "a.html": page}, read)
