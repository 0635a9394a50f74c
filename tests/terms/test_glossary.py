"""How the user's terms steer the offers, how they are stored, and the whole loop in an editor."""

import asyncio
import shutil
from pathlib import Path

import pytest
from lsprotocol import types

import yakugo
from editor import editor
from yakugo import Term

SAMPLES = Path(__file__).parent.parent / "samples"


def first(engine, sentence):
    return engine.suggest(sentence).flags[0].suggestions[0]


@pytest.mark.parametrize(
    ("term", "sentence", "wanted"),
    [
        (("運動", "drive"), "The no-nuke 運動 is as active as ever.", "drive"),
        (("恒温槽", "thermobath"), "Two 恒温槽 were used.", "thermobaths"),
        (("検証する", "cross-check"), "She 検証した the results.", "cross-checked"),
        (("ﾎｹﾞ丸", "hoge ship"), "ホゲ丸 is a small boat.", "Hoge ship"),
        (("@0の改良", "upgrade of @0"), "We report the 橋の改良 here.", "upgrade of "),
    ],
)
def test_a_term_comes_first_inflected_and_at_once(engine, term, sentence, wanted):
    assert first(engine, sentence).source != "glossary"
    yakugo.add_term(*term)
    assert (first(engine, sentence).text[: len(wanted)], first(engine, sentence).source) == (wanted, "glossary")
    assert yakugo.remove_term(term[0]) == 1
    assert first(engine, sentence).source != "glossary"


def test_a_term_serves_within_a_phrase(engine):
    yakugo.add_term("恒温槽", "thermobath")
    assert "thermobath" in first(engine, "The 恒温槽の温度 was low.").text


@pytest.mark.parametrize(("score", "wanted"), [(0.97, "drive"), (0.4, "movement")])
def test_a_mined_term_weighs_by_its_score(engine, score, wanted):
    yakugo.save_terms([Term("運動", "drive", "noun", score=score)])
    assert first(engine, "The no-nuke 運動 is as active as ever.").text == wanted


def test_mining_never_replaces_what_the_user_entered():
    yakugo.add_term("棚", "rack", "ours")
    assert yakugo.save_terms([Term("棚", "rack", score=0.4)]) == 0
    assert [(term.note, term.source) for term in yakugo.stored_terms()] == [("ours", "glossary")]


def test_a_projects_file_comes_first_and_keeps_its_form(engine):
    old = "英語\t日本語\r\nrecipe\t手法".encode("cp932")
    (file := Path("yakugo-glossary.tsv")).write_bytes(old)
    yakugo.add_term("手法", "trick")
    yakugo.add_term("棚", "rack", project=".")
    assert file.read_bytes() == old + "\r\nrack\t棚\r\n".encode("cp932")
    assert [first(engine, f"This {word} is new.").text for word in ("手法", "棚")] == ["recipe", "rack"]


def test_the_first_formats_open(home, engine):
    shutil.copytree(SAMPLES / "terms-1", home)
    shutil.copy(home / "yakugo-glossary.tsv", ".")
    assert [(*term[:2], term.source) for term in yakugo.look_up("試作棚")] == [
        ("試作棚", "mock-up rack", "project glossary"),
        ("試作棚", "test shelf", "glossary"),
        ("試作棚", "trial shelf", "mined"),
        ("試作棚", "prototype shelf", "dictionary: 和英"),
    ]


async def test_align_mine_save_and_see_the_term_first(tmp_path):
    source, english = (Path(shutil.copy(SAMPLES / f"report.{each}.md", tmp_path)).as_uri() for each in ("ja", "en"))
    async with editor() as e:
        await e.open("Both of the 恒温槽 were kept in the dark.")
        assert not (await e.actions(12))[0].title.startswith("thermobath")
        aligned = await e.execute("yakugo.alignFiles", source=source, english=english)
        mined = await e.execute("yakugo.mineCollocations", uris=[aligned["output"]])
        assert (await e.execute("yakugo.mineCollocations", uris=[english, source]))["entries"] > 5
        assert (await e.execute("yakugo.saveToGlossary", uri=mined["output"]))["terms"] == mined["entries"]
        assert (await e.actions(12))[0].title.startswith("thermobaths · mined")
        assert "恒温槽を使わず" in (await e.ask(types.TEXT_DOCUMENT_HOVER, 12)).contents.value


async def test_the_code_action_adds_the_english_that_shows(tmp_path):
    async with editor() as e:
        await e.open("She 提案した a plan.", (tmp_path / "a.txt").as_uri())
        *_, action = await e.actions(4, only=["refactor.glossary"])
        assert action.title == "Add to the project's glossary"
        await e.execute("yakugo.addToGlossary", line=0, character=4, project=True)
    assert Path("yakugo-glossary.tsv").read_text(encoding="utf-8").splitlines()[1:] == ["提案する\tpropose"]


async def test_two_servers_and_a_command_lose_no_write(run, tmp_path):
    words = [f"用語{number}" for number in range(21)]
    async with editor() as one, editor() as other:
        for e in (one, other):
            await e.open("Text.", (tmp_path / "a.txt").as_uri())
        await asyncio.gather(
            *(asyncio.to_thread(run, "glossary", "add", words[0], "term", *flag) for flag in ([], ["--project"])),
            *(
                (one, other)[number % 2].execute("yakugo.addToGlossary", japanese=word, english="term", project=project)
                for number, word in enumerate(words[1:])
                for project in (False, True)
            ),
        )
    assert [len(yakugo.look_up(word)) for word in words] == [2] * len(words)
