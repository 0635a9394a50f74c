"""What no dictionary entry covers: compounds, phrases, clauses, foreign words, names and romaji."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

import yakugo
from editor import editor
from yakugo import installation
from yakugo.model.fillers import log_probabilities
from yakugo.model.masked import Cloze


@pytest.fixture
def offers(engine):
    def offers(sentence):
        return [suggestion.text for suggestion in engine.suggest(sentence).flags[-1].suggestions]

    return offers


@pytest.mark.parametrize(
    ("sentence", "first"),
    [
        ("The 信号処理装置 is fast.", "signal process(or|ing (unit|device|equipment))"),
        ("We measured the 圧力の変化 in the tube.", "pressure changes?|changes? (in|of) pressure"),
        ("We propose 新しい手法.", "a (new|novel) (method|technique|approach)"),
        ("This is a 非対称な design.", "asymmetric(al)?"),
        ("We will 再計算する the values.", "recalculate|recompute"),
        ("It has no 統計的根拠.", "statistical (basis|evidence|grounds|rationale)"),
        ("The 並列化 of the code is easy.", "parallelization"),
        ("The 非線形性 of the system is strong.", "non-?linearity"),
        ("We studied 温度に対する依存性.", "(the )?dependenc[ey] (on|of) temperature"),
        ("We evaluate 提案された手法.", "(the|our) proposed (method|approach|technique)"),
    ],
)
def test_phrase(offers, sentence, first):
    assert re.fullmatch(first, offers(sentence)[0])


@pytest.mark.parametrize(
    ("sentence", "first"),
    [
        ("We need to 計算時間を短縮する.", r"reduce (the )?comput\w+ time"),
        ("She 窓を開けた.", "opened the window"),
        ("She 窓を開けなかった.", "did not open the window"),
        ("She did not 窓を開けなかった.", "open the window"),
        ("They 窓を開けなければならない.", "must open the window"),
        ("She 窓を開けようとした.", "tried to open the window"),
        ("We save time by 窓を開ける.", "opening (the|a) windows?"),
        ("He 私に本をくれた.", "gave me (a|the) book|gave (a|the) book to me"),
        ("The letter 英語で書かれた.", "(was|is) written in English"),
        ("I 毎日学校へ行く.", "go to school every day"),
        ("I 本を3冊買った.", "bought (3|three) books"),
        ("He 彼女より背が高い.", "is taller than her"),
        ("He 学生ではない.", "is not a student"),
        ("We found that 温度が上がった.", "(the )?temperatures? (rose|increased|went up|ha[sd] (risen|gone up))"),
        ("時間を節約するために, we use less data.", "(In order t|T)o save time"),
    ],
)
def test_clause(offers, sentence, first):
    assert re.fullmatch(first, offers(sentence)[0])


@pytest.mark.parametrize(
    "sentence",
    [
        "This method 多くのメモリを必要としない.",
        "I お金がない.",
        "I 何も知らない.",
        "He 決して嘘をつかない.",
        "You ここに車を止めてはいけない.",
        "We その結果を再現できなかった.",
        "I 京都に行ったことがない.",
    ],
)
def test_every_offer_has_the_negation_once(offers, sentence):
    assert {len(re.findall(r"\b(?:cannot|not?|never|nothing)\b", text)) for text in offers(sentence)} == {1}


@pytest.mark.parametrize(("sentence", "kept"), [("We 鴻臚を開けた.", "鴻臚"), ("We use Adamで窓を開ける.", "で")])
def test_what_cannot_be_analysed_stays_in_sight(engine, sentence, kept):
    (flag,) = engine.suggest(sentence).flags
    assert flag.reason_to_leave == "a part of it is still Japanese"
    assert kept in flag.suggestions[0].text
    assert "open" in flag.suggestions[0].text


@pytest.mark.parametrize("japanese", [f"{'温度の変化と' * 6}圧力", "ア" * 61])
def test_very_long_span_is_refused_with_the_limit(engine, japanese):
    (flag,) = engine.suggest(f"It is {japanese} here.").flags
    assert (flag.suggestions, flag.reason_to_leave) == ((), "it has more than 12 words or 60 characters, so split it")
    assert flag.message.startswith("Too much Japanese")


PIECES = """温度 変化 非 的 化 の を が に は と で な ない た ている する れる させる 読む 高い こと ため て もらう
    3 万 円 年 第 田中 さん パソコン ズボラン ー 々 ・ ある すぎる から"""


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=8), st.sampled_from(["", "We ", "It is a ", "by "])
)
def test_any_run_of_words_gets_an_answer_or_a_reason(without_model, pieces, left):
    for flag in without_model.suggest(f"{left}{''.join(pieces)} now.").flags:
        assert all(suggestion.text.strip() and 0 <= suggestion.score <= 1 for suggestion in flag.suggestions)
        assert flag.reason_to_leave or flag.suggestions[0].text.isascii()


@pytest.fixture(scope="module")
def without_model(installed):
    return yakugo.Engine(use_model=False)


def test_clause_needs_no_model(without_model):
    assert without_model.fix("She 窓を開けなかった.") == "She did not open the window."


@pytest.mark.parametrize(
    ("sentence", "first"),
    [
        ("The text goes through a トークナイザー first.", "tokenizer"),
        ("The Croatian midfielder Luka モドリッチ scored.", "Modric"),
        ("We thank Dr. ベル for help.", "Bell"),
        ("It was proved by ホフマンスキー in 1990.", "Hoff?mann?sk[iy]"),
    ],
)
def test_katakana_are_spelled_back(offers, sentence, first):
    assert re.fullmatch(first, offers(sentence)[0])


def test_name_by_its_sound_is_put_in_only_as_the_draft_spells_it(engine):
    sentence = "Later, ヴォルクマイア agreed."
    assert engine.check(sentence).flags[0].reason_to_leave == "it is spelled by its sound, so check it"
    for name in ("Volckmeyer", "Wölkmaier"):
        assert engine.fix(f"We asked {name} first.\n\n{sentence}").endswith(f"Later, {name} agreed.")
    assert engine.check(f"We asked Virginia first.\n\n{sentence}").left_alone


def test_corpus_helps_with_a_spelling(offers, tmp_path):
    sentence = "We used the カルベリン method."
    third = offers(sentence)[2]
    (tmp_path / "lab.txt").write_text(f"The {third} method is ours. We like {third}.\n" * 3, encoding="utf-8")
    yakugo.Corpora().add(tmp_path / "lab.txt", "lab")
    assert yakugo.Engine().suggest(sentence).flags[0].suggestions[0].text == third


@pytest.mark.parametrize(
    ("sentence", "offer"),
    [
        ("We thank 佐藤さん for help.", "Sato"),
        ("We thank Prof. 井上 for help.", "Inoue"),
        ("It was shown by 大野 et al. in 2020.", "Ono"),
        ("It was written by 夏目漱石.", "Soseki Natsume"),
        ("We thank Dr. 小鳥遊 for help.", "Takanashi"),
        ("They live in 粒良野 now.", "Tsuburano"),
        ("We thank 田中教授 for help.", "Professor Tanaka"),
    ],
)
def test_japanese_name(offers, sentence, offer):
    assert offer in offers(sentence)[:3]


def test_chosen_reading_comes_first_from_then_on(engine, offers):
    rare = engine.check("We thank Dr. 東 for help.").flags[0].suggestions[3]
    engine.accept(rare)
    assert offers("We met Prof. 東 today.")[0] == offers("We met 東さん today.")[0] == rare.text
    assert offers("The sun rises in the 東.")[0] == "east"
    assert engine.check("We met Prof. 東 today.").left_alone


@pytest.mark.parametrize("romaji", ["undou", "undō", "UNDOU"])
def test_romaji_count_only_on_request(engine, romaji):
    sentence = f"He gets some {romaji} at the gym."
    assert engine.suggest(sentence).flags == ()
    assert engine.suggest(sentence, romaji=[romaji]).text == "He gets some exercise at the gym."


def test_romaji_on_the_command_line(run):
    assert run("suggest", "We teian shita it.", "--romaji", "teian shita").stdout.endswith("We proposed it.\n")
    refused = run("suggest", "It is a test.", "--romaji", "test")
    assert (refused.returncode, '"test" is not a word of the sentence in romaji' in refused.stderr) == (2, True)


async def test_romaji_in_the_editor_need_a_selection_and_a_request():
    async with editor() as e:
        assert await e.open("It is a kouritsutekina way.") == []
        word, part = (types.Range(e.position(8), e.position(end)) for end in (22, 11))
        assert not await e.actions(10)
        assert not await e.actions(part)
        assert not await e.actions(word, trigger_kind=types.CodeActionTriggerKind.Automatic)
        assert e.apply((await e.actions(word))[0].edit)
        assert e.text == "It is an efficient way."


def test_one_pass_ranks_fillers_as_a_pass_for_each_token_does(installed):
    model = installation.open_model()
    left, right = model.encode("She flew from London to"), model.encode(" last week.")
    fillers = [model.encode(text) for text in (" New York", " Los Angeles", " New Angeles", " Paris", " of the red")]

    def one_by_one(filler):
        clozes = [
            Cloze([*left, *filler[:at], *[model.mask] * (len(filler) - at), *right], [len(left) + at])
            for at in range(len(filler))
        ]
        return sum(rows[0][token] for rows, token in zip(model.predict(clozes), filler, strict=True))

    together = list(map(sum, log_probabilities(model, left, right, fillers)))
    assert together == pytest.approx(list(map(one_by_one, fillers)), rel=0.2, abs=0.7)


def test_web_hears_of_a_short_compound_but_of_no_name_quantity_or_clause(engine):
    assert engine.web_queries("Our 部屋温度 is fine.")
    private = ["ヴォルクマイア", "田中教授", "3万5000円", "鴻臚の温度", "the way we 毎日学校で計算時間を短縮する"]
    assert [text for text in private if engine.web_queries(f"It is about {text} again.")] == []
