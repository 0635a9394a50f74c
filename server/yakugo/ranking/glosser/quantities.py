"""Numbers with their counters and units, by rule and exactly: 3万5000円, 約2割, 第3章."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import product

from yakugo.english.numbers import cardinals, fractions, ordinals
from yakugo.japanese.numerals import NUMERAL, read_number
from yakugo.ranking.glosser.dates import Quantity, dates
from yakugo.ranking.glosser.tables import table

Nouns = Callable[[str], Sequence[tuple[str, str]]]  # The singulars and plurals for a counter that is not listed here.


# "_" is the number, and "(s)" its plural. English has no word for most counters, so they leave the number bare.
_COUNTERS = table("""
    つ:_; 個:_|_ item(s)|_ piece(s); 本 匹 頭 羽:_; 台:_|_ unit(s); 枚:_|_ sheet(s); 冊:_|_ book(s); 件:_ case(s)|_
    人 名:_ person(s)|_; 箇所 ヶ所 ヵ所 カ所 か所 ケ所 個所:_ place(s)|_ location(s)|_ site(s)|_ point(s)
    箇国 ヶ国 ヵ国 カ国 か国:_ country(s); 種類 種:_ type(s)|_ kind(s)|_ species; 通り:_ way(s); 点:_ point(s)|_ item(s)
    回:_ time(s); 倍:_ time(s)|_-fold|a factor of _; 度:_ degree(s)|_ time(s); 歳 才:_ year(s) old|_|age _
    秒 秒間:_ second(s); 分 分間:_ minute(s); 時間:_ hour(s); 日 日間:_ day(s); 週 週間:_ week(s); 年 年間:_ year(s)
    箇月 ヶ月 ヵ月 カ月 か月 ケ月 ヶ月間 か月間 カ月間:_ month(s); 泊:_ night(s); ミリ秒:_ millisecond(s)|_ ms
    円:_ yen|¥_; ドル:$_|_ dollar(s); ユーロ:_ euro(s); パーセント:_%|_ percent; ポイント:_ point(s)
    キロ:_ kilometer(s)|_ kilogram(s); センチ センチメートル:_ centimeter(s)|_ cm
    ミリ ミリメートル:_ millimeter(s)|_ mm; メートル:_ meter(s)|_ m; キロメートル:_ kilometer(s)|_ km
    グラム:_ gram(s)|_ g; キログラム:_ kilogram(s)|_ kg; 平方メートル:_ square meter(s); ページ 頁:_ page(s)|page _
    行:_ line(s)|_ row(s); 文字 字:_ character(s); 語:_ word(s); 層:_ layer(s); 次元:_ dimension(s)|_-dimensional
    桁:_ digit(s); 杯:_ cup(s)|_ glass(s); 社:_ company(s); 番 号:number _|No. _; 乗:to the power of _
""")
# "_" is the ordinal, and "#" the digits.
_RANKS = table("""
    章:Chapter #|_ chapter; 節:Section #|_ section; 部:Part #|_ part; 巻:Volume #|_ volume; 条:Article #
    項:_ term|paragraph #; 図:Figure #; 表:Table #; 号:No. #; 版:_ edition; 回:_|_ time; 次:_|_-order; 位:_|_ place
    番 つ 個 本 台 枚:_; 人:_ person|_; 度:_ time; 世紀:_ century; 階:_ floor; 年生:_-year student; 日:_ day|day #
    年:_ year; 週:_ week; 行:line #|_ line
""")
_LABELS = table("""
    図:Figure|Fig.; 表:Table; 式:Equation|Eq.; 定理:Theorem; 補題:Lemma; 定義:Definition; 付録:Appendix; 実験:Experiment
    例:Example; 手順 ステップ:Step; アルゴリズム:Algorithm; 条件:Condition; 問 問題:Problem|Question
