"""What is flagged, and what is left in peace."""

import pytest

from yakugo import InputError
from yakugo.document import MAX_CHARACTERS, Document
from yakugo.english.sentences import sentence_ends


def flagged(text, markup="text", code="japanese"):
    return [finding.text for finding in Document(text, markup).findings() if finding.code == code]


def gaps(text, markup="text"):
    return [finding.gap for finding in Document(text, markup).findings() if finding.code == "japanese"]


@pytest.mark.parametrize("markup", ["text", "markdown"])
@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("The no-nuke 運動 is as active as ever.", ["運動"]),
        ("We 見落としちゃった one case.", ["見落としちゃった"]),
        ("Nobody 気が付かなかった.", ["気が付かなかった"]),
        ("We提案a new手法for this task.", ["提案", "手法"]),
        ("We 検討を the effect.", ["検討を"]),
        ("We 提案 する a method.", ["提案 する"]),
        ("We need to Adamで学習する.", ["で学習する"]),
        ("We need to 計算時間を短縮する.", ["計算時間を短縮する"]),
        ("I think that これは重要です.", ["これは重要です"]),
        ("We use Adamの手法 for this.", ["の手法"]),
        ("We 議論する about it。", ["議論する"]),
        ("結果 are shown in the 図.", ["結果", "図"]),
        ("a fast ｻｰﾊﾞｰ", ["ｻｰﾊﾞｰ"]),
        ("They 𠮟る us.", ["𠮟る"]),
        ("It leaks at 3ヶ所 of 1,200本.", ["3ヶ所", "1,200本"]),
        ("The H2濃度 rose.", ["濃度"]),
        ("We used X線 and the Fourier変換.", ["X線", "変換"]),
        ("Take ビタミンC and an x線.", ["ビタミンC", "x線"]),
        ("We drew a線 there.", ["線"]),
        ("We met ジョン・スミス there.", ["ジョン・スミス"]),
        ("Fix 境界条件の初期化漏れ", ["境界条件の初期化漏れ"]),
        ("実験結果\n\nWe ran it three times on each machine.", ["実験結果"]),
        ("the 画像処理\n装置 here", ["画像処理装置"]),
        ("It costs $5 for 運動 and $10 for 食事.", ["運動", "食事"]),
        ("This 結果 means that the long-term 計画 works.", ["結果", "計画"]),
        ("We propose a (手法) for it (see the 図).", ["手法", "図"]),
        ("The 手法 (CNN) is old.", ["手法"]),
        ('It was a "成功" for them.', ["成功"]),
    ],
)
def test_japanese_in_english_is_flagged(text, spans, markup):
    assert flagged(text, markup) == spans


@pytest.mark.parametrize("markup", ["text", "markdown"])
@pytest.mark.parametrize(
    "text",
    [
        "Transformer encoderをfine-tuningした．",
        "これは state of the art 手法です。",
        "Attention is all you need という論文を読んだ。",
        "The Lord of the Rings が好き",
        "私は Python が好き",
        "I/O の待ち時間を記録します。",
        "接続はすでに閉じられています (the connection is closed)",
        "a および b の両方にある項目を返します。",
        "詳細は README を参照",
        "牛乳\n\n卵\n\nパン",
        "Docker 環境構築\n\nまず、設定ファイルを用意してから起動する。",
        "We ran it three times on each machine. ここに結果を書く。 It worked well.",
        "The particle 「は」 marks topics.",
        "The particle は marks topics.",
        'The word "運動" is old, and the kanji 木 is older.',
        "We went to Kyoto (京都) by train.",
        "We went to 京都 (Kyōto) by train.",
        "Judo (柔道, jūdō) is a sport.",
        "We cite the book below, among many others in the field.\n\n田中一郎：深層学習，2020.",
        "See https://example.org/wiki/運動_(物理学) or write to 山田@example.org for it.",
        "The data is in 実験/結果.csv and in `閾値`, where $x_{最大}$ is \\(y_{最小}\\).",
        "---\ntitle: The 題名\n\nauthor: the 著者\n---\nIt works.",
        "It is so:\n\n```\nthe 変数 is\n\nthe 値\n```\n",
        "It is ・ fine ー really.",
    ],
)
def test_other_japanese_is_left_alone(text, markup):
    assert Document(text, markup).findings() == []


