"""A sentence goes in, and the real dictionary and model mend it."""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import yakugo
from yakugo import installation
from yakugo.model.masked import Cloze
from yakugo.model.variants import predict_variants


@pytest.fixture
def offers(engine):
    def offers(sentence):
        (flag,) = engine.check(sentence).flags
        return [suggestion.text for suggestion in flag.suggestions]

    return offers


@pytest.mark.parametrize(
    ("sentence", "first"),
    [
        ("The no-nuke 運動 is as active as ever before.", "movement"),
        ("He gets some 運動 at the gym.", "exercise"),
        ("Newton's laws of 運動 are simple.", "motion"),
        ("This paper 提案する a new method.", "proposes"),
        ("Yesterday she 買う a new car.", "bought"),
        ("They are 議論する the plan now.", "discussing"),
        ("We did three 実験 last week.", "experiments"),
        ("This one is 速い than that one.", "faster"),
        ("The program runs 効率的に on small machines.", "efficiently"),
        ("We can 再現できる the bug.", "reproduce"),
        ("It is a fast ｻｰﾊﾞｰ.", "server"),
        ("We used X線 to see the bone.", "X-rays"),
        ("結果 are shown below.", "Results"),
        ("A Fast 手法 for Image Search", "Method"),
        ("The sensor measures the 部屋温度 every hour.", "room temperature"),
        ("We thank Dr. 森田 for help.", "Morita"),
        ("I met 山田太郎さん there.", "Taro Yamada"),
    ],
)
def test_first_offer_fits_its_sentence(offers, sentence, first):
    assert offers(sentence)[0] == first


@pytest.mark.parametrize(
    ("sentence", "spellings", "offer"),
    [
        ("It leaks at {}.", ["3ヶ所", "3ヵ所", "3か所", "3箇所", "３カ所"], "3 places"),
        ("He gets some {} at the gym.", ["運動", "うんどう", "ウンドウ"], "exercise"),
        ("She {} the plan yesterday.", ["説明した", "せつめいした", "説明しました"], "explained"),
        ("The {} is down.", ["サーバー", "サーバ", "ｻｰﾊﾞｰ", "さーばー"], "server"),
        ("The {} is missing.", ["データ", unicodedata.normalize("NFD", "データ"), "テ゛ータ"], "data"),
        ("We will {} the test.", ["行う", "行なう", "おこなう"], "perform"),
        ("They will {} us.", ["叱る", "𠮟る", "しかる", "叱\U000e0100る"], "scold"),
        ("We {} one case.", ["見落とした", "見落としちゃった", "みおとした"], "overlooked"),
    ],
)
def test_word_is_found_as_people_type_it(offers, sentence, spellings, offer):
    assert [spelling for spelling in spellings if offer not in offers(sentence.format(spelling))] == []


def test_spellings_of_a_counter_get_the_same_offers(offers):
    assert len({tuple(offers(f"It leaks at 3{counter}.")) for counter in ("ヶ所", "ヵ所", "か所", "箇所")}) == 1


@pytest.mark.parametrize(
    ("sentence", "fixed"),
    [
        ("It was 観測された.", "It was observed."),
        ("It 観測された in 2020.", "It was observed in 2020."),
        ("These peaks 観測された in 2020.", "These peaks were observed in 2020."),
        ("It does not 依存しない on T.", "It does not depend on T."),
        ("It doesn’t really 依存しない on T.", "It doesn’t really depend on T."),
        ("The value 依存しない on T.", "The value does not depend on T."),
        ("The values 依存しない on T.", "The values do not depend on T."),
        ("It may 依存しない on T.", "It may not depend on T."),
        ("Nobody 気が付かなかった.", "Nobody noticed."),
        ("We 再現できなかった the bug.", "We could not reproduce the bug."),
        ("We are not able to 再現できない the bug.", "We are not able to reproduce the bug."),
        ("You 使えない this tool.", "You cannot use this tool."),
        ("We 決めていない it yet.", "We have not decided it yet."),
        ("There is 問題がない.", "There is no problem."),
        ("I am 申し訳ない for the delay.", "I am sorry for the delay."),
        ("I 食べたい sushi.", "I want to eat sushi."),
        ("We 説明しなければならない it.", "We must explain it."),
        ("The order 重要ではない.", "The order is not important."),
        ("The order is 重要ではない.", "The order is not important."),
        ("He lives 東京に.", "He lives in Tokyo."),
        ("He lives in 東京に.", "He lives in Tokyo."),
    ],
)
def test_grammar_is_said_once_and_never_lost(engine, sentence, fixed):
    assert engine.fix(sentence) == fixed