""")
_ALWAYS_RANKS = ("世紀", "階", "位", "章", "節", "年生")
_BEFORE = table("約 およそ 大体 だいたい:about _|approximately _; ほぼ:nearly _; 最大:up to _; 計 合計 全:a total of _")
_AFTER = table("""
    以上:at least _|_ or more; 以下:at most _|_ or less; 未満:less than _|under _; 超:more than _|over _; 以内:within _
    程度 ほど くらい ぐらい 前後 頃 ごろ:about _|around _; 弱:just under _; 強 余り:just over _; 近く:nearly _
    ずつ:_ each; ごと 毎:every _; 以降 以後:from _ on|since _; 以来:since _; 以前:_ or earlier|before _
    前:_ ago|_ before|before _; 後:_ later|after _; 末:the end of _; 上旬 初頭 初め:early _; 中旬 半ば:the middle of _
    下旬:late _; 前半:the first half of _; 後半:the second half of _
""")
_SEVERAL = table("""
    二三:two or three; 三四:three or four; 四五:four or five; 五六:five or six; 一二:one or two
    数:several|a few; 数十 何十:dozens of|tens of; 数百 何百:several hundred|hundreds of; 十数:a dozen or so
    数千 何千:several thousand|thousands of; 数万 何万:tens of thousands of; 数十万:hundreds of thousands of
    数百万 何百万:several million|millions of; 数千万:tens of millions of; 数億:hundreds of millions of
