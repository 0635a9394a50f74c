"""Mining: the worked examples of Echizen-ya et al. for `rcl`, and what the default method finds and writes."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import yakugo
from yakugo import Term
from yakugo.mining import rcl

SAMPLES = Path(__file__).parent.parent / "samples"
LESSON = [
    ("私は犬が好きです。", "I like dogs."),
    ("私は猫が好きです。", "I like cats."),
    ("彼は本を読んだ。", "He read a book."),
    ("彼は手紙を読んだ。", "He read a letter."),
    ("彼女は手紙を書いた。", "She wrote a letter."),
    ("彼女は小説を書いた。", "She wrote a novel."),
    ("犬が走った。", "The dog ran."),
    ("猫が眠った。", "The cat slept."),
    ("彼は小説を買った。", "He bought a novel."),
    ("私は本を買った。", "I bought a book."),
]


def bitext(english, japanese):
    return tuple(english.split()), tuple(japanese.split("/"))


def rule(rules, english, japanese):
    ours, theirs = bitext(english, japanese)
    return rules.get(ours, {}).get(theirs)


def test_a_template_draws_a_word_which_makes_a_template():
    learner = rcl.Learner()
    learner.add(bitext("He is my @0", "彼/は/わたし/の/@0/です"), 1, 0)
    learner.draw_words(bitext("This is my job", "これ/は/わたし/の/仕事/です"), 1)
    assert list(learner.words) == [("job",)]
    assert rule(learner.words, "job", "仕事")
    learner.draw_templates(bitext("What's your job", "あなた/の/仕事/は/何/です/か"), 2)
    assert rule(learner.templates, "What's your @0", "あなた/の/@0/は/何/です/か")


@pytest.mark.parametrize(
    ("template", "pair", "word"),
    [
        (("my @0 is big", "私/の/@0/は/大きい"), ("I know my car is red", "私/の/車/は/赤い"), ("car", "車")),
        (("@0 is here", "@0/は/ここ/だ"), ("The red car is new", "赤い/車/は/新しい"), ("The red car", "赤い/車")),
        (("I like @0", "好き/な/の/は/@0"), ("We like green tea", "好物/は/緑/茶"), ("green tea", "緑/茶")),
    ],
)
def test_the_three_patterns(template, pair, word):
    learner = rcl.Learner()
    learner.add(bitext(*template), 1, 0)
    learner.draw_words(bitext(*pair), 1)
    assert rule(learner.words, *word)


def test_ga_il_crosses_pairs_that_differ_in_two_places():
    learner = rcl.Learner()
    one, other = (
        bitext("He likes tennis", "彼/は/テニス/が/好き/です"),
        bitext("She likes tea", "彼女/は/お茶/が/好き/です"),
    )
    learner.learn_from_differences(one, other, (0, 1))
    assert rule(learner.words, "tennis", "テニス")
    assert rule(learner.words, "She", "彼女")
    assert rule(learner.templates, "He likes @0", "彼/は/@0/が/好き/です")


def test_feedback_raises_what_generates_a_pair_and_lowers_the_papers_wrong_word():
    learner = rcl.Learner()
    learner.add(bitext("He is @0", "彼/は/@0/です"), 0.5, 0)
    learner.draw_words(bitext("Who is this boy", "この/少年/は/だれ/です/か"), 1)
    learner.add(bitext("this boy", "この/少年"), 0.5, 2)
    learner.feed_back(bitext("He is this boy", "彼/は/この/少年/です"), 3)
    assert [rule(learner.words, "this boy", each).rate for each in ("だれ", "この/少年")] == [0, 1]
    assert rule(learner.templates, "He is @0", "彼/は/@0/です").rate == 1


@pytest.mark.parametrize("method", ["auto", "rcl"])
def test_words_and_templates_come_from_the_pairs_alone(method):
    terms = yakugo.mine(LESSON, method=method, use_dictionary=False)
    found = {(term.japanese, term.english.rstrip(".")) for term in terms}
    assert {("手紙", "letter"), ("小説", "novel"), ("彼は@0を読んだ", "He read a @0")} <= found
    assert all(0 < term.score < 1 and (term.example_japanese, term.example_english) in LESSON for term in terms)


def test_terms_are_in_dictionary_form_and_new_ones_come_first():
    pairs = yakugo.align(SAMPLES / "report.ja.md", SAMPLES / "report.en.md").pairs
    terms = yakugo.mine([*LESSON, *((pair.source_text, pair.english_text) for pair in pairs)])
    by_text = {term[:2]: term for term in terms}
    assert {("書く", "write"), ("流量計", "flowmeter")} <= by_text.keys()
    assert (by_text["恒温槽", "thermobath"].is_new, by_text["手紙", "letter"].is_new) == (True, False)
    assert terms.index(by_text["恒温槽", "thermobath"]) < terms.index(by_text["手紙", "letter"])


def test_each_way_of_saving_pairs_gives_the_same_terms(run):
    alignment = yakugo.align_texts(*("\n".join(side) for side in zip(*LESSON, strict=True)), lines=True)
    files = {
        "a.tsv": yakugo.format_alignment(alignment, "tsv").encode(),
        "a.tmx": yakugo.format_alignment(alignment, "tmx").encode(),
        "A.CSV": "".join(f'"{b}",{a}\r\n' for a, b in [("日本語", "英語"), *LESSON]).encode("cp932"),
    }
    outputs = set()
    for name, data in files.items():
        Path(name).write_bytes(data)
        outputs.add(run("mine", name, "--format", "json").stdout)
    (output,) = outputs
    assert ("lexical", "手紙", "letter") in {tuple(json.loads(line).values())[:3] for line in output.splitlines()}


def test_a_file_of_one_language_is_refused(run):
    done = run("mine", SAMPLES / "report.en.md")
    assert (done.returncode, "Align the two documents first" in done.stderr) == (2, True)


HOSTILE = [Term("＝合計", "=SUM(A1) <b>&", "noun", '@note, "quoted"', 0.5, 2, "-例", "+cmd|' /C calc'!A0")]


def test_no_cell_of_a_csv_is_a_formula():
    _, row = csv.reader(io.StringIO(yakugo.format_terms(HOSTILE, "csv")))
    assert [cell for cell in row if cell[:1] in tuple("=+-@＝")] == []


def test_a_tbx_holds_its_terms_as_text():
    tree = ElementTree.fromstring(yakugo.format_terms(HOSTILE, "tbx"))
    assert [term.text for term in tree.iter("term")] == list(HOSTILE[0][:2])


@pytest.mark.parametrize("format", ["tsv", "csv", "tbx"])
def test_what_is_written_is_imported_again(format):
    Path(f"terms.{format}").write_text(yakugo.format_terms(HOSTILE, format), encoding="utf-8", newline="")
    yakugo.import_glossary(f"terms.{format}")
    assert [term[:4] for term in yakugo.stored_terms()] == [HOSTILE[0][:4]]
