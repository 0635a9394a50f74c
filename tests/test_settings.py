import subprocess
from pathlib import Path

import pytest

from yakugo import Settings, SettingsError, keep_word, load_settings

# As release 0.1.0 writes and reads it. Every later release must open it whole.
FORMAT_1 = 'version = 1\n# Martial arts\nkeep = ["柔道"]\nsuggestions = 3\nmodel = false\n'


@pytest.fixture
def user_file(home):
    home.mkdir()
    return home / "yakugo.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_format_1_opens_however_it_was_saved(user_file, encoding):
    user_file.write_text(FORMAT_1, encoding=encoding, newline="\r\n")
    assert load_settings() == Settings(keep=frozenset({"柔道"}), suggestions=3, model=False)


def test_project_overrides_editor_and_user_and_kept_words_add_up(user_file):
    user_file.write_text(FORMAT_1, encoding="utf-8")
    Path("paper/sections").mkdir(parents=True)
    Path("paper/yakugo.toml").write_text('keep = ["剣道"]\nsuggestions = 5', encoding="utf-8")
    editor = {"keep": ["ｶﾗﾃ"], "suggestions": 4}
    assert load_settings(None, editor).suggestions == 4
    assert load_settings(Path("paper/sections"), editor) == Settings(frozenset({"柔道", "剣道", "カラテ"}), 5, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("keep = 3", '"keep" must be a list'),
        ("sugestions = 3", 'no setting "sugestions"'),
        ("colour = 1\nversion = 2", "newer yakugo"),
        ("keep = [", "not valid TOML"),
    ],
)
def test_bad_file_is_named_and_never_overwritten(user_file, text, cause):
    user_file.write_text(text)
    for use in (load_settings, lambda: keep_word("柔道")):
        with pytest.raises(SettingsError, match=cause):
            use()
    assert user_file.read_text() == text


def test_project_cannot_switch_the_download_on():
    Path("yakugo.toml").write_text("model = true")
    with pytest.raises(SettingsError, match="can only be set in"):
        load_settings(Path())


def test_keeping_a_word_leaves_the_rest_of_the_file(user_file):
    user_file.write_text(FORMAT_1, encoding="utf-8")
    keep_word('剣道"]')
    assert user_file.read_text(encoding="utf-8") == FORMAT_1.replace('"柔道"', '"柔道", "剣道\\"]"')


def test_processes_that_keep_words_at_once_lose_none():
    groups = [[f"{word}{number}" for number in range(15)] for word in ("閾値", "試料", "柔道")]
    processes = [subprocess.Popen(["yakugo", "keep", *words]) for words in groups]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert load_settings().keep == set().union(*groups)
