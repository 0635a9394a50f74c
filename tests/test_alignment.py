"""Aligning: the sentences, the pairs, the files that come in and go out, and the editor's command."""

import asyncio
import json
import random
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

import yakugo
from documents import docx, pdf
from editor import editor, until
from yakugo.alignment import documents
from yakugo.alignment.lattice import Lattice
from yakugo.alignment.splitting import sentences_in

SAMPLES = Path(__file__).parent / "samples"
JAPANESE, ENGLISH = (SAMPLES / f"report.{language}.md" for language in ("ja", "en"))
SHAPES = [(1, 1)] * 4 + [(2, 1), (1, 2), (1, 1), (1, 1), (1, 0)] + [(1, 1)] * 4
THINGS = {"猫": "cat", "医者": "doctor", "学生": "student", "警察官": "policeman", "王": "king", "猿": "monkey"}
GOODS = {"本": "book", "魚": "fish", "時計": "clock", "傘": "umbrella", "手紙": "letter", "卵": "egg", "鍵": "key"}
DEEDS = {"買った": "bought", "見つけた": "found", "盗んだ": "stole", "洗った": "washed", "隠した": "hid"}
PLACES = {"": "", "駅で": " at the station", "海の近くの古い病院で": " in an old hospital near the sea"}


def story(size, seed=0):
    chance = random.Random(seed)
    for _ in range(size):
        who, where, what, did = (chance.choice(list(each.items())) for each in (THINGS, PLACES, GOODS, DEEDS))
        yield f"{who[0]}が{where[0]}{what[0]}を{did[0]}。", f"The {who[1]} {did[1]} the {what[1]}{where[1]}."


def lines(rows, side):
    return "\n".join(row[side] for row in rows)


def shapes(alignment):
    return [(len(link.source), len(link.english)) for link in alignment.links]


@pytest.mark.parametrize(
    "text",
    [
        "猫が寝る。|犬が走る！|本当か？|はい",
        "彼は「寒い。帰ろう。」と言った。|私も帰った。",
        "「寒い。」|「帰ろう。」|でも帰らなかった。",
        "値（表１を参照。単位は秒。）は小さい。|次に進む。",
        "本当か？と聞いた。|Yahoo!ニュースで読んだ。",
        "１．はじめに，精度は９５．５％であった．|Ｊ．Ｓ．バッハも同じである．[3]|次に述べる.|以上である.",
        "閉じない「括弧がある。|それでも切る。",
        "မင်္ဂလာပါ။|နေကောင်းလား။",
        "Mori et al. [7] 報告した it in Fig. 3.| We agree.",
    ],
)
def test_sentences_end_at_the_bars(text):
    assert sentences_in(text.replace("|", "")) == [each.strip() for each in text.split("|")]


@pytest.mark.parametrize("paths", [(JAPANESE, ENGLISH), (ENGLISH, JAPANESE)])
def test_a_report_is_aligned_with_its_merges_and_its_omission(paths):
    alignment = yakugo.align(*paths)
    assert shapes(alignment) == SHAPES
    assert alignment.links[8].source_text == "なお、この日の昼食は、駅の近くの食堂で友人と一緒にとった。"
    assert alignment.links[-1].english_text == "For that, `adjust()` needs to be improved."
    assert min(link.score for link in alignment.links[:4]) > 0.9


def test_a_short_sentence_that_may_or_may_not_be_translated_is_doubtful():
    source = JAPANESE.read_text(encoding="utf-8").replace(
        "この日の昼食は、駅の近くの食堂で友人と一緒に", "昼食は食堂で"
    )
    links = yakugo.align_texts(source, ENGLISH.read_text(), markup="markdown").links
    assert [link.is_doubtful for link in links if "昼食" in link.source_text or "ポンプ" in link.source_text] == [
        False,
        True,
    ]


@pytest.mark.parametrize("side", [0, 1])
def test_a_long_section_can_be_left_out_of_either_side(side):
    rows = list(story(3000))
    texts = [lines(rows, 0), lines(rows, 1)]
    texts[side] = lines(rows[:500] + rows[1700:], side)
    pairs = [(pair.source, pair.english) for pair in yakugo.align_texts(*texts, lines=True).pairs]
    wanted = {((at,), (at + 1200 * (at >= 500),))[:: 1 - 2 * side] for at in range(1800)}
    assert len(wanted ^ set(pairs)) <= 10


def test_a_language_with_no_dictionary_is_learned_from_the_texts():
    rows = list(story(200))
    cipher = {code: 0x1000 + code % 33 for code in range(0x3041, 0xA000)} | {ord("。"): "။"}
    source = lines([row for at, row in enumerate(rows) if at % 20 != 7], 0).translate(cipher)
    found = [yakugo.align_texts(source, lines(rows, 1), method=method) for method in ("auto", "gale-church")]
    alone = [[link.english[0] for link in each.links if not link.source] for each in found]
    assert (found[0].language, alone[0]) == ("my", list(range(7, 200, 20)))
    assert alone[1] != alone[0]


