"""Files as researchers have them."""

import bz2
import gzip
import io
import lzma
from pathlib import Path

import pytest

from documents import docx, pdf, zipped
from yakugo import InputError
from yakugo.corpora.sources import Finder
from yakugo.english.sentences import split_sentences
from yakugo.readers import pieces
from yakugo.readers import text as text_reader

TWO = ["The café’s “heavy” rain fell on 運動 day.", "Mori et al. [7] didn't see it in Fig. 3."]


def read(name, data, encoding=None):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    with Finder(lambda name, error: pytest.fail(str(error))) as finder:
        sources = finder.sources(Path(name))
        return [" ".join(s.split()) for source in sources for s in source.sentences(encoding, lambda done: None)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", " ".join(TWO)),
        ("A.TXT", "\r\n".join(TWO).encode("utf-16")),
        ("no suffix", "\r".join(TWO).encode("utf-8-sig")),
        ("a.txt.gz", gzip.compress("\n".join(TWO).encode())),
        ("a.md.bz2", bz2.compress(f"---\ntitle: x\n---\n# {TWO[0]}\n\n```\ncode\n```\n\n**{TWO[1]}**".encode())),
        ("a.xz", lzma.compress("\n\nこれは日本語の文です。\n\n".join(TWO).encode())),
        ("a.zip", zipped({"in/a.txt": TWO[0], "in/._a.txt": "junk", "b.png": "junk", "b.html": f"<p>{TWO[1]}"})),
        ("a.docx", docx("".join(f"<p><r><t>{text}</t></r></p>" for text in TWO))),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_every_form_gives_the_same_sentences(name, data):
    assert read(name, data) == TWO


def test_wrapped_lines_are_joined_and_headings_are_not():
    text = (
        "Results\nWe gave the same long list of words to each of the students from\n"
        "Kyoto, and then we asked a well-known question of all the people in\n"
        "2019. It was an exam-\nple of a well-\nknown test that we took over from our colleague Hana\nMori.\n"
    )
    assert read("a.txt", text) == [
        "Results",
        "We gave the same long list of words to each of the students from Kyoto, "
        "and then we asked a well-known question of all the people in 2019.",
        "It was an example of a well-known test that we took over from our colleague Hana Mori.",
    ]


def test_large_text_is_read_in_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 100)
    monkeypatch.setattr(pieces, "LONGEST_LINE", 100)
    assert read("a.txt", "\n".join(TWO * 9)) == TWO * 9
    with pytest.raises(InputError, match="a line is over the limit"):
        read("a.txt", " ".join(TWO * 9))


def test_html_loses_menus_code_and_furigana():
    page = (
        "<html><head><title>Home</title><style>p {}</style><script>if (a<b) go()</script><body><nav><p>Menu</nav>"
        "<h1>Rain</h1><p>It <b>rain</b>ed &amp; we\nran<br>home to <ruby>Kyoto<rt>きょうと</ruby> fast."
        "<p>Call <code>f()</code> now<pre>x = 1</pre><table><tr><td>One<td>Two</table>"
    )
    assert read("a.htm", page.encode("cp932")) == [
        "Rain",
        "It rained & we ran home to Kyoto fast.",
        "Call … now",
        "One",
        "Two",
    ]


def test_western_encoding_is_taken_from_the_page_or_the_option():
    sentence = "We don’t know."
    assert read("a.html", f'<meta charset="ISO-8859-1"><p>{sentence}'.encode("cp1252")) == [sentence]
    assert read("a.txt", sentence.encode("cp1252"), "cp1252") == [sentence]
    with pytest.raises(InputError, match="--encoding cp1252"):
        read("a.txt", sentence.encode("cp1252"))


def test_docx_reads_as_with_all_changes_accepted():
    body = (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>We me</t></r><r><t>t </t></r><del><r><delText>no </delText></r></del>"
        "<ins><r><t>many </t></r></ins><moveFrom><r><t>moved </t></r></moveFrom>"
        "<r><ruby><rt><r><t>ひと</t></r></rt><rubyBase><r><t>people</t></r></rubyBase></ruby><tab/><t>at </t></r>"
        "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath></p><tbl><tr><tc><p><r><t>A cell</t></r></p></tc></tr></tbl>"
    )
    assert read("a.docx", docx(body)) == ["We met many people at …", "A cell"]


def test_pdf_loses_running_heads_and_line_end_hyphens():
    bodies = [
        [
            "Methods",
            "We counted the rain that fell on each of the days in the sam-",
            "ple, and we compared it with the",
        ],
        ["figures of the year before. A well-known rule holds for them all.", "We used it as the other well-", "known"],
        ["teams did."],
    ]
    pages = [[f"Journal of Rain 12, page {number}", *body, str(number)] for number, body in enumerate(bodies, 7)]
    assert read("a.pdf", pdf(*pages)) == [
        "Methods",
        "We counted the rain that fell on each of the days in the sample, "
        "and we compared it with the figures of the year before.",
        "A well-known rule holds for them all.",
        "We used it as the other well-known teams did.",
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.4 cut", "damaged"),
        ("a.pdf", pdf([]), "OCR"),
        ("a.docx", b"no zip", "damaged"),
        ("a.docx", zipped({"word/document.xml": "<p>"}), "damaged"),
        ("a.txt.gz", gzip.compress(b"Some text. " * 99)[:-20], "cannot be unpacked"),
        ("a.txt.xz", b"no xz", "cannot be unpacked"),
        ("a.txt", bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_file_is_named_with_its_cause(name, data, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(name, data)


@pytest.mark.parametrize(
    "sentences",
    [
        ["She needs the car by 5 p.m. on Friday.", "It costs $3.50 a day."],
        ["We used E. coli (Mori et al. 2010).", "mRNA was low, e.g. in rats.", "See Eq. (3), Thm. 2 and Sec. 2.1."],
        ["Prof. Tanaka and J. R. Smith came to the U.S.", "However, Dr. 森田 did not."],
        ['"Is it true?" he asked.', '"Yes."', "(It was not.)", "Why?", "Nobody knows."],
        ["It is the 結果.", "手法 works in Fig. \ufffc too.", "これは文です。", "It rose.[3]", "Then it fell."],
        ["1. Mix the parts.", "The Eq. above holds."],
    ],
)
def test_sentences_are_split_where_a_reader_would(sentences):
    assert list(split_sentences(" ".join(sentences))) == sentences


def test_row_of_dots_is_read_once():
    text = "Contents " + ". " * 200_000 + ".)x"
    assert list(split_sentences(text)) == [text]


def test_empty_file_has_no_sentence():
    assert list(text_reader.passages(text_reader.PLAIN, io.BytesIO(), text_reader.Request("empty"))) == []
