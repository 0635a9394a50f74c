"""Numbers and dates come out exactly: the English, read back, is what went in."""

import re
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import yakugo

KANJI = "〇一二三四五六七八九"
WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
SCALES = {"million": 10**6, "billion": 10**9, "trillion": 10**12}
ERAS = [
    ("令和", date(2019, 5, 1)),
    ("平成", date(1989, 1, 8)),
    ("昭和", date(1926, 12, 25)),
    ("大正", date(1912, 7, 30)),
    ("明治", date(1868, 1, 25)),
]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def in_kanji(number):
    """Below 10,000."""
    digits = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    return "".join(KANJI[int(digit)] * (digit != "1" or not unit) + unit for digit, unit in digits if digit != "0")


def in_myriads(number, write):
    groups = [(number // 10 ** (4 * at) % 10**4, unit) for at, unit in enumerate(("", "万", "億", "兆"))]
    return "".join(write(group) + unit for group, unit in reversed(groups) if group)


def read_back(english):
    figure, _, scale = english.partition(" ")
    return (WORDS.index(figure) if figure in WORDS else Decimal(figure.replace(",", ""))) * SCALES.get(scale, 1)


STYLES = st.sampled_from([in_kanji, str, lambda group: f"{group:,}", lambda group: str(group).translate(FULL_WIDTH)])
DAY_STYLES = st.sampled_from([in_kanji, str, lambda number: str(number).translate(FULL_WIDTH)])
NUMBERS = st.integers(2, 10**16 - 1) | st.builds(lambda a, b: a * 10**b, st.integers(2, 999), st.integers(0, 12))


@pytest.fixture(scope="module")
def offers(installed):
    engine = yakugo.Engine(use_model=False)

    def offers(japanese):
        (flag,) = engine.suggest(f"It was {japanese}.", yakugo.Settings()).flags
        return [suggestion.text for suggestion in flag.suggestions]

    return offers


@given(NUMBERS, STYLES)
def test_every_offer_for_a_sum_is_that_sum(offers, number, write):
    found = offers(f"{in_myriads(number, write)}円")
    assert {read_back(text.removesuffix(" yen").removeprefix("¥")) for text in found} == {number}


@given(st.decimals("0.001", "9999", places=3), st.sampled_from([("万", 4), ("億", 8), ("兆", 12)]))
def test_decimal_before_a_unit(offers, number, unit):
    assert set(map(read_back, offers(f"{number}{unit[0]}"))) == {number * 10 ** unit[1]}


@given(st.dates(date(1868, 1, 25), date(2100, 1, 1)), DAY_STYLES, st.booleans())
def test_date(offers, day, write, in_era):
    era, start = next(each for each in ERAS if each[1] <= day)
    count = day.year - start.year + 1
    year = f"{era}{write(count) if count > 1 else '元'}" if in_era else write(day.year)
    american, british = offers(f"{year}年{write(day.month)}月{write(day.day)}日")
    assert datetime.strptime(american, "%B %d, %Y").date() == datetime.strptime(british, "%d %B %Y").date() == day


@given(st.times(), DAY_STYLES)
def test_time_of_day(offers, moment, write):
    minute = max(moment.minute, 1)
    typed = f"{'午後' if moment.hour >= 12 else '午前'}{write(moment.hour % 12) or '零'}時{write(minute)}分"
    assert datetime.strptime(offers(typed)[0].replace(".", ""), "%I:%M %p").time() == time(moment.hour, minute)


@given(st.integers(13, 500), st.integers(1, 500), DAY_STYLES)
def test_fraction(offers, below, above, write):
    assert Fraction(offers(f"{write(below)}分の{write(above)}")[0]) == Fraction(above, below)


@given(st.integers(13, 9999))
def test_ordinal(offers, number):
    figure, ending = re.fullmatch(r"([\d,]+)(\w+)", offers(f"{number}番目")[0]).groups()
    assert read_back(figure) == number
    assert ending == ("th" if 10 < number % 100 < 14 else (["th", "st", "nd", "rd"] + ["th"] * 6)[number % 10])


@pytest.mark.parametrize(
    ("sentence", "fixed"),
    [
        ("We used 3万5000 samples.", "We used 35,000 samples."),
        ("It rose by 約2割.", "It rose by about 20%."),
        ("It rose by 2割5分.", "It rose by 25%."),
        ("See 第3章 for details.", "See Chapter 3 for details."),
        ("It began in 二〇二四年.", "It began in 2024."),
        ("It began 令和6年4月1日に.", "It began on April 1, 2024."),
        ("It began 2024年に.", "It began in 2024."),
        ("It is a 3週間 course.", "It is a 3-week course."),
        ("We asked 35人 students.", "We asked 35 students."),
        ("We asked 二三人.", "We asked two or three people."),
        ("We asked 35人.", "We asked 35 people."),
        ("It took 1時間半.", "It took 1 and a half hours."),
        ("It broke 3日前.", "It broke 3 days ago."),
        ("We need 3〜5個.", "We need 3 to 5."),
        ("It is １．５倍 faster.", "It is 1.5 times faster."),
        ("We need 10人以上.", "We need at least 10 people."),
        ("We bought 3台のコンピュータ.", "We bought 3 computers."),
        ("The data are 十分.", "The data are sufficient."),
    ],
)
def test_quantity_fits_its_sentence(engine, sentence, fixed):
    assert engine.fix(sentence) == fixed


@pytest.mark.parametrize(
    ("japanese", "reason"),
    [
        ("2023年2月29日", "there is no such date"),
        ("平成40年", "平成 has no such year"),
        ("6年4月1日", "its era or century is not given"),
        ("3日", "it may be a date"),
        ("5キロ", "it may be a length or a weight"),
        ("午後12時", "it may be noon or midnight"),
        ("3〜5万円", "its first number may be short for a larger one"),
    ],
)
def test_quantity_with_two_meanings_or_none_is_left_to_the_writer(engine, japanese, reason):
    assert engine.check(f"It was {japanese}.").flags[0].reason_to_leave == reason


@pytest.mark.parametrize("japanese", ["3万万円", "1,23円", "七九人", "13月40日", "9" * 40 + "円"])
def test_ill_formed_number_is_never_put_in(engine, japanese):
    assert engine.check(f"It was {japanese}.").flags[0].reason_to_leave
