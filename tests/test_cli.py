"""The installed command, run as a user runs it."""

import json
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from yakugo import Edit, InputError, files

DRAFT = "One line.\r\n\r\nHe gets some 運動 at the gym.\r\n"


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_suggest_shows_the_ranking_and_the_best_sentence(run):
    done = run("suggest", "He gets some 運動 at the gym.")
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert (lines[0], lines[2].split()[0], lines[-1]) == ("運動", "exercise", "He gets some exercise at the gym.")


def test_check_reports_code_points_from_one(run):
    done = run("check", write("草稿 1.MD", "`例`\n\n😀 He gets some 運動 at the gym."), "--format", "json")
    (record,) = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert record.pop("suggestions")[0]["text"] == "exercise"
    place = {"line": 3, "column": 16, "end_line": 3, "end_column": 18}
    assert record == {"file": "草稿 1.MD", **place, "code": "japanese", "text": "運動"}


def test_check_walks_folders_and_goes_on_after_a_bad_file(run):
    for name in ("a/b/c.md", "a/.git/d.txt", "a/node_modules/e.md", "a/f.py"):
        write(name, "A 猫 sleeps.")
    write("a/a.txt", "\0\0\0")
    done = run("check", "a", "missing.txt", "--no-model")
    assert done.returncode == 2
    assert [line.partition(" ->")[0] for line in done.stdout.splitlines()] == [
        f"{Path('a/b/c.md')}:1:3: Japanese in English text: 猫"
    ]
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [str(Path("a/a.txt")), "missing.txt"]


def test_clean_text_needs_no_set_up(run, empty_cache):
    done = run("check", write("a.txt", "All English."), write("b.md", "これは日本語です。"), write("c.txt", ""))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert not empty_cache.exists()


def test_english_text_loads_no_heavy_library():
    script = "import sys, yakugo.cli; yakugo.Engine().check('All English.'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "onnxruntime", "pygls", "spacy", "sqlite_utils", "sudachipy", "yakugo.readers"}.isdisjoint(loaded)


def test_fix_prints_the_text_and_names_what_it_left(run):
    done = run("fix", "-", stdin=f"{DRAFT}We thank Dr. 東.".encode("cp932"))
    assert done.stdout == f"{DRAFT}We thank Dr. 東.".replace("運動", "exercise")
    assert done.stderr.startswith("-:4:14: left 東 alone")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "cp932"),
        ("", "euc_jp"),
    ],
)
def test_write_keeps_encoding_line_ends_permissions_and_links(run, mark, encoding):
    text = f"{mark}{DRAFT}Kyoto (京都) is old."
    path = write("real/a.txt", text, encoding)
    path.chmod(0o640)
    Path("link.txt").symlink_to(path)
    assert run("fix", "link.txt", "--write").returncode == 0
    assert path.read_bytes() == text.replace("運動", "exercise").encode(encoding)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert Path("link.txt").is_symlink()
    assert list(path.parent.iterdir()) == [path]


def test_write_keeps_a_character_that_has_two_codes():
    data = b"\xfb\xfc and " + "猫".encode("cp932")
    assert files.decode(data, "a").edited([Edit(6, 7, "cat")]) == b"\xfb\xfc and cat"


def test_write_refuses_what_the_encoding_cannot_hold():
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        files.decode("A 喫茶店.".encode("cp932"), "a").edited([Edit(2, 5, "café")])


def test_write_refuses_a_file_that_changed_meanwhile():
    original = files.read(write("a.txt", "A 猫."))
    path = write("a.txt", "A 猫 and more.")
    with pytest.raises(InputError, match="changed meanwhile"):
        files.write_edits(path, original, [Edit(2, 3, "cat")])
    assert path.read_text(encoding="utf-8") == "A 猫 and more."


def test_cp1252_that_is_also_cp932_keeps_every_byte(run):
    path = write("a.txt", "We don’t know the model’s size.", "cp1252")
    data = path.read_bytes()
    assert "--encoding cp932" in run("fix", path, "--write").stderr
    assert run("fix", path, "--write", "--encoding", "cp1252").returncode == 0
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.bib", [], "does not check .bib files"),
        ("a.txt", ["--encoding", "ascii"], "not text in ascii"),
        ("a.txt", ["--encoding", "klingon"], "no encoding"),
    ],
)
def test_bad_input_gets_a_clear_error(run, name, options, cause):
    done = run("fix", write(name, DRAFT), *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_output_is_utf8_whatever_the_locale(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "運動" in run("check", write("a.txt", DRAFT), "--no-model").stdout


def test_keep_and_unkeep(run):
    path = write("a.txt", "He does 柔道 daily.")
    run("keep", "柔道")
    assert (run("check", path).returncode, run("keep").stdout.split()) == (0, ["柔道"])
    run("keep", "--remove", "柔道")
    assert run("check", path, "--no-model").returncode == 1
