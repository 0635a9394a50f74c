"""Input past a limit gets a clear refusal, under a cap on memory and processor time."""

import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
CAPPED = ["sh", "-c", 'ulimit -d 1500000; ulimit -t 30; exec yakugo "$@"', "sh"]
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def packed(path):
    path.write_bytes(gzip.compress(b"\n" * 10_000_000) * 1000)


def zipped(member):
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(member, b" " * 50_000_000)

    return write


def text(content):
    return lambda path: path.write_text(content(), encoding="utf-8")


def huge(path):
    with path.open("wb") as stream:
        stream.truncate(3 * 10**9)


@pytest.mark.parametrize(
    ("command", "name", "write", "refusal"),
    [
        ("check", "a.txt", huge, "limit of 80 MB"),
        ("check", "a.md", text(lambda: "The 例 is. " * 2_100_000), "the limit is 20,000,000"),
        ("check", "a.tex", text(lambda: "{" * 100_000 + "The 例"), "nested too deeply"),
        ("check", "a.rst", text(lambda: "The 例 " + ":ref:`a " * 50_000), "too long to read"),
        ("check", "a.org", text(lambda: "The 例 " + "[fn::a " * 50_000), "too long to read"),
        ("fix --no-model", "a.txt", text(lambda: f"The {'解析' * 100_000} is clear."), "more than 12 words"),
        ("corpus add --name a", "a.txt", huge, "a line is over the limit"),
        ("corpus add --name a", "a.txt.gz", packed, "200 times its size"),
        ("corpus add --name a", "a.zip", zipped("a.txt"), "200 times its size"),
        ("corpus add --name a", "a.docx", zipped("word/document.xml"), "200 times its size"),
        ("dict import", "a.gz", packed, "200 times its size"),
        ("dict import", "a.zip", zipped("term_bank_1.json"), "200 times its size"),
        ("dict import", "a.xlsx", zipped("xl/workbook.xml"), "200 times its size"),
        ("dict import", "a.tbx", text(lambda: f'<!DOCTYPE a [<!ENTITY e0 "例">{LAUGHS}]><a>&e10;</a>'), "damaged"),
        ("corpus query", "the " * 10_000, lambda path: None, "1,000"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusal(command, name, write, refusal):
    write(Path(name))
    done = subprocess.run([*CAPPED, *command.split(), name], capture_output=True, encoding="utf-8")
    assert (refusal in done.stderr, "Traceback" in done.stderr, done.returncode in (0, 2)) == (True, False, True)
