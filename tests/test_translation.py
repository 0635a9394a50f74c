"""The catalogue of Japanese messages stays in step with the code."""

import ast
import re
from pathlib import Path

import pytest

from editor import editor
from yakugo.translation import catalogue, in_japanese, translator

ROOT = Path(__file__).parent.parent
SOURCES = [path for folder in ("server/yakugo", "corpus_index") for path in (ROOT / folder).rglob("*.py")]
SAID_BY = ("say", "tell", "tell_once", "_tell", "work_done_progress", "command", "progress", "_progress")
# What only the command line and the Python API reach.
NOT_IN_EDITORS = re.compile(
    r"/cli/|yakugo/aligning|cluster|evaluation|health|engine|method\.py|markup/__init__|corpus/results"
    r"|terminology|rcl|jmdict"
)


def pattern(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value.replace("{:,}", "{}") if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def nodes(paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def test_each_error_and_message_has_its_japanese():
    calls = [n for n in nodes(p for p in SOURCES if not NOT_IN_EDITORS.search(p.as_posix())) if isinstance(n, ast.Call)]
    names = [(ast.unparse(call.func).rpartition(".")[2], call.args[:2]) for call in calls]
    is_ours = re.compile(r"(Input|Settings|Setup|Corpus|Web|Vocabulary|Yakugo)Error").fullmatch
    said = {pattern(each) for name, arguments in names if name in SAID_BY or is_ours(name) for each in arguments}
    messages = [text.replace("{}", "1") for text in said if re.search("[a-z]+ [a-z]", text)]
    assert len(messages) > 50
    assert [message for message in messages if in_japanese(message) == message] == []


def test_each_entry_is_of_the_code_and_loses_no_part():
    code = "\n".join(map(pattern, nodes(SOURCES)))
    for english, japanese in catalogue().items():
        assert [part for part in english.split("{}") if part.strip(" .:s") not in code] == [], english
        assert sorted(re.findall(r"\{(\d)", japanese)) == list(map(str, range(english.count("{}")))), english


@pytest.mark.parametrize(("locale", "is_japanese"), [("ja", True), ("ja_JP.UTF-8", True), ("jam", False), ("", False)])
def test_locale_chooses_the_language(locale, is_japanese):
    assert (translator(locale)("it is a note") == "メモです") == is_japanese


def test_a_writers_words_in_a_message_stay_as_they_are():
    assert in_japanese('3 hits for "it is a note {0}" (built-in)') == "「it is a note {0}」3 件（内蔵）"


async def test_messages_follow_the_editor_and_then_the_setting():
    async with editor(locale="ja") as e:
        (diagnostic,) = await e.open("It is a 例.")
        first, *_, replace_all = await e.actions(8, only=None)
        assert (diagnostic.message, first.title[:11]) == ("英文中の日本語: 例", "example · 「")
        assert replace_all.title.startswith("すべての日本語")
        e.configure(suggestions="many")
        await e.diagnostics()
        assert "エディターの設定: 「suggestions」の値 'many' は使えません。使える値: 1 から 20 までの整数" in e.messages
        e.configure(language="en")
        assert (await e.diagnostics())[0].message == "Japanese in English text: 例"
