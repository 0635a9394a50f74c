"""The real server process, over stdio."""

import asyncio
import random
from contextlib import asynccontextmanager

import psutil
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import editor, until
from yakugo import Engine, load_settings
from yakugo.document import Document
from yakugo.model.source import MODERNBERT

NO_NUKE = "The no-nuke 運動 is as active as ever before."


def places(diagnostics):
    return [(each.range.start.line, each.range.start.character, each.range.end.character) for each in diagnostics]


@asynccontextmanager
async def editor_with_stalled_download(hub):
    hub.stall = "config.json"
    async with editor() as e:
        await e.open("It is a 例.")
        await until(lambda: hub.requests)
        yield e


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def first_word(action):
    return action.title.split(" · ")[0]


async def test_unsaved_buffer_is_flagged_and_fixed():
    async with editor() as e:
        (diagnostic,) = await e.open(NO_NUKE)
        assert (diagnostic.source, diagnostic.code, places([diagnostic])) == ("yakugo", "japanese", [(0, 12, 14)])
        first, *others = await e.actions(diagnostic.range)
        assert (first_word(first), first.is_preferred, first.diagnostics[0]) == ("movement", True, diagnostic)
        assert others
        assert all(action.edit and not action.is_preferred for action in others)
        assert e.apply(first.edit)
        assert (e.text, await e.diagnostics()) == (NO_NUKE.replace("運動", "movement"), [])


async def test_ranges_count_utf16_units():
    async with editor() as e:
        assert places(await e.open("❤️🚀 We 提案 it.")) == [(0, 8, 10)]
        assert places(await e.open("They 𠮟る us.")) == [(0, 5, 8)]
        assert places(await e.open("a fast ｻｰﾊﾞｰ")) == [(0, 7, 12)]
        assert places(await e.open("Set `閾値` to the 閾値.", language="markdown")) == [(0, 16, 18)]
        assert places(await e.open("One.\r\n\r\nWe 検証 it.")) == [(2, 3, 5)]


async def test_edits_count_utf8_bytes():
    async with editor("utf-8") as e:
        await e.open("We 測定 it.")
        e.change([types.TextEdit(types.Range(types.Position(0, 9), types.Position(0, 9)), "した")])
        (diagnostic,) = await e.diagnostics()
        assert places([diagnostic]) == [(0, 3, 15)]
        assert diagnostic.message.endswith("測定した")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_servers_copy_follows_random_edits(encoding):
    rng = random.Random(encoding)
    async with editor(encoding) as e:
        await e.open("The 結果 is clear.\n", language="markdown")
        for _ in range(150):
            start = rng.randint(0, len(e.text))
            piece = rng.choice([" the 運動 is ", " a 𠮟る ", "😀", "\n", "\n\n", "\u2028", "\f", "`", ""])
            e.type(start, min(start + rng.randint(0, 3), len(e.text)), piece)
            fresh = Document(e.text, "markdown").findings()
            assert e.covered(await e.diagnostics()) == [e.text[f.start : f.end] for f in fresh]


async def test_only_the_span_at_the_cursor_is_served():
    async with editor() as e:
        await e.open("The 速度 and 精度 rose（要確認）.")
        assert first_word((await e.actions(6))[0]) == "speed"
        assert first_word((await e.actions(11))[0]) in ("accuracy", "precision")
        assert not await e.actions(8)
        assert not await e.actions(types.Range(e.position(19), e.position(22)))


async def test_second_fix_is_refused_after_the_first():
    async with editor() as e:
        await e.open("The 速度 and 精度 rose.")
        first, second = (await e.actions(4))[0], (await e.actions(11))[0]
        assert (e.apply(first.edit), e.apply(second.edit)) == (True, False)
        assert e.text == "The speed and 精度 rose."


async def test_fix_is_withheld_if_the_text_changes_while_it_is_ranked():
    async with editor() as e:
        await e.open(NO_NUKE)
        waiting = e.actions(12)  # The model is not loaded yet.
        e.type(0, 3, "Our")
        assert places(await e.diagnostics()) == [(0, 12, 14)]
        assert not waiting.done()
        assert not await waiting
        assert await e.actions(12)


async def test_client_without_versioned_edits_gets_plain_ones():
    async with editor(versioned_edits=False) as e:
        await e.open(NO_NUKE)
        assert [edit.new_text for edit in (await e.actions(12))[0].edit.changes[e.uri]] == ["movement"]


async def test_replace_all_is_one_edit_and_names_what_it_left():
    async with editor() as e:
        await e.open("We obtain a\r\n効率的な algorithm（要確認）.\r\nWe thank Dr. 東 for the データ.")
        assert not await e.actions(0, only=["source.fixAll"])
        (action,) = await e.actions(0, only=["refactor.rewrite"])
        assert action.title.startswith("Replace all")
        assert await e.execute("yakugo.replaceAll", uri=e.uri) == {"replaced": 2, "left": 2}
        assert e.text == "We obtain an\r\nefficient algorithm（要確認）.\r\nWe thank Dr. 東 for the data."
        assert "東 (the name can be read in more than one way)" in e.messages


async def test_replace_all_gives_up_if_the_writer_types():
    async with editor() as e:
        await e.open(NO_NUKE)
        running = e.execute("yakugo.replaceAll")
        e.type(0, 0, "Now. ")
        assert (await running)["replaced"] == 0
        assert e.text == f"Now. {NO_NUKE}"
        assert "changed meanwhile" in e.messages


