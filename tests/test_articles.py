"""Articles, with the real model: through the API, the command line and the server."""

import asyncio
import json
import re
import shutil
import subprocess

import psutil
import pytest
from lsprotocol import types

from editor import editor, until
from yakugo import Engine, SetupError

DRAFT = "We propose new method. Accuracy of method is higher than that of baseline."
EDITED = "We propose a new method. The accuracy of the method is higher than that of the baseline."
LONG = "\n\n".join(DRAFT.replace("higher", f"{number}% higher") for number in range(2, 60))


@pytest.mark.parametrize(
    ("markup", "draft", "edited"),
    [
        ("text", DRAFT, EDITED),
        ("text", "It is RNN model. It is URL parser.", "It is an RNN model. It is a URL parser."),
        ("text", "It is NASA mission. It is 8-bit code.", "It is a NASA mission. It is an 8-bit code."),
        ("text", "Netherlands is small country.", "The Netherlands is a small country."),
        ("text", "We propose a efficient algorithm.", "We propose an efficient algorithm."),
        ("text", "We propose\r\nnew 手法（要確認） for task.", "We propose\r\na new 手法（要確認） for the task."),
        ("latex", r"It is \emph{efficient} method.", r"It is an \emph{efficient} method."),
        ("latex", r"\emph{Sun rises in east.}", r"\emph{The sun rises in the east.}"),
        ("markdown", "It is [efficient](a.md) method.", "It is an [efficient](a.md) method."),
        ("html", "<p><b>Sun</b> rises in east.", "<p>The <b>sun</b> rises in the east."),
    ],
)
def test_missing_articles_go_in(engine, markup, draft, edited):
    assert engine.articles(draft, markup).text == edited


def test_needless_article_goes_only_when_that_is_sure(engine):
    text = (
        "The study was done in the Japan in the spring, and the results were sent to the\nTokyo by the end of the year."
    )
    assert engine.articles(text).text == text.replace("the Japan", "Japan").replace(" the\nTokyo", "\nTokyo")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("text", EDITED),
        ("text", "The remaining error is small."),
        ("text", "Cats like fish. Vitamin A is in carrots. We compare a and b, and a historic case."),
        ("text", "We ran tests on three dataset."),
        ("text", "We thank Dr. 森田 for help. Transformer encoderを使った。"),
        ("text", "Results of experiment\n\nFigure 2: Architecture of proposed model.\n\n> It is quotation from book."),
        ("text", "It is shown in Figure 2 and Table III, and follows from Theorem 4."),
        ("latex", r"We fit an \gls{svm} to an $m$-row table."),
        ("latex", r"We 仮定する $x_{最大}$ is finite, and use \LaTeX{} and $f$."),
        (
            "latex",
            "\\section{It is new method.}\\caption{It is new method.}\\begin{quote}\n\nIt is new method.\\end{quote}",
        ),
        (
            "latex",
            "\\begin{tabular}{ll}\nIt is new method. & It is new method. \\\\\n\\end{tabular} % It is new method.",
        ),
        (
            "markdown",
            "# It is new method.\n\n> It is new method.\n\n| It is new method. |\n|-|\n\n    It is new method.",
        ),
        ("markdown", "<!-- yakugo: off -->\n\nIt is new method."),
        ("rst", "It is new method.\n=================\n\nSee::\n\n   It is new method."),
        ("git-commit", "Fix crash in parser of config file.\n\n# It is new method."),
        ("text", ""),
    ],
)
def test_text_that_is_right_or_has_rules_of_its_own_is_left_alone(engine, markup, text):
    assert engine.articles(text, markup).text == text


def test_only_articles_and_their_capitals_change(engine):
    def words(text):
        return [word for word in re.split(r"(?<=[ \t(“])", text.lower()) if word not in ("a ", "an ", "the ")]

    text = (
        "İstanbul is city.  “Élan is word” (it is\tgood one)…\r\n\r\niPhone 😀 is 𠮷 phone — ß is letter. "
        + "word " * 400
    )
    result = engine.articles(text)
    assert (len(result.flags) > 2, words(result.text)) == (True, words(text))


