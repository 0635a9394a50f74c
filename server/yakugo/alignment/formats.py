"""An alignment as TSV, JSON Lines, TMX, a web page, or two files whose lines match."""

import json
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from pathlib import PurePath

from yakugo.alignment.results import Alignment
from yakugo.version import VERSION

Languages = tuple[str, str]

_REGIONS = {"ja": "ja-JP", "my": "my-MM"}
_PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Aligned sentences</title>
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 75em; margin: 1em auto; padding: 0 1em; overflow-wrap: anywhere }
table { width: 100%; table-layout: fixed; border-collapse: collapse; margin: 1em 0 2em }
th, td { padding: .4em .6em; border-bottom: 1px solid #8884; text-align: left; vertical-align: top }
th:last-child, td:last-child { width: 4em; text-align: right; font-variant-numeric: tabular-nums }
.doubtful { background: #fb04 } .doubtful td:last-child::before { content: "? " }
.alone td:empty { background: #8882 }
#only:checked ~ table tbody tr:not(.doubtful, .alone) { display: none }
</style>
"""


def usual_languages(alignment: Alignment) -> Languages:
    return _REGIONS.get(alignment.language, alignment.language), "en-US"


def _tsv(alignment: Alignment, languages: Languages) -> Iterator[str]:
    return (f"{link.source_text}\t{link.english_text}\n" for link in alignment.written)


def _json(alignment: Alignment, languages: Languages) -> Iterator[str]:
    return (f"{json.dumps(link._asdict(), ensure_ascii=False)}\n" for link in alignment.links)


def _tmx(alignment: Alignment, languages: Languages) -> Iterator[str]:
    tags = [escape(language) for language in languages]
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
    yield f'<header creationtool="yakugo" creationtoolversion="{VERSION}" segtype="sentence" o-tmf="yakugo" '
    yield f'adminlang="en-US" srclang="{tags[0]}" datatype="plaintext"/>\n<body>\n'
    for link in alignment.written:
        texts = zip(tags, (link.source_text, link.english_text), strict=True)
        variants = "".join(
            f'<tuv xml:lang="{tag}"><seg>{escape(text, False)}</seg></tuv>' for tag, text in texts if text
        )
        yield f'<tu><prop type="x-score">{link.score}</prop>{variants}</tu>\n'
    yield "</body>\n</tmx>\n"


def _html(alignment: Alignment, languages: Languages) -> Iterator[str]:
    yield f"{_PAGE}<p>{alignment}</p>\n"
    yield '<input type="checkbox" id="only"> <label for="only">Only the doubtful and those left alone</label>\n'
    for names, links in groupby(alignment.written, lambda link: (link.source_file, link.english_file)):
        heads = "".join(f"<th>{escape(PurePath(name).name)}" for name in names)
        yield f"<table><thead><tr>{heads}<th>Score<tbody>\n"
        for link in links:
            kind = " ".join(["doubtful"] * link.is_doubtful + ["alone"] * (not link.is_pair))
            yield f'<tr class="{kind}"><td lang="{escape(languages[0])}">{escape(link.source_text)}</td>'
            yield f"<td>{escape(link.english_text)}</td><td>{link.score:.0%}</td></tr>\n"
        yield "</table>\n"


WRITERS: dict[str, Callable[[Alignment, Languages], Iterator[str]]] = {
    "tsv": _tsv,
    "json": _json,
    "tmx": _tmx,
    "html": _html,
}
LINES = "lines"
NAMES = (*WRITERS, LINES)


def line_files(alignment: Alignment) -> dict[str, str]:
    """Each text by the end of its file's name."""
    links = alignment.written
    return {
        f".{alignment.language}.txt": "".join(f"{link.source_text}\n" for link in links),
        ".en.txt": "".join(f"{link.english_text}\n" for link in links),
    }