def test_english_sentence_in_a_japanese_document_is_flagged():
    text = "本研究では新しい手法を提案する。その性能を三つの課題で評価した。\n\n概要\n\nThe 結果 is clear."
    assert flagged(text) == ["結果"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("The error is small（要確認）.", ["要確認"]),
        ("This holds. ←本当？", ["本当"]),
        ("The error is small (あとで直す).", ["あとで直す"]),
        ("The error 【図を入れる】 is small.", ["図を入れる"]),
        ("It is small [出典]. TODO: 表を追加する。", ["出典", "表を追加する"]),
    ],
)
def test_notes_are_flagged_as_notes(text, notes):
    assert flagged(text, code="note") == flagged(text, "markdown", code="note") == notes
    assert flagged(text) == []


def test_note_is_no_part_of_the_context():
    assert gaps("The 誤差 is small（要確認）.") == gaps("The 誤差 is small.")


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("Set `閾値` to the 閾値.", ["閾値"]),
        ('See [the 資料](docs/資料 "題名") and ![a 図](図).', ["資料", "図"]),
        ("See [the 資料][参考] and [付録].\n\n[参考]: /参考\n[付録]: /付録", ["資料"]),
        ("| The 名前 | `値` |\n|---|---|\n| a 猫 | a 犬 |", ["名前", "猫", "犬"]),
        ("> - The 結果 is\n>   a 成功.", ["結果", "成功"]),
        ("It is so.\n\n    the 変数\n", []),
        ("It is <!-- the 注釈 --> <b title='題'>a 例</b>, <span lang=\"ja\">例</span>.", ["例"]),
        ("So\n$$\na\n=\n\\text{最大}\n- b_{値}\n$$\nis the 式.", ["式"]),
        ("It is a **重要**な point[^注].\n\n[^注]: A 脚注.", ["重要な", "脚注"]),
        ("See the [[会議録]] of #会議 in the 付録.", ["付録"]),
        ("\ufeff# The 題名\r\rA 例.", ["題名", "例"]),
    ],
)
def test_markdown(text, spans):
    assert [finding.text for finding in Document(text, "markdown").findings()] == spans


def test_code_and_math_hold_a_words_place():
    assert gaps("We 仮定する $x_{最大}$ is **`n`**.", "markdown")[0].right == " X is X."


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapped_text_is_read_as_if_it_were_not(line_end):
    wrapped = "> We obtain a\n> 効率的な algorithm\n> for the 画像処理\n> 装置.".replace("\n", line_end)
    unwrapped = "We obtain a 効率的な algorithm for the 画像処理装置."
    assert gaps(wrapped) == gaps(wrapped, "markdown") == gaps(unwrapped)


@pytest.mark.parametrize(("markup", "comment"), [("markdown", "<!-- yakugo: {} -->"), ("text", "# yakugo: {}")])
def test_comments_switch_checking_off(markup, comment):
    off, on, off_file = (comment.format(switch) for switch in ("off", "on", "off-file"))
    assert flagged(f"A 猫.\n\n{off}\nA 犬.\n\nA 鳥.\n{on}\nA 魚.", markup) == ["猫", "魚"]
    assert flagged(f"A 猫.\n\n{off_file}\n", markup) == []


def test_comment_inside_code_switches_nothing():
    assert flagged("Write `<!-- yakugo: off -->` for a 猫.", "markdown") == ["猫"]


def test_kept_word_is_not_flagged_in_any_width():
    assert [f.text for f in Document("A ｻｰﾊﾞｰ, a サーバー and a 猫.").findings({"サーバー"})] == ["猫"]


@pytest.mark.parametrize("word", ["解析", "解析する"])
def test_run_beyond_sudachis_limit(word):
    document = Document(word * 9000 + "\n\nThe 結果 is clear.")
    last = document.findings()[-1]
    assert (last.text, document.position(last.start)) == ("結果", (2, 4))


def test_oversized_text_is_refused():
    with pytest.raises(InputError, match="limit"):
        Document("a" * (MAX_CHARACTERS + 1))


def test_sentence_does_not_end_at_an_abbreviation():
    text = "Mori et al. [7] 報告した it in Fig. 3. We agree."
    assert [text[:end] for end in sentence_ends(text)] == [text.removesuffix(" We agree."), text]


def test_selection_in_japanese_text_can_be_asked_about():
    document = Document("Transformer encoderの精度を測った．")
    assert document.selection(20, 22).text == "精度"
    assert document.selection(0, 11) is None
