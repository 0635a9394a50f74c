"""The YAML or TOML settings at the top of a document."""

import re

# Like a fence of code, it runs to the end if it is not closed. So what it is never depends on later text.
_FRONT_MATTER = re.compile(
    r"""
    \ufeff? (?P<fence>---|\+\+\+) [ \t]*+ (?:\r\n?|\n) (?=[\#\[]|[^\r\n:=]++[:=])
    [\s\S]*? (?: (?<=[\r\n]) (?:(?P=fence)|\.\.\.) [ \t]*+ (?:\r\n?|\n|\Z) | \Z )
    """,
    re.VERBOSE,
)


def front_matter_end(text: str) -> int:
    return match.end() if (match := _FRONT_MATTER.match(text)) else 0
