"""A real OpenSearch node, against the local index."""

import json
import os
import random
import uuid
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import nodes
from yakugo import ClusterCorpora, Corpora, CorpusError, Engine
from yakugo_corpus.cluster import writer

WORDS = ["the", "The", "heavy", "rain", "of", "don't", "well-known", "café", "´", ",", "(a)", "3.5", "AND", "x" * 300]
TERMS = ["the", "heavy", "rain", "of", "don't", "well-known", "CAFÉ", ",", "(", "and", "*", "*1", "*2", "rain|of"]


@pytest.fixture(scope="module")
def url():
    if nodes.ENVIRONMENT not in os.environ and "CI" not in os.environ:
        pytest.skip(f"{nodes.ENVIRONMENT} names no environment with OpenSearch")
    with nodes.running(1) as urls:
        yield urls[0]


@pytest.fixture(autouse=True)
def own_prefix(url, set_user_settings):
    set_user_settings(f'[web]\nservices = ["opensearch"]\nopensearch = {{url = "{url}", prefix = "t{uuid.uuid4()}"}}')


def numbered(word, count):
    return "".join(f"The {word} fell on day {number}.\n" for number in range(count))


def test_it_agrees_with_the_local_index_on_the_sentences_that_match():
    rng = random.Random(0)
    lines = {" ".join(rng.choices(WORDS, [9] * 5 + [1] * 9, k=rng.randint(1, 9))) + "." for _ in range(150)}
    Path("a.txt").write_text("\n\n".join(sorted(lines)), encoding="utf-8")
    local, cluster = Corpora(), ClusterCorpora()
    for corpora in (local, cluster):
        corpora.add("a.txt", "mine")
    assert cluster.list()[0][:4] == local.list()[0][:4]

    @given(st.lists(st.sampled_from(TERMS), min_size=1, max_size=4).filter(lambda terms: set(terms) - {"*1", "*2"}))
    @settings(max_examples=150)
    def agree(terms):
        ours, theirs = (corpora.query(" ".join(terms), examples=1000, fillers=0) for corpora in (local, cluster))
        assert {example.text for example in theirs.examples} == {example.text for example in ours.examples}
        assert theirs.hits == len(ours.examples)

    agree()


def test_commands(run):
    Path("papers").mkdir()
    Path("papers/a.txt").write_text(numbered("heavy rain", 10_001) + "A zorblic campaign flurbs.")
    Path("papers/b.pdf").write_text("no PDF")
    assert run("corpus", "add", "papers", "--name", "Lab", "--cluster").stdout == "Lab: 1 file added, 1 skipped\n"
    assert (run("corpus", "list", "--cluster").stdout.split()[:3], Corpora().list()) == (["Lab", "1", "file"], [])
    record = json.loads(
        run("corpus", "query", "heavy * fell", "--cluster", "--corpus", "Lab", "--format", "json").stdout
    )
    example = record["examples"][0]
    assert (record["hits"], example["text"][example["start"] : example["end"]]) == (10_001, "heavy rain fell")
    assert (Path(example["file"]).name, example["corpus"]) == ("a.txt", "Lab")
    assert "holds none" in run("corpus", "query", "heavy /NN", "--cluster").stderr
    offers = Engine().suggest("Our zorblic 運動 flurbs well.", ask_web=True).flags[0].suggestions
    assert '1 hit for "zorblic campaign flurbs" (opensearch)' in [offer.evidence for offer in offers]
    assert "answers: 0 for" in run("doctor", "--online").stdout
    assert run("corpus", "remove", "Lab", "--cluster").returncode == 0
    assert "no corpus named" in run("corpus", "query", "rain", "--cluster", "--corpus", "Lab").stderr
    assert "holds no corpus" in run("corpus", "query", "rain", "--cluster").stderr


def test_adding_again_follows_the_folder_without_duplicates():
    Path("papers").mkdir()
    for word in ("rain", "snow", "hail", "sleet"):
        Path(f"papers/{word}.txt").write_text(numbered(word, 5))
    corpora = ClusterCorpora()
    corpora.add("papers", "lab")
    Path("papers/rain.txt").write_text(numbered("rain", 3))
    Path("papers/snow.txt").unlink()
    Path("papers/hail.txt").rename("papers/moved.txt")
    assert corpora.add("papers", "lab").unchanged == 1
    assert [corpora.count(word) for word in ("rain", "snow", "hail", "sleet")] == [3, 0, 5, 5]
    assert str(corpora.add("papers", "lab")) == "0 files added, 3 unchanged"


@pytest.mark.parametrize("is_changed", [False, True])
def test_stopped_adding_goes_on_where_it_was(monkeypatch, is_changed):
    Path("a.txt").write_text(numbered("rain", 95))
    send, sent = writer.ClusterWriter._send, []

    def counting(self, actions):
        send(self, actions)
        sent.extend(action for action in actions if "text" in action["_source"])
        if len(sent) == 60 and stop:
            raise KeyboardInterrupt  # Sentences have arrived, and their file's record does not yet say so.

    monkeypatch.setattr(writer, "BULK_SENTENCES", 20)
    monkeypatch.setattr(writer.ClusterWriter, "_send", counting)
    stop = True
    with pytest.raises(KeyboardInterrupt):
        ClusterCorpora().add("a.txt", "lab")
    stop, sent[:] = False, []
    if is_changed:
        Path("a.txt").write_text(numbered("snow", 95))
    ClusterCorpora().add("a.txt", "lab")
    assert (ClusterCorpora().count("fell"), len(sent)) == (95, 95 if is_changed else 55)


def test_file_that_breaks_halfway_leaves_nothing(monkeypatch):
    monkeypatch.setattr(writer, "BULK_SENTENCES", 20)
    monkeypatch.setattr("yakugo.readers.pieces.PIECE_BYTES", 100)
    Path("a.txt").write_text(numbered("rain", 50) + "\0")
    Path("b.txt").write_text(numbered("snow", 2))
    assert len(ClusterCorpora().add(["a.txt", "b.txt"], "lab").skipped) == 1
    assert ClusterCorpora().count("fell") == 2


def test_later_format_is_refused(monkeypatch):
    Path("a.txt").write_text(numbered("rain", 2))
    with monkeypatch.context() as patch:
        patch.setattr("yakugo_corpus.cluster.records.FORMAT", 2)
        ClusterCorpora().add("a.txt", "lab")
    with pytest.raises(CorpusError, match="newer yakugo"):
        ClusterCorpora().add("a.txt", "lab")