def test_gale_and_church_merge_by_length_alone():
    source, english = (["あ" * 30, "い" * 60, "う" * 20], ["a" * 60, "b" * 70, "c" * 50, "d" * 40])
    alignment = yakugo.align_texts("\n".join(source), "\n".join(english), lines=True, method="gale-church")
    assert shapes(alignment) == [(1, 1), (1, 2), (1, 1)]


def test_paragraphs_settle_what_the_words_cannot():
    chance, paragraphs = random.Random(1), list(story(40))
    counts = [(chance.randint(1, 3), chance.randint(1, 3)) for _ in paragraphs]
    texts = [
        "\n\n".join(
            f"{row[side]} " + ("そう。", "Yes. ")[side] * count[side]
            for row, count in zip(paragraphs, counts, strict=True)
        )
        for side in (0, 1)
    ]
    ends = [np.cumsum([count[side] + 1 for count in counts]) for side in (0, 1)]
    for pair in yakugo.align_texts(*texts).pairs:
        assert (
            len({*np.searchsorted(ends[0], pair.source, "right"), *np.searchsorted(ends[1], pair.english, "right")})
            == 1
        )


def test_blank_lines_keep_their_numbers():
    alignment = yakugo.align_texts("猫が寝る。\n\n\n犬が走る。", "A cat sleeps.\nA dog runs.", lines=True)
    assert [link[:2] for link in alignment.links] == [((0,), (0,)), ((1,), ()), ((2,), ()), ((3,), (1,))]
    assert yakugo.format_alignment(alignment) == "猫が寝る。\tA cat sleeps.\n犬が走る。\tA dog runs.\n"


@settings(max_examples=25)
@given(
    st.lists(st.text("猫犬。「 1?", max_size=9), max_size=7), st.lists(st.text("cat dog.1?", max_size=12), max_size=7)
)
def test_each_line_comes_once_whatever_the_text(source, english):
    texts = ["\n".join([first, *rest, ""]) for first, rest in (("猫が寝る。", source), ("A cat sleeps.", english))]
    try:
        links = yakugo.align_texts(*texts, lines=True).links
    except yakugo.InputError as error:
        assert "translations" in str(error)
        links = yakugo.align_texts(*texts, lines=True, method="gale-church").links
    for side, own in enumerate((source, english)):
        assert sorted(at for link in links for at in link[side]) == list(range(len(own) + 1))
    assert all(0 <= link.score <= 1 for link in links)


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 99))
def test_the_lattice_agrees_with_a_walk_of_all_paths(rows, columns, seed):
    steps = [(1, 1), (2, 1), (1, 0), (0, 1)]
    scores = np.random.default_rng(seed).normal(size=(rows + 1, columns + 1, len(steps)))

    def paths(i, j):
        if not (i or j):
            yield 0, [(0, 0)]
        for at, (up, across) in enumerate(steps):
            if up <= i and across <= j:
                yield from ((sum_ + scores[i, j, at], [*way, (i, j)]) for sum_, way in paths(i - up, j - across))

    every = sorted(paths(rows, columns))
    lattice = Lattice(np.array([(0, 0), (rows, columns)]), 9, steps).fill(lambda i, j: scores[i, j].swapaxes(1, 2))
    best = lattice.best_path()
    assert list(map(tuple, best)) == every[-1][1]
    first = sum(np.exp(score) for score, way in every if way[1] == every[-1][1][1]) / sum(np.exp(s) for s, _ in every)
    assert lattice.to_chances().scores[lattice.places(best)][0] == pytest.approx(first, abs=1e-4)


def test_word_pdf_html_and_wrapped_text_read_alike():
    rows = list(story(8))
    whole, english = "".join(row[0] for row in rows), " ".join(row[1] for row in rows)
    Path("a.docx").write_bytes(docx(f"<p><r><t>{whole}</t></r></p>"))
    Path("a.html").write_bytes(f'<div lang="ja"><p>{whole.replace("王", "<ruby>王<rt>おう</ruby>")}'.encode("euc_jp"))
    Path("a.txt").write_bytes("\r\n".join(whole[at : at + 20] for at in range(0, len(whole), 20)).encode("cp932"))
    Path("b.pdf").write_bytes(pdf([" ".join(english.split()[at : at + 11]) for at in range(0, 99, 11)]))
    for name in ("a.docx", "a.html", "a.txt"):
        assert [link[3:5] for link in yakugo.align(name, "b.pdf").links] == rows, name


def test_folders_are_paired_by_name_and_an_odd_pair_loses_nothing():
    files = {
        "ja/一 報告_ja.md": JAPANESE.read_text(encoding="utf-8"),
        "en/一 報告-EN.txt": ENGLISH.read_text().replace("#", ""),
    }
    files |= {"ja/in/b.txt": lines(story(30), 0), "en/in/b.md": lines(story(30), 1), "ja/lone.txt": "猫。"}
    files |= {"ja/c.txt": lines(story(30, 1), 0), "en/c.md": ENGLISH.read_text()}
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    warnings = []
    alignment = yakugo.align("en", "ja", warn=warnings.append)
    assert shapes(alignment) == [(1, 0)] * 30 + [(0, 1)] * 13 + [(1, 1)] * 30 + SHAPES
    assert (alignment.links[43].source, Path(alignment.links[43].english_file)) == ((0,), Path("en/in/b.md"))
    assert len(warnings) == 2 and "lone.txt" in warnings[0] and "not seem to be translations" in warnings[1]


