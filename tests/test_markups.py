"""What each markup's reader takes for prose, and that an edit leaves the markup whole. Each case runs with CRLF too."""

import pytest

from yakugo import Corpora, InputError, apply_edits
from yakugo.document import Document
from yakugo.edits import merged

FLAGGED = {
    "latex": [
        ("We 仮定する $x_{最大}$ is finite.", "仮定する"),
        (r"\href{https://example.org/a%2Bb/資料}{Our 手法} works. % 要確認", "手法"),
        (r"\newcommand{\figref}[1]{Fig.~\ref{#1}} See \figref{fig:構成} for the 概要.", "概要"),
        (r"\def\zu#1{図 of #1}\newcommand\hyo[1]{the 表 #1} See \mine{構成} and \revised{the new 値}.", "値"),
        (r"\author{山田 太郎} \bibitem{a} 田中一郎：深層学習，2020.", ""),
        ("It is in English.\n\n\\section[概要]{実験結果}\\label{sec:実験}", "概要 実験結果"),
        (r"It is \verb|% 例| or \url{a.jp/例%20} of the 手法\footnote{See the 付録.}.", "手法 付録"),
        ("\\begin{verbatim}\nthe 例\n\n} the 例\n\\end{verbatim}\nThe 結果\n\\end{document}\nThe 例", "結果"),
        ("It is\n\\begin{align*} x \\text{the 例} \\end{align*}\nof the 値 \\[ \\text{a 例} \\].", "値"),
        ("\\begin{itemize}\n\\item The 速度\n\n\\item[用語] A 例\n\\end{itemize} } and 精度 {", "速度 用語 例 精度"),
        (r"\begin{figure}[h]\includegraphics[width=3cm]{図.png}\caption{The 構成.}\end{figure}", "構成"),
        ("\\iffalse\nThe 例\n\nThe 例\n\\fi The 値\n% yakugo: off\nThe 例", "値"),
    ],
    "rst": [
        ("Read :ref:`the 手順 <導入>` first.", "手順"),
        ("See ``例``, `例`_, :doc:`例`, `the 付録 <a/例>`_ and *the 値*::\n\n   the 例\n\n   a 例", "付録 値"),
        (".. note:: The 速度\n   is a 値.\n\n   .. code:: py\n\n      the 例\n\n.. the 例\n\n.. _例:", "速度 値"),
        (".. figure:: 図.png\n   :name: 構成\n\n   The 概要.\n\n.. unknown::\n\n   The 例", "概要"),
        (".. code:: text\n\n     a 例\n   the 例\n\nThe 値::\n\n    a 例\n  the 例", "値"),
        (".. py:function:: f(例)\n\n   :param a: the 値\n\n.. yakugo: off\n\nThe 例", "値"),
    ],
    "typst": [
        ('#set text(font: "游明朝")\nThe *精度* rose.', "精度"),
        ('See @fig:構成, $x_"最大"$, `例` and #link("a/例")[our 手法]#footnote[A 注釈.] // the 例', "手法 注釈"),
        ("#show: a.with(\n  title: [A 題],\n\n  authors: ([山田],),\n)\n= The 実験 <実験>", "題 実験"),
        ('#let f(x) = {\n\n  "the 例"\n}\n#figure(image("図.png"), caption: [The 構成.])', "構成"),
        ('It is #text(lang: "ja")[例] at https://a.jp/b and a 値. /* the\n\n例 */\n// yakugo: off\nThe 例', "値"),
    ],
    "html": [
        ('<p title="例">We <b>提案</b> a <code>例</code> &amp; a&nbsp;手法. <!-- the 例 -->', "提案 手法"),
        ('<script>\n<p>the 例</script>\n<div lang="ja">\n<div>a 例</div>\n<p>a 例</div>\n<p>The 値', "値"),
        ('<html lang="ja"><title>The 題</title><p>It is <ruby>漢<rt>かん</rt></ruby> or \\(例\\). <a href="例', "題"),
    ],
    "org": [
        ("#+TITLE: The 題\n#+AUTHOR: 山田\n* TODO The 実験 :タグ:\n:PROPERTIES:\n:ID: 例\n:END:", "題 実験"),
        ("It is =例=, ~例~, [[例]], $x_例$, [[a/例][the 付録]] and /the 値/.\n# the 例\n: the 例", "付録 値"),
        ("#+BEGIN_SRC py\nthe 例\n\nthe 例\n#+END_SRC\n#+begin_abstract\nA 値.\n\nA 題.\n#+end_abstract", "値 題"),
        ("- The 速度\n  of it\n| the 表 |\n# yakugo: off\nThe 例", "速度 表"),
    ],
    "git-commit": [
        ("Fix 境界条件の初期化漏れ\n\n# 変更点 of it\n# ------ >8 ------\n+The 例", "境界条件の初期化漏れ"),
        ("Fix it\n\nThe 速度 rose.\n\nReviewed-by: 山田 <a@b.jp>\ndiff --git a b\n+The 例", "速度"),
    ],
}
EDITED = [
    ("latex", "It rose by 50パーセント.", "50%", r"It rose by 50\%."),
    ("latex", "It is the 記号.", "$5 & #1_{a}", r"It is the \$5 \& \#1\_\{a\}."),
    ("latex", r"It is a\emph{例}of Fig.~例.", "item", r"It is an \emph{item} of Fig.~item."),
    ("latex", r"The 手法\footnote{It is new.}works.", "way", r"The way\footnote{It is new.} works."),
    ("latex", "We obtain a % why\n  効率的な way.", "easy", "We obtain an % why\n  easy way."),
    ("latex", "It is the \\emph{画像\n}処理 here.", "way", "It is the \\emph{way\n} here."),
    ("latex", "\\noindent　It is here.", "", "\\noindent It is here."),
    ("rst", "The 実験\n========\n", "long trial", "The long trial\n==============\n"),
    ("rst", "=========\nA 例 or 例\n=========\n", "item", "==============\nAn item or item\n==============\n"),
    ("rst", "It is a *例* or :ref:`a 例 <a>`.", "a*b_", r"It is an *a\*b\_* or :ref:`an a\*b\_ <a>`."),
    ("typst", "The *精度* rose by a 値.", "$5 #1", r"The *\$5 \#1* rose by a \$5 \#1."),
    ("typst", "It is a#emph[例]of it.", "item", "It is an #emph[item] of it."),
    ("html", "<p>It is a<b>例</b>of it.", "a & <b>", "<p>It is an <b>a &amp; &lt;b&gt;</b> of it."),
    ("org", "| It is a *例* | b |", "a|b", r"| It is an *a\vert{}b* | b |"),
    ("git-commit", "Fix it\n\n番号 is the one.", "#1", "Fix it\n\n #1 is the one."),
]
line_ends = pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])


