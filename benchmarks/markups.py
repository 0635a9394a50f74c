"""Try each markup's reader on long documents, against pandoc: `python -m benchmarks.markups FILE...`.

One English word in twenty becomes Japanese, wherever it stands: in prose, code, labels or comments. pandoc then
says which of those are prose, and whether the document keeps its structure when we put English back.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.speed.timing import milliseconds
from yakugo import apply_edits, files
from yakugo.document import Document
from yakugo.edits import merged
from yakugo.markup import markup_of_file

SHARE = 0.05
AWKWARD_ENGLISH = "about 20% of $5 & #1"
# Not a command's name, a directive's or an option's, which would only make the document invalid.
WORD = re.compile(r"(?<=[a-z,] )[a-z]{4,}(?= [a-z]|[,.] )|(?<=\w\{)[a-z]{4,}(?=\})")
MARK = re.compile("語[一-龥]")
NOT_PROSE = ("Code", "CodeBlock", "Math", "RawInline", "RawBlock", "Cite")


def with_japanese(text: str) -> str:
    chance, kanji = random.Random(0), map(chr, range(ord("一"), ord("龥")))

    def replace(word: re.Match[str]) -> str:
        is_environment = text.endswith(("\\begin{", "\\end{"), 0, word.start())
        return f"語{next(kanji)}" if chance.random() < SHARE and not is_environment else word[0]

    return WORD.sub(replace, text)


def nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict) and "t" in tree:
        yield tree
    if isinstance(tree, dict | list) and not (isinstance(tree, dict) and tree.get("t") in NOT_PROSE):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child)


def by_pandoc(text: str, markup: str) -> tuple[set[str], list[str]]:
    """The marks that are in prose, and the document's structure."""
    command = ["pandoc", "--sandbox", "--quiet", "--from", markup, "--to", "json"]
    found = list(
        nodes(json.loads(subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout))
    )
    marks = {mark for node in found if node["t"] == "Str" for mark in MARK.findall(node["c"])}
    return marks, [node["t"] for node in found if node["t"] not in ("Str", "Space", "SoftBreak")]


def report(path: Path) -> None:
    markup = markup_of_file(path).name
    text = with_japanese(files.read(path).text.replace("\r\n", "\n"))
    results = []
    for source in (text, text.replace("\n", "\r\n")):
        document = Document(source, markup)
        findings = [each for each in document.findings() if each.code == "japanese"]
        edits = merged(edit for each in findings for edit in document.edits(each, AWKWARD_ENGLISH))
        results.append(([each.gap for each in findings], apply_edits(source, edits).replace("\r\n", "\n")))
    (gaps, fixed), flagged = results[0], {mark for each in findings for mark in MARK.findall(each.text)}
    prose, structure = by_pandoc(text, markup)
    opening = milliseconds(lambda: Document(text, markup).findings())
    places = random.Random(0).choices([finding.start for finding in findings], k=100)
    keys = [milliseconds(partial(document.replace, at, at, "x")) for at in sorted(places, reverse=True)]
    print(
        f"{path.name}: {len(text) // 1000} KB, {len(gaps)} spans; flags {len(flagged & prose)} of pandoc's {len(prose)}"
        f" and {len(flagged - prose)} others; structure kept: {by_pandoc(fixed, markup)[1] == structure};"
        f" CRLF alike: {results[0] == results[1]}; open {opening:.0f} ms;"
        f" keystroke {statistics.median(keys):.1f} ms, p95 {statistics.quantiles(keys, n=20)[-1]:.1f} ms",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    for path in parser.parse_args().files:
        report(path)


if __name__ == "__main__":
    main()
