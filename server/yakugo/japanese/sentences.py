"""Find where the sentences of Japanese prose end."""

import re
from collections.abc import Iterator

from yakugo.japanese.script import LETTERS

LONGEST_QUOTE = 150  # A longer one is cut into its sentences.
_CLOSERS = dict(zip("「『（(【“［[《〈", "」』）)】”］]》〉", strict=True))
_BRACKET = re.compile(f"[{re.escape(''.join([*_CLOSERS, *_CLOSERS.values()]))}]")
_END = re.compile(
    rf"""
    (?P<marks>
        [。｡]++
      | [！？][！？!?]*+ | (?<![A-Za-z]) [!?]++ (?![!-~]) | [!?]++ (?=\s|\Z)  # Not in Yahoo!ニュース.
      | (?<![\dＡ-ＺA-Z]) ．++ (?![ａ-ｚa-z]) | ．(?=\s*\Z)  # Not in ３．５, １．はじめに or Ｊ．Ｓ．バッハ.
      | (?<=[{LETTERS}ー」』）)\]]) \. (?=[\s{LETTERS}「]|\Z)
    )
    (?P<closers> [{re.escape("".join(_CLOSERS.values()))}]*+ ) (?: \[ \d [\d,–\ -]{{0,20}} \] )*+
    """,
    re.VERBOSE,
)
_GOES_ON = re.compile(r"\s*(?:[、，,。]|と(?!ころ|にかく|[てもこき]も|はいえ)|って|[はがをにのへやもで]|など)")
_STARTS_SENTENCE = re.compile(r"\s*(?:でも|では|もし|もちろん|もう|もっと|はい|やはり|やがて|のちに)")
_PARTICLE_AFTER_MARK = re.compile(r"\s*(?:と[い言思聞考、]|って)")


def japanese_ends(text: str) -> Iterator[int]:
    """The offset after each sentence that has a mark. None ends within brackets, unless they are long or left open."""
    enclosed = bytearray(len(text) + 1)
    opened: list[re.Match[str]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in _CLOSERS:
            opened.append(bracket)
        elif opened and _CLOSERS[opened[-1][0]] == bracket[0]:
            start = opened.pop().end()
            if bracket.end() - start <= LONGEST_QUOTE:
                enclosed[start : bracket.end()] = b"\1" * (bracket.end() - start)
    for match in _END.finditer(text):
        end = match.end()
        if match["closers"]:  # 「行こう。」と言った。
            goes_on = bool(_GOES_ON.match(text, end)) and not _STARTS_SENTENCE.match(text, end)
        else:
            goes_on = match["marks"][-1] in "！？!?" and bool(_PARTICLE_AFTER_MARK.match(text, end))
        if not (enclosed[end] or goes_on):
            yield end