@line_ends
@pytest.mark.parametrize(("markup", "text", "flagged"), [(m, *case) for m, cases in FLAGGED.items() for case in cases])
def test_only_prose_is_flagged(markup, text, flagged, line_end):
    text = text.replace("\n", line_end)
    findings = Document(text, markup).findings()
    assert [(f.code, text[f.start : f.end]) for f in findings] == [("japanese", word) for word in flagged.split()]


@line_ends
@pytest.mark.parametrize(("markup", "text", "english", "result"), EDITED)
def test_edit_leaves_the_markup_whole(markup, text, english, result, line_end):
    document = Document(text.replace("\n", line_end), markup)
    edits = merged(edit for finding in document.findings() for edit in document.edits(finding, english))
    assert apply_edits(document.text, edits) == result.replace("\n", line_end)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("latex", r"We 仮定する $x$ is \emph{finite}\label{a}~\cite{b}\footnote{Or not.}."),
        ("rst", "We 仮定する :math:`x` is *finite*\n[Ab]_ [1]_."),
        ("typst", "We 仮定する $x$ is _finite_<a> @b#footnote[Or not.]."),
        ("html", "<p>We 仮定する <math>x</math> is\n  <em>finite</em> <code>b</code><!-- Or not. -->."),
        ("org", "We 仮定する $x$ is /finite/ [cite:@b][fn:1]."),
    ],
)
def test_math_and_citations_hold_a_words_place(markup, text):
    (finding,) = Document(text, markup).findings()
    assert (finding.gap.left, finding.gap.right) == ("We ", " X is finite X.")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("latex", r"It holds.\todo{ここ書き直す}"),
        ("typst", "It holds.#todo[ここ書き直す]"),
        ("rst", "It holds.\n\n.. todo:: ここ書き直す"),
        ("rst", "It holds.\n\n+------+\n| a 例 |\n+------+"),
    ],
)
def test_notes_and_drawn_tables_are_flagged_but_not_replaced(engine, markup, text):
    result = engine.check(text, markup)
    assert ([flag.code for flag in result.flags], result.text) == (["note"], text)


def test_settings_tell_what_a_macro_takes(run, tmp_path):
    (tmp_path / "a.tex").write_text(r"The \term{速度} of \mine{the 例} rose.\ty{直す}", encoding="utf-8")
    (tmp_path / "yakugo.toml").write_text('[latex_macros]\nterm = "prose"\n"\\\\mine" = "key"\nty = "note"')
    fixed = run("fix", "a.tex")
    assert fixed.stdout == r"The \term{speed} of \mine{the 例} rose.\ty{直す}"
    assert "直す alone: it is a note" in fixed.stderr


@pytest.mark.parametrize(("markup", "opener"), [("latex", "{"), ("typst", "#f[")])
def test_absurd_nesting_is_refused(markup, opener):
    with pytest.raises(InputError, match="nested too deeply"):
        Document(opener * 5000 + "The 例", markup)


def test_a_corpus_reads_the_prose_of_each_markup(tmp_path):
    sources = {
        "a.tex": "% A comment on rain.\nThe \\emph{heavy}\nrain fell.\\label{rain}\\todo{More rain.}",
        "a.rst": "The *heavy* rain fell::\n\n   rain()",
        "a.typ": '#let rain = "rain"\nThe _heavy_ rain fell.',
        "a.org": "#+NAME: rain\nThe /heavy/ rain fell.",
        "a.html": "<nav>rain</nav><p>The <i>heavy</i> rain fell.",
    }
    (tmp_path / "papers").mkdir()
    for name, text in sources.items():
        (tmp_path / "papers" / name).write_text(text)
    Corpora().add(tmp_path / "papers", "papers")
    assert Corpora().count("rain") == Corpora().count("the heavy rain fell") == len(sources)
