"""Japanese that is no gap in its sentence: notes to oneself, and words that are meant to stay."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from yakugo.english.words import FUNCTION_WORDS
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.romaji import romanize
from yakugo.japanese.script import HIRAGANA, LETTERS, MARKS, has_japanese

_WORD = f"[{LETTERS}{MARKS}]"
_BRACKETED = re.compile(
    r"[(（][^()（）]{1,300}[)）]|[\[［][^\[\]［］]{1,300}[\]］]|【[^【】]{1,300}】|＜[^＜＞]{1,300}＞"
)
# A marker's note runs to the end of its line, or until the English goes on.
_MARKED = re.compile(rf"(?:[←⇐※★☆]|<-+|//|\b(?:TODO|FIXME|XXX)\b[:：]?|メモ[:：]) ?[{LETTERS}](?:[^\n ]| (?![a-z]))*")
_NOTE_WORDS = re.compile(
    r"""
      [?？] | TODO
    | ^要(?:確認|検討|修正|出典|引用|調査|相談|追記|加筆|チェック)
    | ^(?:仮$|未定|保留|メモ$|確認$|あとで|後で|ここ)
    """,
    re.VERBOSE,
)
_MENTIONED = re.compile(
    rf"""
      [「『｢] [^「」『』｢｣]{{1,300}} [」』｣] | 『 [^『』]{{1,300}} 』
    | (?: \b(?:word|term|phrase|name|character|particle|verb|suffix|called|written|spelled|Japanese)s? (?:\ as)?
        | \bknown\ as ) \s ["“'‘] {_WORD}++ ["”'’]
    | ["“'‘] {_WORD}++ ["”'’] \s (?=means\b|in\ Japanese\b)
    | \b (?: kanji | hiragana | katakana | Japanese\ (?:word|term|name|character) | Japanese:
         | written\ as ) \s {_WORD}++
    | \b (?:word|term|character) \s {_WORD}++ \s (?=means\b)
    | \b particle \s [{HIRAGANA}]{{1,2}} (?!{_WORD})
    | (?<=\() {_WORD}++ (?=[,;]\ [A-Za-z])
    """,
    re.VERBOSE,
)
_WITH_READING = re.compile(rf"(?<!{_WORD})({_WORD}{{1,20}}) ?\(([A-Za-zāīūēōŌ' -]{{2,40}})\)")
_LAST_WORD = re.compile(r"([\w'’]+)\W*\Z")
_MACRONS = str.maketrans("āīūēō", "aiueo", "' -")


class Aside(NamedTuple):
    start: int
    end: int
    kind: Literal["note", "gloss", "mention"]  # Only a mention is a part of its sentence.


def find_asides(text: str) -> list[Aside]:
    """The asides of a passage, in order, none inside another."""
    asides: list[Aside] = []
    for aside in sorted(_all_asides(text), key=lambda aside: (aside.start, -aside.end)):
        if not asides or aside.start >= asides[-1].end:
            asides.append(aside)
    return asides


def _all_asides(text: str) -> Iterator[Aside]:
    for match in _MARKED.finditer(text):
        yield Aside(*match.span(), "note")
    for match in _BRACKETED.finditer(text):
        inside = match[0][1:-1].strip()
        if not has_japanese(inside) or re.search(r"[a-z]{2}", inside):
            continue
        before = _LAST_WORD.search(text, max(match.start() - 40, 0), match.start())
        if match[0][0] not in "(（" or _NOTE_WORDS.search(inside) or _is_clause(inside):
            yield Aside(*match.span(), "note")
        elif not before or before[1].lower() not in FUNCTION_WORDS:
            yield Aside(*match.span(), "gloss")  # Kyoto (京都)
    for match in _MENTIONED.finditer(text):
        # The English words that announce it stay in the sentence.
        start = re.search(f"[「『｢{LETTERS}]", match[0])
        if start and has_japanese(match[0]):
            yield Aside(match.start() + start.start(), match.start() + len(match[0].rstrip()), "mention")
    for match in _WITH_READING.finditer(text):
        reading = romanize("".join(morpheme.reading for morpheme in morphemes(match[1])))
        if reading == romanize(match[2].lower().translate(_MACRONS)):
            yield Aside(*match.span(1), "mention")  # 京都 (Kyoto)


def _is_clause(text: str) -> bool:
    run = morphemes(text)
    return len(run) > 1 and run[-1].conjugates