def test_without_the_model_it_says_so():
    with pytest.raises(SetupError, match="articles need the model"):
        Engine(use_model=False).articles(DRAFT)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_diff_makes_the_same_file_as_write(run, tmp_path):
    source = f"# Title\r\n\r\n{DRAFT}\r\n\r\nIt is “efficient” method."
    (tmp_path / "a.md").write_bytes(source.encode())
    (tmp_path / "b.md").write_bytes(source.encode("utf-16"))
    diff = run("articles", "a.md", "--diff").stdout
    subprocess.run(["git", "apply", "-p0", "--unidiff-zero"], input=diff.encode(), check=True, capture_output=True)
    first, *_ = map(json.loads, run("articles", "b.md", "--write", "--format", "json").stdout.splitlines())
    assert (first["code"], first["line"], first["column"], first["suggestions"][0]["text"]) == ("article", 3, 12, "a")
    edited = source.replace(DRAFT, EDITED).replace("is “", "is an “")
    assert (tmp_path / "a.md").read_bytes() == edited.encode()
    assert (tmp_path / "b.md").read_bytes() == edited.encode("utf-16")


async def test_command_makes_one_edit_for_a_document_or_a_selection():
    async with editor() as e:
        await e.open(f"{DRAFT}\n\n{DRAFT}")
        second = {"start": {"line": 2, "character": 0}, "end": {"line": 2, "character": 22}}
        assert await e.execute("yakugo.insertArticles", range=second) == {"changes": 1, "left": 0}
        assert (await e.execute("yakugo.insertArticles"))["changes"] == 7
        assert (e.text, e.version) == (f"{EDITED}\n\n{EDITED}", 3)


async def test_paragraphs_that_did_not_change_meanwhile_get_their_articles():
    async with editor() as e:
        await e.open(f"{DRAFT}\n\nSun rises in east.")
        running = e.execute("yakugo.insertArticles")
        e.type(0, 2, "Here, we")
        assert await running == {"changes": 2, "left": 4}
        assert e.text == f"Here, we{DRAFT[2:]}\n\nThe sun rises in the east."
        assert "Left, since you typed there: 4" in e.messages


async def test_command_gives_way_to_japanese_and_can_be_cancelled():
    async with editor() as e:
        await e.open(f"It is a 例.\n\n{LONG}")
        running = e.execute("yakugo.insertArticles")
        await until(lambda: any(getattr(r, "percentage", 0) for rs in e.client.progress_reports.values() for r in rs))
        e.type(8, 9, "効率的な way")
        assert ((await e.actions(8))[0].title.split()[0], running.done()) == ("efficient", False)
        (token,) = e.client.progress_reports
        e.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        await asyncio.wait([running])
        assert (running.exception().code, e.text.endswith(LONG)) == (types.LSPErrorCodes.RequestCancelled, True)


async def test_review_shows_each_change_and_follows_the_text():
    async with editor(initialization_options={"article_hints": "off"}) as e:
        await e.open(DRAFT)
        await e.execute("yakugo.insertArticles", review=True)
        assert (e.text, e.covered(e.client.diagnostics[e.uri])) == (DRAFT, ["new", "Accuracy", "method", "baseline"])
        e.type(len(DRAFT) - 9, len(DRAFT) - 9, "our ")
        for left in (["new", "Accuracy", "method"], ["Accuracy", "method"], ["method"]):
            diagnostics = await e.diagnostics()
            assert e.covered(diagnostics) == left
            e.apply((await e.actions(diagnostics[0].range))[0].edit)
        assert e.text == EDITED.replace("the baseline", "our baseline")


async def test_hints_come_in_the_paragraph_being_edited_and_can_be_turned_off():
    async with editor() as e:
        await e.open("Sun rises in east. It is a 例.\n\nWe propose new method")
        await e.actions(27)
        e.type(len(e.text), len(e.text), ". It is good way to")
        await until(lambda: len(e.client.diagnostics[e.uri]) > 1)
        _, hint = e.client.diagnostics[e.uri]
        assert (hint.code, hint.severity, e.covered([hint])) == ("article", types.DiagnosticSeverity.Hint, ["new"])
        assert (await e.actions(hint.range))[0].title.startswith("a · ")
        e.configure(article_hints="off")
        assert e.covered(await e.diagnostics()) == ["例"]


async def test_hints_do_not_load_the_model_unless_asked():
    async with editor() as e:
        await e.open(DRAFT)
        e.type(0, 0, " ")
        await asyncio.sleep(2)
        assert not any("onnxruntime" in part.path for part in psutil.Process(e.client._server.pid).memory_maps())
        e.configure(article_hints="always")
        e.type(0, 0, " ")
        await until(lambda: e.client.diagnostics[e.uri])
