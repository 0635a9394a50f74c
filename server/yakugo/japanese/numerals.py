"""Read a number in digits, kanji or both: 3万5000, 二〇二四, 1.5億."""

import re
from decimal import Decimal

NUMERAL = r"[\d〇零一二三四五六七八九十百千](?:[\d〇零一二三四五六七八九十百千万億兆]|[.,](?=\d))*+"
MAX_CHARACTERS = 28  # Decimal is exact up to so many digits.
_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_PLAIN = re.compile(r"(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?")
_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_MYRIAD = 10**4


def read_number(text: str) -> Decimal | None:
    """None for what is no single number: 二三 is "two or three", and 1,23 may be a slip."""
    if len(text) > MAX_CHARACTERS or re.search(
        r"(?<![〇一二三四五六七八九])[一二三四五六七八九]{2}(?![〇一二三四五六七八九])", text
    ):
        return None
    return _read(text.translate(_DIGITS))


def _read(text: str) -> Decimal | None:
    unit = next((unit for unit in _UNITS if unit in text), None)
    if unit is None:
        return Decimal(text.replace(",", "")) if _PLAIN.fullmatch(text) else None
    size, (before, _, after) = _UNITS[unit], text.partition(unit)
    times = _read(before) if before or size >= _MYRIAD else Decimal(1)
    rest = _read(after) if after else Decimal(0)
    if times is None or rest is None or rest >= size or (rest and times % 1):
        return None
    total = times * size + rest
    return total.quantize(1) if total == total.to_integral() and total.adjusted() < MAX_CHARACTERS else total
