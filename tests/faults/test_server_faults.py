"""A fault stays where it happened, and the log hears nothing of the draft."""

import html
from functools import partial
from pathlib import Path

import psutil
import pyromark
import pytest
from pygls.exceptions import JsonRpcException

from editor import editor, until
from yakugo import YakugoError
from yakugo.jobs import run_in_process
from yakugo.lsp.hover import as_text
from yakugo.progress import silent

SECRET = "He gets some 運動 at the zorblax."
# The server imports this as it starts. It makes ranking fail, loudly, for a gap that holds the word.
SABOTAGE = """
from yakugo.ranking.service import RankingService
def rank(self, question, rank=RankingService.rank):
    print("a library speaks", flush=True)
    return {}[question.gap.right] if "blax" in question.gap.right else rank(self, question)
RankingService.rank = rank
"""


def failing(text, progress):
    raise KeyError(text)


async def test_failing_job_tells_its_kind_and_logs_no_text(capfd):
    with pytest.raises(YakugoError, match="KeyError"):
        await run_in_process(partial(failing, SECRET), silent)
    log = capfd.readouterr().err
    assert ("in failing" in log, "zorblax" in log) == (True, False)


async def test_failing_handler_leaves_the_server_running_and_logs_no_text(tmp_path, monkeypatch, capfd):
    Path("sitecustomize.py").write_text(SABOTAGE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    async with editor() as e:
        await e.open(SECRET)
        with pytest.raises(JsonRpcException) as answer:
            await e.actions(13)
        assert (answer.value.message, answer.value.data) == ("KeyError", None)
        await e.open("He gets some 運動 at the gym.")
        assert (await e.actions(13))[0].title.startswith("exercise")
        assert "KeyError" in e.messages
    log = capfd.readouterr().err
    assert ("KeyError" in log, "zorblax" in log) == (True, False)


async def test_killed_job_is_told_and_the_server_goes_on(tmp_path):
    Path("a.tsv").write_bytes("棚\tshelf\n".encode() * 1_000_000)
    async with editor() as e:
        server = psutil.Process(e.client._server.pid)
        command = e.execute("yakugo.importDictionary", uri=(tmp_path / "a.tsv").as_uri())
        await until((tmp_path / "home" / "import.draft").exists)
        for worker in server.children(recursive=True):
            if "spawn_main" in " ".join(worker.cmdline()):
                worker.kill()
        with pytest.raises(JsonRpcException, match="ended early"):
            await command
        assert len(await e.open("Our 目標 is clear.")) == 1


async def test_projects_file_cannot_put_a_link_into_a_message(tmp_path):
    Path("yakugo.toml").write_text('"[Mend this](command:x)" = 1')
    async with editor() as e:
        await e.open("A 例.", (tmp_path / "a.txt").as_uri())
        await until(lambda: e.messages)
        assert "[Mend this] (command:x)" in e.messages


@pytest.mark.parametrize(
    "text",
    ["- a", "1. a", "# a", "![a](http://a.test)", "<img src=a>", "`a` *b* _c_ ~~d~~", "&amp; a@b.test", "a\n==="],
)
def test_hover_shows_text_as_text(text):
    shown = pyromark.html(as_text(text), options=pyromark.Options.ENABLE_STRIKETHROUGH)
    assert html.unescape(shown) == f"<p>{' '.join(text.split())}</p>\n"
    assert shown.count("<") == 2
