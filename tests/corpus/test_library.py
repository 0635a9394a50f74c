"""Adding, updating and removing corpora, through the API and the command line."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from documents import pdf
from yakugo import Corpora, CorpusError, InputError, check_health, installation
from yakugo.corpora.store import Store
from yakugo_corpus import tagging, writer

SAMPLES = Path(__file__).parent / "samples"

# Dies, as if killed, at the given call of the given function.
KILLED = """
import os, sys, yakugo
from yakugo_corpus import catalogue, tagger, tagging, writer
writer.SEGMENT_TOKENS, writer.BLOCK_CHARACTERS, tagging.BLOCKS_AT_ONCE = 300, 100, 2
owner = {"change": catalogue.Catalogue, "tag_codes": tagger.Tagger, "_sweep": writer.Writer}[name := sys.argv[1]]
real, left = getattr(owner, name), list(range(int(sys.argv[2]) - 1))
setattr(owner, name, lambda *a, **k: real(*a, **k) if left and left.pop() >= 0 else os._exit(9))
yakugo.Corpora().add("papers", "papers")
"""


@pytest.fixture(autouse=True)
def tagged_sentences(tagger, monkeypatch):
    """Spares each test the loading of the tagger, and lists what it tags."""
    seen, tag_codes = [], tagger.tag_codes
    monkeypatch.setattr(tagger, "tag_codes", lambda sentences: seen.extend(sentences) or tag_codes(sentences))
    monkeypatch.setattr(installation, "open_tagger", lambda progress: tagger)
    return seen


@pytest.fixture
def papers():
    Path("papers/日本 語").mkdir(parents=True)
    Path("papers/a.txt").write_text("She read the book. He reads a very long book. They read. Book one is here.")
    Path("papers/日本 語/b.md").write_text("# Rain\n\nWe make heavy use of *rain*. Heavy use of salt hurts.")
    Path("papers/c.pdf").write_bytes(pdf(["We saw heavy losses of life."]))
    return Path("papers")


def test_commands_from_adding_to_removing(run, papers):
    (papers / "broken.pdf").write_text("no PDF")
    (papers / "figure.png").touch()
    added = run("corpus", "add", papers, "--name", "my papers")
    assert (added.returncode, added.stdout) == (0, "my papers: 3 files added, 1 skipped\n")
    assert all(text in added.stderr for text in ("broken.pdf", ".png", "Tagging"))
    record = json.loads(run("corpus", "query", "read*VB *3 book", "--format", "json").stdout)
    assert (record["query"], record["hits"]) == ("read*VB *3 book", 2)
    assert {(e["text"][e["start"] : e["end"]], Path(e["file"]).name) for e in record["examples"]} == {
        ("read the book", "a.txt"),
        ("reads a very long book", "a.txt"),
    }
    shown = run("corpus", "query", "heavy * of", "--corpus", "my papers").stdout
    assert [line.split()[:2] for line in shown.splitlines()[:4] if line] == [
        ["3", "hits"],
        ["use", "2"],
        ["losses", "1"],
    ]
    assert "We make heavy use of rain." in shown
    assert run("corpus", "list").stdout.split()[:6] == ["my", "papers", "3", "files", "34", "words"]
    malformed = run("corpus", "query", "heavy *x")
    assert (malformed.returncode, "column 7" in malformed.stderr) == (2, True)
    assert "You have: my papers" in run("corpus", "remove", "my paper").stderr
    assert run("corpus", "remove", "my papers").returncode == 0
    assert run("corpus", "list", "--format", "json").stdout == ""
    assert (papers / "a.txt").exists()


def test_adding_again_takes_only_what_changed(papers, tagged_sentences, home):
    corpora = Corpora()
    corpora.add(papers, "papers")
    tagged_sentences.clear()
    (papers / "a.txt").write_text("She sold the book.")
    (papers / "c.pdf").unlink()
    (papers / "日本 語/b.md").touch()
    changes = corpora.add("./papers/", "papers")
    assert (changes.added, changes.unchanged, changes.forgotten, tagged_sentences) == (1, 1, 1, ["She sold the book."])
    assert [corpora.count(q) for q in ("read", "sell*VB", "heavy /NN of", "losses")] == [0, 1, 2, 0]
    assert not any(b"losses" in path.read_bytes() for path in home.rglob("*.words"))
    assert str(corpora.add(papers, "papers")) == "0 files added, 2 unchanged"


def test_other_folders_stay_and_a_moved_one_is_followed(papers, tagged_sentences):
    corpora = Corpora()
    corpora.add(papers, "papers")
    Path("more.txt").write_text("A heavy fall of snow came.")
    corpora.add("more.txt", "papers")
    tagged_sentences.clear()
    corpora.add(papers.rename("moved"), "papers")
    assert (corpora.count("heavy * of"), tagged_sentences) == (4, [])
    assert Path(corpora.query("she read").examples[0].file).exists()


def test_missing_or_unopenable_files_lose_nothing(papers):
    corpora = Corpora()
    corpora.add(papers, "papers")
    (papers / "a.txt").unlink()
    (papers / "a.txt").symlink_to("a drive that is not there")
    assert "a.txt" in corpora.add(papers, "papers").skipped[0]
    shutil.rmtree(papers)
    with pytest.raises(InputError, match="no such file or folder"):
        corpora.add(papers, "papers")
    assert corpora.count("book") == 3


def test_corpora_are_counted_apart_or_together(papers):
    corpora = Corpora()
    corpora.add(papers / "c.pdf", "../One")
    corpora.add(papers, "../one")
    assert [corpora.count("heavy", name) for name in ("../One", "../one", None)] == [1, 3, 4]
    corpora.remove("../one")
    assert (corpora.count("heavy"), [summary.name for summary in corpora.list()]) == (1, ["../One"])


def test_nothing_is_made_of_nothing():
    Path("empty").mkdir()
    Path("empty/a.txt").write_text("日本語だけです。")
    corpora = Corpora()
    with pytest.raises(InputError, match="no English text"):
        corpora.add("empty", "empty")
    with pytest.raises(InputError, match="needs a name"):
        corpora.add("empty", "built-in")
    assert corpora.list() == []


def test_new_user_can_count_in_the_built_in_phrases():
    corpora = Corpora()
    assert corpora.count("heavy rain", "built-in") > corpora.count("strong rain", "built-in")
    for query, corpus in (("heavy rain", None), ("heavy *", "built-in")):
        with pytest.raises(CorpusError, match="yakugo corpus add"):
            corpora.query(query, corpus)


def test_words_are_searchable_while_the_tags_follow(papers):
    reader, seen = Corpora(), []

    def progress(step, share):
        if step.startswith("Tagging") and not seen:
            seen.append(reader.count("heavy * of"))
            with pytest.raises(CorpusError, match="not yet tagged"):
                reader.count("heavy /NN")
            with pytest.raises(CorpusError, match="another process"):
                reader.remove("papers")

    Corpora(progress=progress).add(papers, "papers")
    assert (seen, reader.count("heavy /NN")) == ([3], 3)


def test_open_index_outlives_its_files(papers):
    Corpora().add(papers, "papers")
    index = Store().index()
    Corpora().remove("papers")
    assert index.count(("heavy",)) == 3


def test_without_the_tagger_the_words_are_kept(run, papers, cache_without_model):
    done = run("corpus", "add", papers, "--name", "papers")
    assert (done.returncode, "the words can be searched" in done.stderr) == (2, True)
    assert (Corpora().count("book"), "not yet tagged" in run("corpus", "list").stdout) == (3, True)


@pytest.mark.parametrize(("function", "call"), [("change", 1), ("change", 3), ("_sweep", 2), ("tag_codes", 9)])
def test_killed_adding_goes_on(papers, tagged_sentences, monkeypatch, home, function, call):
    corpora = Corpora()
    corpora.add(papers, "papers")
    (papers / "a.txt").write_text("".join(f"She sold book {number} today. " for number in range(150)))
    assert subprocess.run([sys.executable, "-c", KILLED, function, str(call)]).returncode == 9
    assert corpora.count("heavy * of") == 3
    assert not (corpora.count("she read") and corpora.count("she sold"))
    tagged_sentences.clear()
    monkeypatch.setattr(tagging, "BLOCKS_AT_ONCE", 2)
    corpora.add(papers, "papers")
    assert [corpora.count(query) for query in ("she sell*VB", "she read", "heavy /NN of")] == [150, 0, 3]
    assert (len(tagged_sentences) < 150) == (function == "tag_codes")
    assert (
        len(list(home.rglob("*.words"))) == len(list(home.rglob("*.tags"))) == len(list(home.glob("corpora/*/*"))) / 2
    )


def test_file_that_breaks_halfway_leaves_nothing(papers, monkeypatch):
    monkeypatch.setattr(writer, "SEGMENT_TOKENS", 50)
    monkeypatch.setattr(writer, "BLOCK_CHARACTERS", 50)
    monkeypatch.setattr("yakugo.readers.pieces.PIECE_BYTES", 100)
    (papers / "b.txt").write_bytes(b"A zebra ran home.\n" * 99 + b"\0")
    corpora = Corpora()
    assert len(corpora.add(papers, "papers").skipped) == 1
    assert (corpora.count("zebra"), corpora.count("book")) == (0, 3)


def test_damaged_corpus_is_named_and_can_be_removed(run, papers, home):
    Corpora().add(papers, "papers")
    next(home.rglob("*.words")).write_bytes(b"damaged")
    assert 'Remove the corpus "papers"' in run("corpus", "query", "book").stderr
    assert [check.part for check in check_health() if check.state == "broken"] == ["corpora"]
    done = run("suggest", "She read the 本.", "--no-model")
    assert ("She read the book." in done.stdout, "corpora are left out" in done.stderr) == (True, True)
    Corpora().remove("papers")
    assert Corpora().list() == []


def test_later_format_is_refused_and_left_as_it_is(papers, home):
    Corpora().add(papers, "papers")
    with closing(sqlite3.connect(home / "corpora/catalogue.db")) as catalogue:
        catalogue.execute("pragma user_version = 99")
    before = {path: path.read_bytes() for path in home.rglob("*.*")}
    for work in (lambda c: c.add(papers, "papers"), lambda c: c.remove("papers"), lambda c: c.count("book")):
        with pytest.raises(CorpusError, match="newer yakugo"):
            work(Corpora())
    assert {path: path.read_bytes() for path in before} == before


def test_format_1_opens_whole_and_takes_more(papers, home):
    shutil.copytree(SAMPLES / "format-1", home / "corpora")
    corpora = Corpora()
    for _ in range(2):
        (example,) = corpora.query("mouse*NN do*VB n't /VB *2 café").examples
        assert example[:3] == ("The well-known mice didn’t go to the Café.", "/papers/a.txt", "sample")
        assert corpora.count("it rained") == 2
        corpora.add(papers, "sample")
