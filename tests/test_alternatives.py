"""Comparing an English word with its near-synonyms, and a preposition with others."""

import json

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import editor
from yakugo import Engine, InputError, Settings, apply_edits, list_choices


@pytest.mark.parametrize(
    ("sentence", "word", "best"),
    [
        ("These results show that the drug works.", "show", "These results show that the drug works."),
        ("It has a big effect on the results.", "big", "It has a large effect on the results."),
        ("The time depends in the size.", "in", "The time depends on the size."),
        ("It has an effect to the results.", "effect", "It has an effect on the results."),
        ("We discuss about the problem.", "discuss", "We discuss the problem."),
    ],
)
@pytest.mark.parametrize("use_model", [True, False])
def test_best_wording_comes_first(engine, sentence, word, best, use_model):
    suggestions = (engine if use_model else Engine(use_model=False)).compare(sentence, word).suggestions
    assert best in [apply_edits(sentence, each.edits) for each in suggestions[: 1 if use_model else 3]]


def test_alternatives_keep_the_form_and_hold_no_opposite(engine):
    texts = [each.text for each in engine.compare("Showing it was hard.", "showing").suggestions]
    assert ("Demonstrating" in texts, all(text.istitle() and text.endswith("ing") for text in texts)) == (True, True)
    texts = [
        each.text for each in engine.compare("The cost increased.", "increased", Settings(suggestions=20)).suggestions
    ]
    assert ("rose" in texts, {"decreased", "fell", "reduced"} & set(texts)) == (True, set())


def test_writers_own_word_is_always_listed(engine):
    suggestions = engine.compare("It depends over the size.", "over", Settings(suggestions=2)).suggestions
    assert [(each.text, each.source) for each in suggestions] == [("on", "synonyms"), ("over", "yours")]
    assert [each.text for each in engine.compare("The zorblic one.", "zorblic").suggestions] == ["zorblic"]


def test_word_must_be_in_the_sentence(engine):
    with pytest.raises(InputError, match="not one English word"):
        engine.compare("It shows it.", "show")


def test_command_gives_each_its_nuance(run):
    record = json.loads(run("compare", "These results show that it works.", "show", "--format", "json").stdout)
    assert "実証する" in next(each["sense"] for each in record["suggestions"] if each["text"] == "demonstrate")


async def test_compared_word_is_served_like_a_span_until_the_next_change():
    async with editor() as e:
        await e.open("It has a **big** effect on `code`.", language="markdown")
        assert not await e.actions(12, only=None, trigger_kind=types.CodeActionTriggerKind.Automatic)
        assert [action.title for action in await e.actions(12, only=None)] == ['Compare alternatives to "big"']
        with pytest.raises(JsonRpcException, match="select one English word"):
            await e.execute("yakugo.compareAlternatives", line=0, character=30)
        selection = {"start": {"line": 0, "character": 11}, "end": {"line": 0, "character": 14}}
        first, *_ = await e.execute("yakugo.compareAlternatives", range=selection)
        assert (first["text"], "大きい" in first["nuance"], "large" in e.messages) == ("large", True, True)
        assert "**large**" in (await e.ask(types.TEXT_DOCUMENT_HOVER, 12)).contents.value
        e.apply((await e.actions(12))[0].edit)
        assert (e.text, list(await e.actions(12)), list_choices()) == ("It has a **large** effect on `code`.", [], [])
