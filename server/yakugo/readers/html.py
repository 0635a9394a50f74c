"""A web page, which may name its own encoding."""

import re
from collections.abc import Iterator
from typing import IO

from yakugo import files
from yakugo.markup import HTML
from yakugo.readers.limits import read_whole
from yakugo.readers.request import Request
from yakugo.readers.text import passages_of

_WESTERN = ("iso-8859-1", "windows-1252")
_HIDING = re.compile(r"""\slang=["']?ja[\w-]*["']?(?=[^<>]{0,500}>)|</?(?:code|kbd|samp|var)\b[^<>]*>""", re.IGNORECASE)
_RUBY = re.compile(r"<r[pt]\b[^<>]*>[^<]*|</?(?:ruby|r[bpt])\b[^<>]*>", re.IGNORECASE)  # Only its base text is read.


def passages(stream: IO[bytes], request: Request) -> Iterator[str]:
    from bs4.dammit import EncodingDetector

    name, encoding, _ = request
    data = read_whole(stream, name, files.MAX_BYTES)
    if not encoding and EncodingDetector.find_declared_encoding(data, is_html=True) in _WESTERN:
        encoding = "cp1252"  # Its bytes alone might as well be cp932.
    text = _RUBY.sub("", files.decode(data, name, encoding).text)
    return passages_of(_HIDING.sub("", text) if request.is_whole else text, HTML, request)
