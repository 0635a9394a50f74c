"""Write a number in English."""

from decimal import Decimal

CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_SCALED_DIGITS = 4  # "1.234 million", but "1,234,500".


def cardinals(number: Decimal, prefers_word: bool) -> list[str]:
    """Each is exact, and the usual one comes first."""
    digits = f"{number:,f}"
    if digits.isdigit() and number < len(CARDINALS):
        return [CARDINALS[int(number)], digits][:: 1 if prefers_word else -1]
    for name, scale in _SCALES.items():
        if 1 <= (scaled := (number / scale).normalize()) < 1000 and len(scaled.as_tuple().digits) <= _SCALED_DIGITS:
            return [f"{scaled:f} {name}", digits]
    return [digits]


def ordinals(number: int) -> list[str]:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return [*ORDINALS[number : number + 1], f"{number:,}{ending}"]


def fractions(above: int, below: int) -> list[str]:
    if not (1 < below < len(ORDINALS) and 0 < above < below):
        return [f"{above}/{below}"]
    part = {2: "half", 4: "quarter"}.get(below, ORDINALS[below])
    return [f"{CARDINALS[above]} {part}{'s' * (above > 1)}", f"{above}/{below}"]
