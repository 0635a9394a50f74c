"""Full-width characters in English prose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor import editor


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("We used ３ ＧＰＵｓ for this.", "We used 3 GPUs for this."),
        ("It is fast，small，and cheap．It works。", "It is fast, small, and cheap. It works."),
        ("It is fast、 and it is small 。", "It is fast, and it is small ."),
        ("The error（see below）is small.", "The error (see below) is small."),
        ("It rose by ３．５％ to １，２００.", "It rose by 3.5% to 1,200."),
        ("It takes 3～5 days.", "It takes 3–5 days."),
        ("This　is a test.", "This is a test."),
        ("　This is 　a test.", "This is a test."),
        ("It is the「best」one！", "It is the “best” one!"),
        ("We saw an （odd） case.", "We saw an (odd) case."),
        ("We will 提案する。It is new.", "We will propose. It is new."),
        ("The ＣＰＵ温度 is high.", "The CPU temperature is high."),
    ],
)
def test_fix(engine, typed, fixed):
    assert engine.fix(typed) == fixed


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("**Note**：*this* is it.", "**Note**: *this* is it."),
        ("It is ＊not＊ a well－known case.", r"It is \*not\* a well-known case."),
        ("＃ is the sign.", r"\# is the sign."),
        ("It is Ａ**Ｂ** now.", "It is A**B** now."),
    ],
)
def test_fix_keeps_the_markup_and_makes_none(engine, typed, fixed):
    assert engine.fix(typed, "markdown") == fixed


@pytest.mark.parametrize(
    "text",
    [
        "この手法は，ＧＰＵ（３台）で動く。",
        "Set `Ａ，Ｂ` in the file.",
        "The error is small（要確認）.",
        "The particle 「は」 marks topics.",
        'The comma "，" is wide.',
        "<!-- yakugo: off -->\n\nIt is ３ now.",
    ],
)
def test_what_is_meant_to_be_wide_is_not_flagged(engine, text):
    assert "fullwidth" not in [flag.code for flag in engine.check(text, "markdown").flags]


@given(st.text("abcXYZ019", min_size=1), st.integers(0, 2**20))
def test_any_mix_of_widths_gives_the_plain_text(engine, word, widened):
    typed = "".join(chr(ord(char) + 0xFEE0 * (widened >> at & 1)) for at, char in enumerate(word))
    assert engine.fix(f"It is {typed} to me.") == f"It is {word} to me."


async def test_editor_flags_and_fixes_it_without_the_dictionary(empty_cache):
    async with editor() as e:
        diagnostics = await e.open("😀 It is ｆａｓｔ，and　small.")
        assert (e.covered(diagnostics), {each.code for each in diagnostics}) == (["ｆａｓｔ，", "　"], {"fullwidth"})
        (action,) = await e.actions(diagnostics[0].range)
        assert e.apply(action.edit)
        assert await e.execute("yakugo.replaceAll") == {"replaced": 1, "left": 0}
        assert e.text == "😀 It is fast, and small."
    assert not empty_cache.exists()
