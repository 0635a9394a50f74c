"""The methods of Ma et al., on their worked examples and on a small corpus."""

import json
import shutil
from pathlib import Path

import pytest

from yakugo import Corpora, CorpusError, Engine, Settings
from yakugo.evaluation import Share
from yakugo.gap import NO_HITS, Gap
from yakugo.method import NAMES
from yakugo.ranking.by_hits import frames, variable_length
from yakugo.ranking.sentence import Frame
from yakugo_corpus.query import spell

NO_NUKE = "The no-nuke 運動 is as active as ever before."
CORPUS = (
    "The no-nuke campaign is as loud as ever. " * 2
    + "The no-nuke campaign was active. A movement is slow. "
    + "We like exercise. " * 5
    + "She gave an efficient answer. She gave an efficient reply. He gives an odd hint."
)


@pytest.fixture(scope="module")
def indexed_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "field.txt").write_text(CORPUS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YAKUGO_HOME", str(home))
        Corpora().add(home / "field.txt", "field")
        return home, Engine(use_model=False)


@pytest.fixture
def offers(indexed_home):
    return lambda sentence, method: indexed_home[1].suggest(sentence, Settings(method=method)).flags[0].suggestions


@pytest.fixture
def with_corpus(indexed_home, home):
    shutil.copytree(indexed_home[0], home)


def sentence(marked, tagger):
    left, candidate, right = marked.split("_")
    return frames.tagged_sentence(Gap(left, "語", right), candidate, tagger)


OUTCOME = "He didn't know the _outcome_ of the meeting"


@pytest.mark.parametrize(
    ("build", "marked", "query"),
    [
        (lambda s: frames.fixed_words(s, 2, 2), OUTCOME, "/VB the outcome of /DT"),
        (lambda s: frames.fixed_words(s, 3, 3), "At last, the _outcome_ came. ", "the outcome came"),
        (lambda s: frames.fixed_tags(s, 2, 1), OUTCOME, "/VB /DT outcome /IN"),
        (frames.contentive, OUTCOME, "know /DT outcome /IN /DT meeting"),
        (frames.by_rules, "The enterprise will _go_ bankrupt soon", "go bankrupt"),
        (frames.by_rules, "The enterprise will _go_ into bankruptcy", "go * bankruptcy"),
        (frames.by_rules, "The rate is _reversed_, with 41% thinking so", "rate * reversed"),
        (frames.by_rules, "They _left_.", "left"),
        (frames.by_rules, "He knew the _outcome_ of the meeting", "the outcome of the meeting"),
        (frames.by_rules, "He read the _book_ which his father gave him", "read * book"),
        (frames.by_rules, "They said that the _book_ sells well", "book sells"),
        (frames.by_rules, "We found a _efficient_ method there", "an efficient method"),
    ],
)
def test_worked_examples(tagger, build, marked, query):
    assert spell(build(sentence(marked, tagger)).around(marked.split("_")[1])) == query


def test_variable_length_follows_table_1(tagger):
    frequencies = {"the": 9, "of": 8, "n't": 3, "know": 2, "meeting": 1}
    side_hits = {"n't /VB /DT outcome": 1, "know /DT outcome": 7, "the outcome": 9, "outcome /IN /DT meeting": 5}
    side_hits |= {"outcome /IN the": 8, "outcome of": 2}
    tried = variable_length.frames(
        sentence(OUTCOME, tagger), 3, 3, lambda frame: side_hits[spell(frame.around("outcome"))], frequencies.get
    )
    assert [spell(frame.around("outcome")) for frame in tried] == [
        "n't know the outcome of the meeting",
        "n't know /DT outcome /IN /DT meeting",
        "know the outcome of the meeting",
        "know /DT outcome /IN /DT meeting",
        "know the outcome of the",
        "know /DT outcome of /DT",
        "the outcome of the",
        "/DT outcome of /DT",
        "the outcome of",
        "/DT outcome of",
        "the outcome",
        "/DT outcome",
        "outcome",
    ]


@pytest.mark.parametrize(
    ("method", "first", "hits", "query"),
    [
        ("candidates", "exercise", 5, "exercise"),
        ("fixed-words", "campaign", 3, "/DT no-nuke campaign"),
        ("fixed-words:0,1", "campaign", 2, "campaign is"),
        ("fixed-pos:0,1", "campaign", 2, "campaign /VBZ"),
        ("contentive", "campaign", 2, "no-nuke campaign is"),
        ("rules", "campaign", 3, "the no-nuke campaign"),
        ("variable-length", "campaign", 2, "the no-nuke campaign is as"),
    ],
)
def test_hits_decide_and_not_the_dictionarys_order(offers, method, first, hits, query):
    best, *others = offers(NO_NUKE, method)
    assert (best.text, best.hits, best.query, best.corpus) == (first, hits, query, "field")
    assert all(other.hits < best.hits for other in others)


def test_a_words_forms_are_counted_together_in_a_query_that_can_be_checked(offers, with_corpus):
    best = offers("Yesterday they 与える an efficient hint.", "fixed-words:0,2")[0]
    assert (best.text, best.hits, best.query) == ("gave", 3, "gave|gives an /JJ")
    assert Corpora().count(best.query) == 3


def test_without_a_hit_nothing_is_put_in(indexed_home):
    result = indexed_home[1].suggest("The quiet 運動 ended.", Settings(method="contentive"))
    assert (result.text, result.flags[0].reason_to_leave) == (result.original, NO_HITS)


def test_evidence_is_the_longest_phrase_with_hits(offers):
    evidence = {s.text: (s.query, s.hits, s.corpus) for s in offers(NO_NUKE, "auto")}
    assert evidence["campaign"] == ("the no-nuke campaign is as", 2, "field")
    assert evidence["movement"] == ("movement is", 1, "field")
    query, hits, corpus = evidence["exercise"]
    assert (query, corpus, Corpora().count(query, corpus)) == ("exercise is", "built-in", hits)
    best = offers("She gave a 効率的な answer.", "auto")[0]
    assert best.evidence == '1 hit for "she gave an efficient answer" (field)'


def test_new_user_sees_hits_and_is_told_which_methods_need_a_corpus(run):
    record = json.loads(run("suggest", "In this paper, we 提案する a new gizmo.", "--format", "json").stdout)[
        "suggestions"
    ][0]
    assert (record["query"], record["corpus"], record["hits"] > 100) == ("we propose a new", "built-in", True)
    assert '"we propose a new"' in run("suggest", "In this paper, we 提案する a new gizmo.").stdout
    assert (
        'hits for "we propose a new"'
        in run("check", "-", stdin="In this paper, we 提案する a new gizmo.".encode()).stdout
    )
    assert run("fix", "-", "--method", "fixed-words:1,2", stdin="We 提案する a new one".encode()).stdout.count(
        "propose"
    )
    refused = run("suggest", NO_NUKE, "--method", "rules")
    assert (refused.returncode, "needs the tags of an indexed corpus" in refused.stderr) == (2, True)
    assert run("suggest", NO_NUKE, "--method", "rules:1,1").returncode == 2
    with pytest.raises(CorpusError, match="smaller window"):
        Engine().suggest("We hope to 提案する a new one", Settings(method="fixed-words:3,3"))


def test_evaluate_gives_the_three_figures(run, with_corpus):
    problems = [
        {"left": "The no-nuke ", "japanese": "運動", "right": " is active.", "answer": "Campaign"},
        {"left": "The no-nuke ", "japanese": "運動", "right": " is over.", "answer": "movement"},
        {"left": "The quiet ", "japanese": "運動", "right": " ended.", "answer": "sport"},
        {"left": "We like ", "japanese": "運動", "right": ".", "answer": "exercises", "forms": ["exercise"]},
    ]
    Path("problems.jsonl").write_text("".join(json.dumps(problem) + "\r\n" for problem in problems), "utf-8-sig")
    record = json.loads(run("evaluate", "problems.jsonl", "--method", "contentive", "--format", "json").stdout)
    figures = [record[key]["value"] for key in ("with_no_hits", "without_no_hits", "no_hit_ratio")]
    assert (record["problems"], figures) == (4, [50, 66.67, 25])
    table = run("evaluate", "problems.jsonl", "--no-model").stdout
    assert [line.split()[0] for line in table.splitlines()[1:-2]] == list(NAMES)
    Path("problems.jsonl").write_text('\n{"left": 1}')
    assert "problems.jsonl:2:" in run("evaluate", "problems.jsonl").stderr


def test_interval_is_wilsons():
    assert Share.of(83, 143) == pytest.approx((58.04, 49.85, 65.82), abs=0.01)
    assert Share.of(0, 10) == pytest.approx((0, 0, 27.75), abs=0.01)


def test_frame_keeps_the_order_of_the_sentence():
    assert Frame(("a", "is"), ("here",)).around("X-ray tube") == ("is", "an", "x-ray", "tube", "here")