async def test_selection_in_a_japanese_file_is_answered_when_asked():
    async with editor() as e:
        assert await e.open("Transformer encoderの精度を測った．") == []
        selection = types.Range(e.position(20), e.position(22))
        assert not await e.actions(selection, trigger_kind=types.CodeActionTriggerKind.Automatic)
        assert "accuracy" in map(first_word, await e.actions(selection))


async def test_two_servers_keep_words_at_once():
    async with editor() as one, editor() as other:
        await one.open("The 閾値 is low.")
        await asyncio.gather(one.execute("yakugo.keepWord", word="閾値"), other.execute("yakugo.keepWord", word="試料"))
        assert not one.client.diagnostics[one.uri]
        assert await other.open("The 閾値 and the 試料.") == []
    assert load_settings().keep == {"閾値", "試料"}


async def test_settings_apply_without_a_restart_and_a_bad_one_is_named(tmp_path):
    async with editor() as e:
        await e.open("A 猫 and a 犬.", (tmp_path / "草稿.txt").as_uri())
        e.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"yakugo": {"keep": ["猫"]}}))
        assert e.covered(await e.diagnostics()) == ["犬"]
        (tmp_path / "yakugo.toml").write_text("suggestions = 0")
        e.type(0, 0, " ")
        assert e.covered(await e.diagnostics()) == ["犬"]
        assert '"suggestions" must be' in e.messages


async def test_table_is_not_flagged(tmp_path):
    async with editor() as e:
        assert await e.open("運動\tthe usual word for exercise", (tmp_path / "yakugo-glossary.tsv").as_uri()) == []


async def test_closing_clears_the_diagnostics():
    async with editor() as e:
        await e.open(NO_NUKE)
        e.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(e.uri)))
        assert await e.diagnostics() == []


async def test_first_start_flags_at_once_and_serves_while_the_model_downloads(hub):
    hub.stall = "config.json"
    async with editor() as e:
        assert e.covered(await e.open("It is a 例.")) == ["例"]
        e.apply((await e.actions(8))[0].edit)
        assert e.text == "It is an example."
        assert "601 MB" in e.messages
        await until(lambda: hub.requests)
        steps = {getattr(report, "message", "") for reports in e.client.progress_reports.values() for report in reports}
        assert {"Indexing the dictionary (once)", "Downloading ModernBERT-base (601 MB, once)"} <= steps
        workers = psutil.Process(e.client._server.pid).children()
    assert workers
    await until(lambda: all(map(has_ended, workers)))


async def test_worker_ends_when_the_server_is_killed(hub, cache_without_model):
    async with editor_with_stalled_download(hub) as e:
        server = psutil.Process(e.client._server.pid)
        workers = server.children()
        server.kill()
        await until(lambda: e.client.stopped)
    assert workers
    await until(lambda: all(map(has_ended, workers)))


async def test_download_can_be_cancelled(hub, cache_without_model):
    async with editor_with_stalled_download(hub) as e:
        ((token, reports),) = e.client.progress_reports.items()
        e.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        await until(lambda: isinstance(reports[-1], types.WorkDoneProgressEnd))
        assert first_word((await e.actions(8))[0]) == "example"


async def test_bad_command_is_told_and_the_server_goes_on():
    async with editor() as e:
        with pytest.raises(JsonRpcException):
            await e.execute("yakugo.keepWord", word="judo")
        assert len(await e.open(NO_NUKE)) == 1
        assert "holds no Japanese" in e.messages


async def test_markup_that_we_cannot_read_is_refused():
    async with editor() as e:
        item = types.TextDocumentItem("file:///papers.bib", "plaintext", 1, "@book{構成, title={The 概要}}")
        e.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await until(lambda: "does not check .bib files" in e.messages)
        assert not e.client.diagnostics


async def test_model_is_switched_off_and_on_without_a_restart(set_user_settings):
    async with editor() as e:
        await e.open("Whenever she was hungry, which was often, my late grandmother 焼く a pie.")
        orders = []
        for setting in ("model = true", "model = false", "model = true "):
            set_user_settings(setting)
            orders.append(list(map(first_word, await e.actions(63))))
        assert orders[0] == orders[2] != orders[1]


async def test_file_name_tells_a_markup_that_the_editor_does_not_know():
    async with editor() as e:
        assert e.covered(await e.open(r"See \ref{構成} for \my{概要}.", "file:///paper.tex", "plaintext")) == []
        e.configure(latex_macros={"my": "prose"})
        assert e.covered(await e.diagnostics()) == ["概要"]


async def test_offline_server_says_why_and_takes_the_model_when_it_comes(installed, cache_without_model):
    async with editor() as e:
        await e.open("Whenever she was hungry, which was often, my late grandmother 焼く a pie.")
        without = list(map(first_word, await e.actions(63)))
        await until(lambda: "HF_HUB_OFFLINE" in e.messages)
        MODERNBERT.folder.symlink_to(installed / MODERNBERT.folder.name, target_is_directory=True)
        with_model = list(map(first_word, await e.actions(63)))
        assert without != with_model
        assert with_model == [each.text for each in Engine().check(e.text).flags[0].suggestions]


async def test_document_without_spans_starts_no_set_up(empty_cache):
    async with editor() as e:
        assert await e.open("これは日本語の文書です。") == []
        await asyncio.sleep(0.5)
        assert (e.messages, empty_cache.exists()) == ("", False)
