"""Each command gives the same result however its files were saved, and wherever they lie."""

from pathlib import Path

import pytest

import yakugo
from yakugo import files

DRAFT = "# 実験結果\n\nThe 速度 is high.\nWe saw the same 結果\nin each of the trials that we made last year.\n"
JAPANESE, ENGLISH = "猫が寝る。\n犬が走る。\n", "A cat sleeps.\nA dog runs.\n"
TABLE = "用語一覧\n\n英語\t日本語\nA cat sleeps.\t猫が寝る。\n\t\nA dog runs.\t犬が走る。\n"


def results(folder, encoding, line_end, case, engine):
    def saved(name, text):
        (path := folder / case(name)).write_bytes(text.replace("\n", line_end).encode(encoding))
        return path

    folder.mkdir()
    (folder / "yakugo.toml").write_bytes(f'keep = ["速度"]{line_end}'.encode(encoding))
    (folder / "yakugo-glossary.tsv").write_bytes(f"実験結果\tfindings{line_end}".encode(encoding))
    original = files.read(draft := saved("a.md", DRAFT))
    files.write_edits(draft, original, engine.check(original.text, "markdown", yakugo.load_settings(folder)).edits)
    yakugo.Corpora().add(saved("b.txt", "We thank Dr. 森田 for\nthe heavy use of it.\n"), folder.name)
    tables = [
        saved(name, TABLE.replace("\t", mark)) for name, mark in (("c.tsv", "\t"), ("c.csv", ","), ("d.csv", ";"))
    ]
    return {
        "fixed": draft.read_bytes().decode(encoding).replace(line_end, "\n"),
        "corpus": yakugo.Corpora().query("heavy use", folder.name).examples[0].text,
        "aligned": yakugo.format_alignment(yakugo.align(saved("ja.txt", JAPANESE), saved("en.txt", ENGLISH))),
        "pairs": list(yakugo.read_pairs(tables)),
        "terms": [list(yakugo.stored_terms(yakugo.import_dictionary(table, "a").name)) for table in tables],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_as_japanese_windows_saves_them(encoding, tmp_path, monkeypatch):
    monkeypatch.setenv("YAKUGO_HOME", str(tmp_path / "山田 太郎" / "50% #1"))
    engine = yakugo.Engine(use_model=False, warn=pytest.fail)
    clean = results(tmp_path / "clean", "utf-8", "\n", str, engine)
    assert clean["fixed"].startswith("# Findings\n\nThe 速度 is high.\nWe saw the same result")
    assert results(tmp_path / "論文 の 下書き", encoding, "\r\n", str.upper, engine) == clean


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_pipe_in_any_encoding(encoding, run):
    done = run("fix", "--no-model", "-", stdin="The 速度 is high.\r\n".encode(encoding))
    assert done.stdout == "The speed is high.\r\n"


@pytest.mark.parametrize(
    "data",
    [
        "He gets some 運動".encode()[:-1],
        "The 速度 is high.\n".encode() + "He gets some 運動.".encode("cp932"),
        "He gets some 運動.".encode("utf-16-le"),
    ],
    ids=["cut short", "two encodings", "no byte order mark"],
)
def test_file_that_is_no_text_in_one_encoding_is_never_called_clean(data, run):
    Path("a.txt").write_bytes(data)
    done = run("check", "--no-model", "a.txt")
    assert (done.returncode, "encoding" in done.stderr) == (2, True)