def test_each_format_holds_the_text_as_text(run):
    Path("a.txt").write_text("猫は<b>と&を\x02書いた。\n犬が\t走る。\n", encoding="utf-16")
    Path("b.txt").write_text("The cat wrote <b> and &.\nA dog runs.\n")
    pairs = [["猫は<b>と&を書いた。", "The cat wrote <b> and &."], ["犬が 走る。", "A dog runs."]]
    assert [line.split("\t") for line in run("align", "a.txt", "b.txt").stdout.splitlines()] == pairs
    record = json.loads(run("align", "a.txt", "b.txt", "--format", "json").stdout.splitlines()[1])
    assert (record["source"], record["english"], record["score"] > 0.5) == ([1], [1], True)
    alignment = yakugo.align("a.txt", "b.txt")
    run("align", "a.txt", "b.txt", "-o", "out.TMX", "--languages", "ja", "en-GB")
    units = ElementTree.parse("out.TMX").findall("body/tu")
    assert [[seg.text for seg in unit.iter("seg")] for unit in units] == pairs
    assert [list(each.attrib.values()) for each in units[0].iter("tuv")] == [["ja"], ["en-GB"]]
    assert "猫は&lt;b&gt;と&amp;を" in yakugo.format_alignment(alignment, "html")
    written = yakugo.save_alignment(alignment, "out", "lines")
    assert [path.read_text(encoding="utf-8").splitlines() for path in written] == list(
        map(list, zip(*pairs, strict=True))
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty.txt", "en.txt"], "empty.txt: it holds no text"),
        (["none.txt", "en.txt"], "none.txt: No such file"),
        (["ja.txt", "ja.txt"], "is English"),
        (["ja.txt", ENGLISH], "do not seem to be translations"),
        ([".", "en.txt"], "not one of each"),
        (["ja.txt", "en.txt", "-o", "en.txt"], "one of the inputs"),
        (["ja.txt", "en.txt", "--format", "lines"], "--output"),
    ],
)
def test_bad_input_gets_a_plain_message(run, arguments, cause):
    for name, text in {"empty.txt": "", "ja.txt": lines(story(20), 0), "en.txt": lines(story(20), 1)}.items():
        Path(name).write_text(text, encoding="utf-8")
    done = run("align", *arguments)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), done.stderr
    assert Path("en.txt").read_text() == lines(story(20), 1)


def test_too_many_sentences_are_refused_early():
    with pytest.raises(yakugo.InputError, match="limit of 300,000 sentences"):
        yakugo.align_texts("猫\n" * (documents.MAX_SENTENCES + 1), "cat", lines=True)


async def test_the_editor_aligns_its_open_buffers_and_overwrites_nothing(tmp_path):
    shutil.copy(JAPANESE, source := tmp_path / "報告 1.md")
    (taken := tmp_path / "報告 1.aligned.tsv").write_text("mine")
    async with editor() as e:
        await e.open(JAPANESE.read_text(encoding="utf-8").replace("大阪", "京都"), source.as_uri(), "markdown")
        await e.open(ENGLISH.read_text().replace("Osaka", "Kyoto"), "untitled:1", "markdown")
        result = await e.execute("yakugo.alignFiles")
        output = tmp_path / "報告 1.aligned-2.tsv"
        assert result == {"output": output.as_uri(), "pairs": 12}
        assert "京都で行った。\tThe experiment was carried out in Kyoto" in output.read_text(encoding="utf-8")
        assert taken.read_text() == "mine"
        await until(lambda: e.client.shown_documents)
        assert "Pairs: 12. Doubtful: " in e.messages


async def test_aligning_holds_up_no_quick_fix_and_can_be_cancelled(tmp_path):
    for side, name in enumerate(("ja.txt", "en.txt")):
        (tmp_path / name).write_text(lines(story(50_000), side), encoding="utf-8")
    async with editor() as e:
        uris = {"source": (tmp_path / "ja.txt").as_uri(), "english": (tmp_path / "en.txt").as_uri()}
        aligning = e.execute("yakugo.alignFiles", **uris)
        await until(lambda: any(e.client.progress_reports.values()))
        for uri in ("untitled:1", "untitled:2"):
            await e.open("A 仮説.", uri)
            assert (await e.actions(2))[0].title.startswith("hypothesis")
        e.client.window_work_done_progress_cancel(
            types.WorkDoneProgressCancelParams(next(iter(e.client.progress_reports)))
        )
        (error,) = await asyncio.gather(aligning, return_exceptions=True)
        assert error.code == types.LSPErrorCodes.RequestCancelled
        assert not list(tmp_path.glob("*.tsv"))