def test_stuck_particle_goes(offers):
    assert re.fullmatch("(examine|consider|investigate|review)e?d?", offers("We 検討を the effect.")[0])


def test_noun_phrase_is_offered_in_both_orders(offers):
    assert {"temperature change", "change in temperature"} <= set(offers("The 温度の変化 is small."))


def test_verb_ending_rules_out_nouns(offers):
    assert not {"reproduction", "reappearance", "revival"} & set(offers("We can 再現できる the bug."))


def test_latin_letters_stay_outside_a_term_that_the_dictionary_lacks(engine):
    assert engine.fix("We used X線 and the Fourier変換.") == "We used X-rays and the Fourier transform."


def test_english_ending_on_the_japanese_is_taken_over(engine):
    assert engine.fix("We 提案ed two 仮説s.") == "We proposed two hypotheses."


def test_missing_spaces_are_added(engine):
    assert engine.fix("We提案a new手法for this task.") == "We propose a new method for this task."


def test_name_with_several_readings_is_left_to_the_writer(engine):
    result = engine.check("We thank Dr. 東 for help.")
    assert {"Higashi", "Azuma"} <= {suggestion.text for suggestion in result.flags[0].suggestions}
    assert result.text == result.original


@pytest.mark.parametrize(
    "text",
    [
        "The error is small（要確認）.",
        "We met フィナウ there.",
        "If you 調べれば it, you will see.",
        "We use Python3で it.",
        "We fine-tuningする the model for this.",
        f"It is a {'解析' * 500} here.",
    ],
)
def test_what_cannot_be_said_whole_is_left_alone_with_a_reason(engine, text):
    result = engine.check(text)
    assert result.text == text
    assert result.left_alone == result.flags != ()


def test_scores_fall_and_words_are_distinct(engine):
    (flag,) = engine.suggest("The no-nuke 運動 is as active as ever.").flags
    scores = [suggestion.score for suggestion in flag.suggestions]
    assert scores == sorted(scores, reverse=True)
    assert 0.9 < sum(scores) < 1.001
    assert "movements" not in [suggestion.text for suggestion in flag.suggestions]


def test_mask_in_the_writers_text_is_only_text(offers):
    assert offers("The [MASK] token hides a 単語 from the model.")[0] == "word"


def test_suggest_answers_a_bare_phrase_that_check_takes_for_japanese(engine):
    assert engine.check("気が付く").flags == ()
    assert "Notice" in [suggestion.text for suggestion in engine.suggest("気が付く").flags[0].suggestions]


def test_without_the_model_grammar_still_holds():
    engine = yakugo.Engine(use_model=False)
    assert engine.fix("The values 依存しない on T.") == "The values do not depend on T."
    assert engine.fix("We will 提案する an 新しい idea.") == "We will propose a new idea."


