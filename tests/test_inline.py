"""Inline suggestions, completion and hover, from the real server."""

from lsprotocol import types

from editor import editor, until
from yakugo import Corpora, list_choices

DRAFT = "The no-nuke 運動 is as active as ever before.\n\n😀 We obtain a効率的なalgorithm（要確認）."


def labels(hints):
    return [hint.label for hint in hints]


async def test_hint_follows_its_span_and_holds_the_edits():
    async with editor() as e:
        await e.open(DRAFT)
        first, second = await e.hints()
        assert (first.label, first.position, second.label) == ("movement", e.position(14), "efficient")
        e.change(second.text_edits[::-1])
        assert "obtain an efficient algorithm" in e.text
        await until(lambda: [choice.english for choice in list_choices()] == ["efficient"])


async def test_hint_at_the_cursor_comes_first_and_a_refresh_brings_the_rest():
    async with editor(refreshes=True) as e:
        await e.open("\n\n".join(f"The 速度 of car {number} rose." for number in range(60)) + "\n\nIt is a ")
        e.type(len(e.text), len(e.text), "例")
        hints = await e.hints()
        assert (hints[-1].label, len(hints) < 61) == ("example", True)
        while len(hints) < 61:
            await until(lambda: e.refreshes)
            e.refreshes.clear()
            hints = await e.hints()
        assert set(labels(hints)) == {"speed", "example"}


async def test_hints_wait_for_typing_to_pause():
    async with editor() as e:
        await e.open("It is a れ")
        overtaken = e.hints()
        e.type(8, 9, "例")
        assert (await overtaken, labels(await e.hints())) == (None, ["example"])


async def test_cycling_goes_round_and_the_edits_follow():
    async with editor() as e:
        await e.open(DRAFT)
        assert await e.execute("yakugo.cycleSuggestion", line=0, character=14) == "campaign"
        hint, _ = await e.hints()
        assert (hint.label.startswith("campaign 2/"), hint.text_edits[0].new_text) == (True, "campaign")
        last = await e.execute("yakugo.cycleSuggestion", line=0, character=14, step=-2)
        assert (await e.actions(13))[-1].title.startswith(last)
        assert await e.execute("yakugo.cycleSuggestion", line=0, character=2) is None


async def test_hints_can_be_turned_off():
    async with editor(refreshes=True, initialization_options={"inline": False}) as e:
        await e.open("It is a 例.")
        assert not await e.hints()
        e.configure(inline=True)
        await until(lambda: e.refreshes)
        assert labels(await e.hints()) == ["example"]


async def test_completion_replaces_the_span_that_ends_at_the_cursor():
    async with editor() as e:
        await e.open("It is a 例 of it.")
        assert not (await e.ask(types.TEXT_DOCUMENT_COMPLETION, 8)).items
        context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Invoked)
        inline, *_ = await e.ask(types.TEXT_DOCUMENT_INLINE_COMPLETION, 9, context=context)
        assert (inline.insert_text, e.covered([inline])) == ("an example", ["a 例"])
        first, second, *_ = (await e.ask(types.TEXT_DOCUMENT_COMPLETION, 9)).items
        assert (first.label, first.filter_text, first.sort_text < second.sort_text) == ("example", "例", True)
        e.change([first.text_edit, *first.additional_text_edits])
        assert e.text == "It is an example of it."


async def test_hover_has_nuance_hits_and_examples_that_stay_text(tmp_path):
    async with editor() as e:
        await e.open("Our results 示す that it works.")
        assert await e.ask(types.TEXT_DOCUMENT_HOVER, 2) is None
        page = (await e.ask(types.TEXT_DOCUMENT_HOVER, 12)).contents.value
        show, indicate, *_, advice = page.split("\n\n")
        assert show.startswith("**show**")
        assert ("見せる" in show, "指し示す" in indicate, "Add a corpus" in advice) == (True, True, True)
        assert 'hits for "our results show that"' in show
        (tmp_path / "a_b.txt").write_text("Their results show ![a](x) and <img> clearly.")
        Corpora().add(tmp_path / "a_b.txt", "papers")
        page = (await e.ask(types.TEXT_DOCUMENT_HOVER, 12)).contents.value
        assert r"> Their **results show** !\[a\](x) and \<img\> clearly. (a\_b.txt)" in page
        assert "Add a corpus" not in page
