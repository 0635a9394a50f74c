"""The ranking follows the writer: their corpus, their draft, and the choices that they accepted."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import yakugo
from editor import editor, until
from yakugo import Choice, Corpora, forget_choices, list_choices
from yakugo.choices import remember

SAMPLE = Path(__file__).with_name("samples") / "choices-1.db"
OPEN = "The 手法 is simple."


def texts(engine, text):
    return [suggestion.text for suggestion in engine.check(text).flags[-1].suggestions]


def score(engine, text, english):
    return next(s.score for s in engine.check(text).flags[-1].suggestions if s.text == english)


def accept(engine, text, english):
    engine.accept(next(s for s in engine.check(text).flags[0].suggestions if s.text == english))


def test_corpus_lifts_its_own_term_and_leaves_other_senses(engine, tmp_path):
    sentence, other_sense = "We washed each 試料 twice.", "He gets some 運動 at the gym."
    assert texts(engine, sentence)[0] == "sample"
    lines = (
        f"We {verb} each specimen {way}. The specimen showed no motion under the lens."
        for verb in ("washed", "stained", "weighed", "dried", "cut", "froze")
        for way in ("twice", "by hand", "in water", "overnight", "at once")
    )
    (tmp_path / "lab.txt").write_text("\n".join(lines), encoding="utf-8")
    Corpora().add(tmp_path / "lab.txt", "lab")
    writer = yakugo.Engine()
    assert texts(writer, sentence)[0] == "specimen"
    assert texts(writer, other_sense)[0] == "exercise"


def test_word_that_the_draft_uses_rises(engine):
    draft = "Our technique has two steps.\n\nBoth techniques were tried.\n\nThat technique failed.\n\n"
    assert score(engine, draft + OPEN, "technique") > 1.5 * score(engine, OPEN, "technique")


def test_word_in_code_does_not_count_as_used(engine):
    (flag,) = engine.check(f"```\ntechnique technique\n```\n\n{OPEN}", "markdown").flags
    assert flag.suggestions[0].score == pytest.approx(engine.check(OPEN).flags[0].suggestions[0].score)


def test_accepted_word_rises_in_any_form_until_it_is_cleared(engine, run):
    before = texts(engine, "We compared two 手法.")
    for _ in range(4):
        accept(engine, OPEN, "technique")
    assert (before[0], texts(engine, "We compared two 手法.")[0]) == ("methods", "techniques")
    assert run("choices").stdout.split() == ["手法", "technique", "4.0"]
    assert run("choices", "--clear").stderr == "Erased 1 choice.\n"
    assert texts(engine, "We compared two 手法.") == before


def test_accepted_word_does_not_override_another_sense(engine):
    accept(engine, "The no-nuke 運動 is as active as ever.", "movement")
    assert texts(engine, "He gets some 運動 at the gym.")[0] == "exercise"


def test_endings_share_their_choices(engine):
    accept(engine, "She 提案した a new plan yesterday.", "suggested")
    assert list_choices() == [Choice("提案する", "suggest", 1)]
    assert (forget_choices("運動"), forget_choices("提案"), list_choices()) == (0, 1, [])


def test_change_of_mind_soon_wins():
    for english in ["method"] * 3 + ["technique"] * 2:
        remember("手法", english)
    assert [choice.english for choice in list_choices()] == ["technique", "method"]


def test_no_sentence_is_stored_and_clearing_leaves_no_trace(engine, home):
    accept(engine, "The secret 手法 is simple.", "technique")
    assert b"secret" not in (home / "choices.db").read_bytes()
    forget_choices()
    assert b"technique" not in (home / "choices.db").read_bytes()


def test_nothing_is_stored_or_used_with_remember_off(engine, home, set_user_settings):
    before = score(engine, OPEN, "technique")
    remember("手法", "technique")
    set_user_settings("remember = false")
    accept(engine, OPEN, "method")
    assert (score(engine, OPEN, "technique"), list_choices()) == (before, [Choice("手法", "technique", 1)])


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(remember, ["試料"] * 20, ["specimen"] * 20))
    assert list_choices() == [Choice("試料", "specimen", 20)]


def test_format_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLE, home / "choices.db")
    assert list_choices() == [Choice("手法", "technique", 2), Choice("手法", "method", 0.25)]


@pytest.mark.parametrize("fault", ["newer yakugo", "not a database"])
def test_unusable_choices_are_named_and_left_as_they_are(home, run, fault):
    home.mkdir()
    path = home / "choices.db"
    if fault == "newer yakugo":
        with closing(sqlite3.connect(path)) as database:
            database.execute("pragma user_version = 2")
    else:
        path.write_text("This is no database, but it is long enough to be read as one." * 9)
    stored = path.read_bytes()
    cleared, suggested = run("choices", "--clear"), run("suggest", "--no-model", OPEN)
    assert (cleared.returncode, suggested.returncode, path.read_bytes()) == (2, 0, stored)
    assert fault in cleared.stderr
    assert fault in suggested.stderr


async def test_editor_remembers_the_quick_fix_that_was_taken():
    async with editor() as e:
        await e.open("It is a 効率的な method.")
        taken = next(action for action in await e.actions(8) if action.title.startswith("effective"))
        e.apply(taken.edit)
        await until(list_choices)
        assert (e.text, list_choices()) == ("It is an effective method.", [Choice("効率的", "effective", 1)])


async def test_editor_takes_neither_typing_nor_replace_all_for_a_choice():
    async with editor() as e:
        await e.open(OPEN)
        await e.actions(4)
        e.type(4, 6, "banana")
        e.type(4, 10, "手法")
        await e.actions(4)
        await e.execute("yakugo.replaceAll", uri=e.uri)
        await e.actions(0)
        assert (e.text, list_choices()) == ("The method is simple.", [])