def test_threads_get_the_same_answers_as_one():
    texts = [f"A 仮説 is 検証された in {year}." for year in range(2000, 2024)]
    in_turn = [yakugo.Engine(use_model=False).check(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(yakugo.Engine(use_model=False).check, texts)) == in_turn


@pytest.mark.parametrize(
    ("sentence", "offer", "result"),
    [
        ("It 依存する the size.", "depends on", "It depends on the size."),
        ("It 依存しない the size.", "does not depend on", "It does not depend on the size."),
        ("It 依存する of the size.", "depends on", "It depends on the size."),
        ("We will 議論する about it.", "discuss", "We will discuss it."),
        ("We will議論するabout it.", "discuss", "We will discuss it."),
        ("We will 議論する\nabout it.", "discuss", "We will discuss\nit."),
        ("We will 議論する about\nit.", "discuss", "We will discuss\nit."),
        ("We 議論する about it.", "discuss", "We discuss it."),
        ("Heat can 影響する to the result.", "affect", "Heat can affect the result."),
        ("We will 参加する the meeting.", "participate in", "We will participate in the meeting."),
        ("It is 構成される three parts.", "composed of", "It is composed of three parts."),
        ("Ours is 似ている the old one.", "similar to", "Ours is similar to the old one."),
    ],
)
def test_word_comes_with_the_preposition_that_it_needs(engine, sentence, offer, result):
    (flag,) = engine.check(sentence).flags
    edits = next(suggestion.edits for suggestion in flag.suggestions if suggestion.text == offer)
    assert yakugo.apply_edits(sentence, edits) == result


def test_missing_preposition_is_put_in_but_the_writers_own_never_goes_unasked(engine):
    assert engine.fix("The time 依存する the size.") == "The time depends on the size."
    (left,) = engine.check("In this paper we 議論する about the problem.").left_alone
    assert (left.suggestions[0].label, left.reason_to_leave) == (
        'discuss (without "about")',
        'it would take out your "about"',
    )
    assert engine.fix("It 依存する on the size.") == "It depends on the size."


def test_preposition_that_may_belong_to_the_sentence_can_stay(engine):
    assert engine.fix("We will 測定する at the peak.") == "We will measure at the peak."
    (flag,) = engine.check("We will 測定する on the roof.").flags
    assert "measure" in [suggestion.label for suggestion in flag.suggestions]


def test_marked_up_preposition_is_not_taken_out(engine):
    (flag,) = engine.check("We 議論する **about** it.", "markdown").flags
    assert flag.suggestions
    assert not any(suggestion.replaces for suggestion in flag.suggestions)


def test_helping_words_take_their_form_after_a_preposition(engine, offers):
    assert engine.fix("We save time by 使わない the cache.") == "We save time by not using the cache."
    assert {"working", "being able to work"} <= set(offers("I enjoyed every minute of 働ける with you."))


@pytest.mark.parametrize(
    ("sentence", "fluent"),
    [
        ("The grass is 赤い in spring.", "green"),
        ("I went to the dealer to 売却する a new car.", "buy"),
        ("Always 忘れる to lock the door.", "remember"),
        ("Relax, this place is perfectly 危ない.", "safe"),
        ("Luckily, the cancer test came back 陽性.", "negative"),
        ("Thank God it's 月曜日!", "Friday"),
    ],
)
def test_word_that_is_only_fluent_is_not_offered(offers, sentence, fluent):
    assert fluent not in offers(sentence)


def test_word_that_the_dictionary_lacks_is_offered_where_it_fits(engine):
    (flag,) = engine.check("You can return the 商品 within 30 days for a refund.").flags
    assert ("item", "synonyms") in [(suggestion.text, suggestion.source) for suggestion in flag.suggestions[:5]]


def test_other_spans_are_context(engine):
    firsts = [
        engine.check(f"The {other} 運動 is strong.").flags[-1].suggestions[0].text for other in ("政治的な", "有酸素")
    ]
    assert firsts == ["movement", "exercise"]


def test_span_with_no_credible_candidate_is_left_alone(engine):
    result = engine.check("It was a 微妙 result.")
    assert (result.text, result.flags[0].reason_to_leave) == (result.original, "no candidate is credible here")


def test_short_sentence_is_read_with_its_neighbours(offers):
    assert offers("She went to the shop yesterday. She 買う a hat. Then she walked home.")[0] == "bought"
    assert offers("She goes to the shop every day. She 買う a hat. Then she walks home.")[0] == "buys"


def test_two_short_sentences_keep_their_own_senses_of_one_word(engine):
    text = "The no-nuke 運動 is as active as ever. He gets some 運動 at the gym."
    assert engine.fix(text) == "The no-nuke movement is as active as ever. He gets some exercise at the gym."


def test_clozes_that_share_a_pass_predict_as_they_do_alone(installed):
    model = installation.open_model()

    def cloze(left, masks, right):
        before = model.encode(f"After the long meeting on Monday, she went home and {left}")
        after = model.encode(f"{right} before she went to bed at last.")
        return Cloze([*before, *[model.mask] * masks, *after], range(len(before), len(before) + masks))

    clozes = [cloze("ate a", 1, ""), cloze("ate an", 1, ""), cloze("ate a", 2, ""), cloze("did not", 1, " the dishes")]
    for shared, alone in zip(predict_variants(model, clozes), model.predict(clozes), strict=True):
        assert np.minimum(np.exp(shared), np.exp(alone)).sum(axis=1).min() > 0.7