""")
_AMBIGUOUS = {"キロ": "it may be a length or a weight", "度": "it may be degrees or times", "日": "it may be a date"}
_PLURALS = {"person(s)": "people", "country(s)": "countries", "company(s)": "companies", "glass(s)": "glasses"}
_TIMES = {"1 time": "once", "one time": "once", "2 times": "twice", "two times": "twice"}
_VAGUE = "|".join(sorted(_SEVERAL, key=len, reverse=True))
_COUNTED = re.compile(rf"(第?)((?:{_VAGUE})(?!{NUMERAL})|{NUMERAL})(項目|科目|種目|品目|.*?)(目?)")
_RANGE = re.compile(rf"({NUMERAL})(?:から|~|〜)({NUMERAL})(\D*?)(?:まで)?")
_FRACTION = re.compile(rf"({NUMERAL})分の({NUMERAL})")
_TENTHS = re.compile(rf"({NUMERAL})割(?:({NUMERAL})分)?(?:({NUMERAL})厘)?")
_DURATION = re.compile(rf"({NUMERAL}(?:時間|年|分))(?:({NUMERAL}(?:分|秒|[ヶヵカか]月))|半)")
_ADVERBIAL = re.compile(r"\b(?:within|every|since|from|ago|before|later|after)\b")
_LABELLED = re.compile(rf"({'|'.join(_LABELS)})(\d+(?:\.\d+)*)")
_HAS_NUMBER = re.compile(rf"{NUMERAL}|[数何]|元年")


def quantities(text: str, nouns: Nouns) -> list[Quantity]:
    """The usual wording first. Empty unless the whole text is one quantity."""
    if not _HAS_NUMBER.search(text):
        return []
    for word, frames in _BEFORE.items():
        if text.startswith(word) and (found := quantities(text.removeprefix(word), nouns)):
            return _framed(found, frames)
    for word, frames in _AFTER.items():
        if text.endswith(word) and (found := quantities(text.removesuffix(word), nouns)):
            if word in ("前", "後") and found[0].kind != "amount":
                frames = frames[-1:]  # 3時前
            if found[0].doubt == _AMBIGUOUS["日"] and word not in ("以降", "以後", "以前", "以来", "頃", "ごろ"):
                found = [each._replace(doubt="") for each in found if each.kind != "ordinal"]  # 3日前 is no date.
            return _framed(found, frames)
    if label := _LABELLED.fullmatch(text):
        return [Quantity(f"{english} {label[2]}", "name") for english in _LABELS[label[1]]]
    found = [*dates(text), *_shares(text), *_several_numbers(text, nouns)]
    return list(dict.fromkeys([*found, *_counted(text, nouns if not found else lambda _: ())]))


def _framed(found: Sequence[Quantity], frames: Sequence[str]) -> list[Quantity]:
    """A "phrase", such as "3 days ago", takes no further preposition."""
    return [
        Quantity(frame.replace("_", each.english), "phrase" if _ADVERBIAL.search(frame) else each.kind, each.doubt)
        for frame, each in product(frames, found)
    ]


def _shares(text: str) -> Iterator[Quantity]:
    if match := _FRACTION.fullmatch(text):
        below, above = map(read_number, match.groups())
        if below and above and below % 1 == above % 1 == 0:
            yield from (Quantity(english, "amount") for english in fractions(int(above), int(below)))
    elif match := _TENTHS.fullmatch(text):
        digits = [read_number(digit or "0") for digit in match.groups()]
        if None not in digits:
            percent = sum(((digit or 0) * Decimal(10) ** (1 - at) for at, digit in enumerate(digits)), Decimal(0))
            yield from (Quantity(f"{percent.normalize():f}{sign}", "amount") for sign in ("%", " percent"))


def _several_numbers(text: str, nouns: Nouns) -> Iterator[Quantity]:
    if (match := _RANGE.fullmatch(text)) and (low := read_number(match[1])) is not None:
        # In 3〜5万, the 万 may hold for both.
        doubt = "its first number may be short for a larger one" if match[2][-1] in "百千万億兆" else ""
        for high in quantities(match[2] + match[3], nouns)[:3]:
            first = match[1] if high.kind == "year" else cardinals(low, high.english[0].isalpha())[0]
            if high.english[0].islower() or high.english[0].isdigit():
                yield Quantity(f"{first} to {high.english}", high.kind, high.doubt or doubt)
    elif match := _DURATION.fullmatch(text):
        large = list(_counted(match[1], nouns))[:1]
        if match[2]:
            for pair in product(large, list(_counted(match[2], nouns))[:1]):
                yield Quantity(" and ".join(each.english for each in pair), "amount")
        elif large:
            number, _, unit = large[0].english.rpartition(" ")
            yield Quantity(f"{number} and a half {unit.removesuffix('s')}s", "amount")


def _counted(text: str, nouns: Nouns) -> Iterator[Quantity]:
    if not (match := _COUNTED.fullmatch(text)):
        return
    rank, typed, counter, nth = match.groups()
    number = read_number(typed)
    if number is None and typed not in _SEVERAL:
        return
    if rank or nth or counter in _ALWAYS_RANKS or counter == "年代":
        if number is not None and number % 1 == 0:
            yield from _ranked(int(number), counter, nouns)
        return
    is_one = str(number) == "1"
    spelled = _SEVERAL[typed] if number is None else cardinals(number, prefers_word=not typed[0].isdigit())
    if typed.isdigit() and len(typed) == 4 and not counter:
        spelled = [typed, *spelled]  # It may be a year, or a model's number.
    frames = _COUNTERS.get(counter) or [f"_ {pair[not is_one]}" for pair in nouns(counter)] if counter else ["_"]
    may_be_day = counter == "日" and number is not None and number % 1 == 0 and 1 <= number <= 31
    doubt = _AMBIGUOUS.get(counter, "") if counter != "日" or may_be_day else ""
    for figure, frame in product(spelled, frames):
        if frame == "_":
            yield Quantity(figure.removesuffix(" of"), "one" if is_one else "number")
        elif figure[0].isdigit() or not re.search(r"[$¥]_|_%", frame):
            words = (_plural(word, is_one) for word in frame.replace("_", figure).split())
            english = " ".join(words)
            yield from (Quantity(each, "amount", doubt) for each in filter(None, (_TIMES.get(english), english)))
    if number and may_be_day:
        yield Quantity(ordinals(int(number))[-1], "ordinal", doubt)


def _plural(word: str, is_one: bool) -> str:
    return word.removesuffix("(s)") if is_one else _PLURALS.get(word, word.replace("(s)", "s"))


def _ranked(number: int, counter: str, nouns: Nouns) -> Iterator[Quantity]:
    if counter == "年代":
        yield Quantity(f"{number}s", "ordinal")
        return
    frames = _RANKS.get(counter) or [f"_ {singular}" for singular, _ in nouns(counter)] if counter else ["_"]
    for ordinal, frame in product(ordinals(number), frames):
        english = frame.replace("_", ordinal).replace("#", str(number))
        yield Quantity(english, "ordinal" if "_" in frame else "amount")
