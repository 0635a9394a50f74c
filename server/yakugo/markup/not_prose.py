"""What people write within prose in many markups, and even in plain text, that is no prose."""

import re
from functools import cache
from typing import NamedTuple

_WITHIN_PARAGRAPH = r"(?:(?!\n\s*\n|\r[ \t]*\r)[\s\S])"
_ADDRESS_CHARACTER = r"[^\s<>()\[\]{}\"`（）「」、。，．]"
_FILE_SUFFIXES = "md|txt|tex|pdf|png|jpe?g|gif|svg|csv|tsv|json|ya?ml|toml|xml|html?|docx?|xlsx?|pptx?|py|js|zip"


class Notation(NamedTuple):
    pattern: str
    sign: str  # Each match holds this. Most blocks do not, and it is much quicker to search for.


CODE = Notation(
    rf"""
    (?=[`<\[\#@]) (?:
        (?<![`\\]) (?P<ticks>`++) {_WITHIN_PARAGRAPH}{{1,2000}}? (?<!`) (?P=ticks) (?!`)
      | <(?P<tag>code|kbd|samp|ruby|\w+(?=[^<>]{{0,100}}\blang=.?ja))\b [\s\S]{{1,1000}}? </(?P=tag)>
      | \[\[ .{{1,200}}? \]\]
      | (?<!\S) [\#@] \w[\w/-]*+
    )
    """,
    r"[`<#@]|\[\[",
)
MATH = Notation(
    rf"""
    (?=[$\\]) (?:
        \$\$ [\s\S]{{1,2000}}? \$\$
      | (?<!\\) \$ (?=\S) [^$\r\n]{{1,300}} (?<=\S) \$ (?!\d)
      | \\[(\[] {_WITHIN_PARAGRAPH}{{1,1000}}? \\[)\]]
      | \\begin\{{(?P<environment>[a-z]+\*?)\}} [\s\S]{{1,2000}}? \\end\{{(?P=environment)\}}
    )
    """,
    r"[$\\]",
)
TEMPLATES = Notation(r"\{ (?: \{ .{1,200}? \}\} | % .{1,200}? %\} | \#[\w:.-]++\} )", r"\{")
ADDRESSES = Notation(
    rf"""
      (?:https?://|ftp://|file://|mailto:|www\.) (?:{_ADDRESS_CHARACTER}|\({_ADDRESS_CHARACTER}*+\))+ (?<![.,;:!?*_])
    | (?<![\w./\\@+:~-]) (?=[\w/\\+:~-]*+[.@]\w) (?:
        [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)+
      | [\w./\\:~-]{{1,200}} \. (?:{_FILE_SUFFIXES}) (?![a-z])
    )
    """,
    r"@|://|\.[A-Za-z]|mailto:|www\.",
)
ALL_NOTATIONS = (CODE, MATH, TEMPLATES, ADDRESSES)


def ranges_of(notations: tuple[Notation, ...], source: str) -> list[tuple[int, int]]:
    if not (notations and _any_of(tuple(each.sign for each in notations), 0).search(source)):
        return []
    return [match.span() for match in _any_of(tuple(each.pattern for each in notations), re.VERBOSE).finditer(source)]


@cache
def _any_of(patterns: tuple[str, ...], flags: int) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)
