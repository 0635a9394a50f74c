"""Corpora in the real server process."""

import asyncio
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import editor, until
from yakugo import Corpora

NO_NUKE = "The no-nuke 運動 is as active as ever before."


async def titles(e):
    return [action.title for action in await e.actions(12)]


def choose(e, method):
    e.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"yakugo": {"method": method}}))


async def test_added_corpus_takes_effect_without_a_restart():
    Path("field").mkdir()
    Path("field/a.txt").write_text("The no-nuke campaign is big. The no-nuke campaign is old.")
    Path("field/b.pdf").write_text("no PDF")
    async with editor() as e:
        await e.open(NO_NUKE)
        choose(e, "variable-length")
        assert (await titles(e))[0].startswith("movement · ")
        assert "needs the tags of an indexed corpus" in e.messages
        result = await e.execute("yakugo.addCorpus", uri=Path("field").absolute().as_uri())
        assert (result["name"], result["added"], "b.pdf" in e.messages) == ("field", 1, True)
        assert (await titles(e))[0].startswith('campaign · 2 hits for "the no-nuke campaign is" (field)')
        record = await e.execute("yakugo.searchCorpus", query="campaign is *")
        assert record == Corpora().query("campaign is *").as_json()
        with pytest.raises(JsonRpcException, match="column 10"):
            await e.execute("yakugo.searchCorpus", query="campaign *x")
        choose(e, "auto")
        assert any("(field)" in title for title in await titles(e))
        Corpora().remove("field")
        assert not any("(field)" in title for title in await titles(e))


async def test_server_answers_while_a_corpus_is_added_and_the_adding_can_be_cancelled():
    Path("long.txt").write_text("".join(f"The no-nuke campaign is number {n} of many.\n" for n in range(200_000)))
    async with editor() as e:
        await e.open(NO_NUKE)
        adding = e.execute("yakugo.addCorpus", uri=Path("long.txt").absolute().as_uri(), name="long")
        await until(Corpora().list)
        assert any("200000 hits" in title for title in await titles(e))
        (token,) = e.client.progress_reports
        e.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        with pytest.raises((JsonRpcException, asyncio.CancelledError)):
            await adding
        assert not Corpora().list()[0].is_tagged
        Corpora().remove("long")  # It would refuse if the adding still ran.
