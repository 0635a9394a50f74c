"""Tell at a glance that a text has no span. Light enough to import anywhere."""

import re

from yakugo.japanese.script import has_japanese

WIDE_CHARACTERS = "\u3000！-～、。「」『』〜￥"
FULL_WIDTH = re.compile(f"[{WIDE_CHARACTERS}]+")


def may_have_spans(text: str) -> bool:
    return has_japanese(text) or not (text.isascii() or FULL_WIDTH.search(text) is None)
