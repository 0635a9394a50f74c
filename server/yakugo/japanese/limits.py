"""How much Japanese one span may hold. The glosser's time grows faster than the span."""

from yakugo.japanese.morphemes import morphemes

MAX_CHARACTERS = 60
MAX_WORDS = 12  # Particles, endings and the digits of a date do not count.
TOO_LONG = f"it has more than {MAX_WORDS} words or {MAX_CHARACTERS} characters, so split it"


def is_too_long(span: str) -> bool:
    if not MAX_WORDS < len(span) <= MAX_CHARACTERS:
        return len(span) > MAX_CHARACTERS
    return sum(not (word.is_function_word or word.is_numeral) for word in morphemes(span, short=True)) > MAX_WORDS
