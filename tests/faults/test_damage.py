"""A damaged cache is built again. A store of the user's that is damaged or newer is named, and stays as it is."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import yakugo
from yakugo import cache
from yakugo.progress import silent

TESTS = Path(__file__).parent.parent
# Each store, a command that reads it, and one that would write to it.
STORES = {
    "glossary.db": ("dict export", "glossary add 棚 shelf"),
    "dictionaries/*.db": ("dict list", None),
    "choices.db": ("choices", "choices --clear"),
    "corpora/catalogue.db": ("corpus list", "corpus add a.txt --name new"),
}


def made_newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("pragma user_version = 99")


DAMAGES = {
    "overwritten": lambda path: path.write_bytes(b"no database" * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:3000]),
    "newer": made_newer,
}


@pytest.fixture
def stored(home):
    shutil.copytree(TESTS / "samples" / "terms-1", home)
    shutil.copytree(TESTS / "corpus" / "samples" / "format-1", home / "corpora")
    shutil.copy(TESTS / "samples" / "choices-1.db", home / "choices.db")
    Path("a.txt").write_text("We saw heavy rain.")
    return home


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("store", STORES)
def test_store_is_named_and_left_alone_and_the_writer_goes_on(store, damage, stored, run):
    DAMAGES[damage](path := next(stored.glob(store)))
    data, warnings = path.read_bytes(), []
    for command in filter(None, STORES[store]):
        done = run(*command.split())
        assert (done.returncode, str(path.parent) in done.stderr) == (2, True)
    assert yakugo.Engine(use_model=False, warn=warnings.append).fix("The 速度 is high.") == "The speed is high."
    assert (len(warnings), path.read_bytes()) == (1, data)


def test_damaged_text_of_a_corpus_is_named(stored, run):
    path = next(stored.glob("corpora/*/*.words"))
    path.write_bytes(path.read_bytes().replace(b"\x78\x01", b"\0\0").replace(b"\x78\x9c", b"\0\0"))
    done = run("corpus", "query", "the")
    assert (done.returncode, "damaged" in done.stderr) == (2, True)


def test_damaged_jmdict_is_named(home, cache_without_model, run):
    home.mkdir()
    (home / "jmdict-1.jsonl.xz").write_bytes(b"cut short")
    assert "jmdict-1.jsonl.xz is damaged" in run("dict", "lookup", "運動").stderr


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(b"ab"),
        lambda path: (path.write_bytes(b"abd"), os.utime(path, (1, 1))),
    ],
)
@pytest.mark.parametrize("name", ["weights", cache.SEAL_FILE])
def test_cache_is_built_again_only_when_damaged(name, damage, tmp_path):
    folder, builds = tmp_path / "part", []

    def build():
        cache.build_once(folder, lambda draft: builds.append((draft / "weights").write_bytes(b"abc")), silent)

    build()
    os.utime(folder / "weights", (2, 2))  # As after a copy.
    build()
    assert len(builds) == 1
    damage(folder / name)
    build()
    assert (len(builds), (folder / "weights").read_bytes()) == (2, b"abc")
