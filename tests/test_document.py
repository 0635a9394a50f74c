"""However a text is edited, the document equals one that was read afresh."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from yakugo import apply_edits
from yakugo.document import Document
from yakugo.lsp.positions import Positions
from yakugo.markup import MARKUPS

PIECES = [
    *(
        "The 運動 is ",
        "a ",
        "効率的な",
        "結果",
        "X線",
        "3",
        "これは本です。",
        "（要確認）",
        "「は」",
        "𠮷😀",
        "We",
        ". ",
    ),
    *("\n", "\n", "\n\n", "\n\n", "\r\n", "\r", "\u2028", "\f", " ", "    ", "\t", "\ufeff", "\ud800"),
    *("- ", "1. ", "> ", "# ", "```", "\n```\n", "---\n", "===\n", "a: b\n", "| a | 表 |\n", "|---|---|\n", "<div>"),
    *("*", "**", "`", "$", "$$", "[", "]", "](u)", "[注]", "[注]: u\n", "[^1]: ", "&amp;", "\\", "<!--", "-->"),
    *("<!-- yakugo: off -->\n", "<!-- yakugo: on -->\n", "https://a.jp/"),
]
OWN_PIECES = {
    "latex": (
        r"{ } } % & ~ \emph{ \footnote{ \todo{ \label{ \item \\ \[ \] \verb| \href{ \section{ \x \def\x#1 \iffalse \fi "
        r"\begin{quote} \end{quote} \begin{verbatim} \end{verbatim} \begin{align} \end{align} \begin{a} \bibitem"
    ),
    "rst": r":: ..·note::· ..· ..·figure::·a :ref:` ·<a>` `_ `` ===·=== ====== +--+ |· :a:· ··· \· [1]_",
    "typst": '# #f( #f[ ) ( ] " { } #let·x·=· #footnote[ caption: // /* */ _ @a <a> =· ~',
    "html": "<p> </p> <b> </b> <pre> </pre> <code> </code> <script> </script> <td> <h1> <i·lang=ja> </i> <a·b=' > <",
    "org": r"*· / = ~ [[ ]] ][ [fn:: #+begin_src #+end_src #+begin_quote #+end_quote #+TITLE:· :END: :A: \begin{a} ::",
    "git-commit": "#·-·>8·- diff·--git· Acked-by:· #",
}
markups = pytest.mark.parametrize("markup", MARKUPS)


def texts(markup, size):
    own = [piece.replace("·", " ") for piece in OWN_PIECES.get(markup, "").split()]
    return st.lists(st.sampled_from(PIECES + own), max_size=size).map("".join)


def seen(document):
    return [(f.code, f.start, f.end, f.gap, document.position(f.start)) for f in document.findings()]


@markups
@settings(max_examples=300)
@given(data=st.data())
def test_incremental_findings_equal_a_fresh_check(markup, data):
    text = data.draw(texts(markup, 40))
    edits = data.draw(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), texts(markup, 3)), max_size=6))
    document = Document(text, markup)
    for place, length, inserted in edits:
        start = int(place * len(text))
        end = min(start + length, len(text))
        document.replace(start, end, inserted)
        text = text[:start] + inserted + text[end:]
        assert document.text == text
        assert seen(document) == seen(Document(text, markup))
    lines = re.split(r"\r\n|\r|\n", text)
    assert [document.line(number)[1] for number in range(len(lines))] == lines


@markups
@settings(max_examples=200)
@given(data=st.data())
def test_edit_changes_only_its_span_spaces_and_article(markup, data):
    text = data.draw(texts(markup, 40))
    free = r"[\sn=*$`\-]" if markup == "rst" else r"[\sn]"  # A title's lines grow with it.
    document = Document(text, markup)
    for finding in document.findings():
        result = apply_edits(text, document.edits(finding, "ｅ"))
        before, after = (re.sub(free, "", side) for side in (text[: finding.start], text[finding.end :]))
        assert re.fullmatch(f"{re.escape(before)}.*ｅ.*{re.escape(after)}", re.sub(free, "", result))


@pytest.mark.parametrize(("encoding", "codec", "unit"), [("utf-8", "utf-8", 1), ("utf-16", "utf-16-le", 2)])
@given(line=st.text("aé運😀", max_size=12), character=st.integers(0, 50))
def test_column_never_cuts_a_character(encoding, codec, unit, line, character):
    expected = len(line.encode(codec)[: character * unit].decode(codec, "ignore"))
    assert Positions(encoding).offset(Document(f"\n{line}\nmore"), types.Position(1, character)) == 1 + expected
