"""Dates, era years and times of day, by rule."""

import calendar
import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from yakugo.english.numbers import MONTHS, ordinals
from yakugo.japanese.numerals import NUMERAL, read_number

# The year before each era's first, and its last.
ERAS = {"明治": (1867, 1912), "大正": (1911, 1926), "昭和": (1925, 1989), "平成": (1988, 2019), "令和": (2018, 2118)}
LIKELY_YEARS = range(500, 2200)
# `calendar` would give them in the language of the locale.
WEEKDAYS = dict(zip("月火水木金土日", ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"), strict=True))
NO_SUCH_DATE = "there is no such date"

_DATE = re.compile(
    rf"""
    (?: (?P<era>{"|".join(ERAS)}|西暦|紀元前)? (?P<year>{NUMERAL}|元) 年 (?P<fiscal>度$)? )?
    (?: (?P<month>{NUMERAL}) 月 (?: (?P<day>{NUMERAL}) 日 (?: (?P<weekday>[月火水木金土日]) 曜日? )? )? )?
    (?: の? (?P<half>午前|午後)? (?P<hour>{NUMERAL}) 時
        (?: (?P<half_past>半) | (?P<minute>{NUMERAL}) 分 (?: (?P<second>{NUMERAL}) 秒 )? )? )?
    """,
    re.VERBOSE,
)


class Quantity(NamedTuple):
    english: str
    # "day", "year" (or month), "time", "ordinal", "name", "phrase", "number", "one", or "amount" (with its unit)
    kind: str
    doubt: str = ""


def dates(text: str) -> Iterator[Quantity]:
    """A lone 3年 or 3日 is more often a length of time, and is not read here."""
    if not (text and (match := _DATE.fullmatch(text))):
        return
    said = {name: value for name, value in match.groupdict().items() if value}
    numbers = {}
    for name in said.keys() & {"year", "month", "day", "hour", "minute", "second"}:
        number = 1 if said[name] == "元" and "era" in said else read_number(said[name])
        if number is None or number % 1 or "," in said[name]:
            return
        numbers[name] = int(number)
    if "hour" not in numbers:
        yield from _days(said, numbers)
        return
    doubt = "it may be noon or midnight" if numbers["hour"] == 12 and "half" in said else ""
    for time in _times(said, numbers):
        if "day" in numbers:
            for day in _days(said, numbers):
                yield Quantity(f"{day.english} at {time}", "day", day.doubt or doubt)
        elif numbers.keys().isdisjoint(("year", "month")):
            yield Quantity(time, "time", doubt)


def _days(said: dict[str, str], numbers: dict[str, int]) -> Iterator[Quantity]:
    year, month, day = (numbers.get(name) for name in ("year", "month", "day"))
    era, doubt = said.get("era"), ""
    if year is not None and era in ERAS:
        before, last = ERAS[era]
        year += before
        doubt = "" if before < year <= last else f"{era} has no such year"
    elif year is not None and not era and year not in LIKELY_YEARS:
        if month is None:
            return
        doubt = "its era or century is not given"
    in_english = f"{year} BC" if era == "紀元前" else str(year)
    if month is None:
        yield Quantity(f"fiscal {year}" if "fiscal" in said else in_english, "year", doubt)
    elif not 1 <= month <= len(MONTHS):
        return
    elif day is None:
        yield Quantity(MONTHS[month - 1] + f" {in_english}" * (year is not None), "year", doubt)
    else:
        name, weekday = MONTHS[month - 1], f"{WEEKDAYS[said['weekday']]}day, " if "weekday" in said else ""
        is_real = 1 <= day <= calendar.monthrange(year if year and year <= date.max.year else 2000, month)[1]
        if year is None:
            texts = [f"{name} {day}", f"{day} {name}", f"{name} {ordinals(day)[-1]}"]
        else:
            texts = [f"{name} {day}, {in_english}", f"{day} {name} {in_english}"]
        yield from (Quantity(weekday + text, "day", doubt if is_real else NO_SUCH_DATE) for text in texts)


def _times(said: dict[str, str], numbers: dict[str, int]) -> Iterator[str]:
    hour, minute = numbers["hour"], 30 if "half_past" in said else numbers.get("minute")
    if hour > 24 or max(minute or 0, numbers.get("second", 0)) > 59:
        return
    past = f":{minute or 0:02}" + (f":{numbers['second']:02}" if "second" in numbers else "")
    if "half" in said:
        is_late = hour > 12 or said["half"] == "午後"
        yield f"{hour % 12 or 12}{past * (minute is not None)} {'p.m.' if is_late else 'a.m.'}"
    else:
        yield f"{hour}{past}"
        if minute is None and 1 <= hour <= 12:
            yield f"{hour} o'clock"
