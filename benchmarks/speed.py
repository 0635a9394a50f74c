"""Time the editor protocol, the command line and the Python API: `python -m benchmarks.speed ENGLISH`.

ENGLISH is an xz file of running text, a paragraph a line. Run `yakugo setup` first.
"""

import argparse
import lzma
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import yakugo
from benchmarks.client import Client
from yakugo.markup import MARKUPS

WORDS = ("結果", "提案する", "効率的な", "運動", "観測された", "手法", "影響", "示す", "画像処理", "重要な")
DRAFTS = ((1_000, 3), (100_000, 300), (100_000, 3_000))  # Words and spans.
KEYSTROKES = 200
SENTENCE = "The no-nuke 運動 is as active as ever before."


def draft(english: Path, words: int, spans: int) -> list[str]:
    """Paragraphs of about that many words, with some of them turned into Japanese."""
    paragraphs: list[list[str]] = []
    with lzma.open(english, "rt", encoding="utf-8") as lines:
        while words > 0:
            if (line := next(lines)).isascii() and len(line.split()) > 20:
                paragraphs.append(line.split())
                words -= len(paragraphs[-1])
    rng = random.Random(0)
    for _ in range(spans):
        paragraph = rng.choice(paragraphs)
        paragraph[rng.randrange(len(paragraph))] = rng.choice(WORDS)
    return [" ".join(paragraph) for paragraph in paragraphs]


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def report(what: str, times: list[float]) -> None:
    p95 = f"  p95 {statistics.quantiles(times, n=20)[-1]:7.1f} ms" if len(times) >= 20 else ""
    print(f"{what:68} median {statistics.median(times):7.1f} ms{p95}", flush=True)


def megabytes(client: Client) -> str:
    processes = [client.process, *client.process.children(recursive=True)]
    return f"{sum(process.memory_info().rss for process in processes) / 1e6:.0f} MB"


def time_start(english: Path) -> None:
    clients = []

    def start() -> None:
        clients.append(Client())
        clients[-1].open("\n\n".join(paragraphs), "markdown")

    paragraphs = draft(english, 1_000, 3)
    times = []
    for _ in range(5):
        times.append(milliseconds(start))
        clients.pop().close()
    report("editor: process start to first diagnostics", times)
    paragraphs = draft(english, 100_000, 0)
    start()
    print(f"editor: memory with 100,000 words and no Japanese: {megabytes(clients[0])}")
    clients.pop().close()


def time_editing(paragraphs: list[str], language: str, name: str) -> None:
    client, rng = Client(), random.Random(0)
    report(f"{name}: open", [milliseconds(partial(client.open, "\n\n".join(paragraphs), language))])
    keystrokes = []
    for number in range(KEYSTROKES):
        # Every tenth pause is long enough for the model to load or to be at work when the next key comes.
        time.sleep(0.02 if number % 10 else 0.2)
        keystrokes.append(milliseconds(partial(client.type, 2 * rng.randrange(len(paragraphs)), 0, "x")))
    report(f"{name}: keystroke to diagnostics", keystrokes)
    times = defaultdict(list)
    for turn in range(80):
        number, word = rng.randrange(len(paragraphs)), rng.choice(WORDS)
        line, column = 2 * number, paragraphs[number].rfind(" ", 0, rng.randrange(40, 100)) + 1
        client.type(line, column, f" {word} ")
        if turn % 2:
            times["inline suggestion of a word just typed"].append(milliseconds(partial(client.hints, line)))
            continue
        times["quick fix on a word just typed"].append(milliseconds(partial(client.quick_fixes, line, column + 1)))
        times["quick fix once ranked"].append(milliseconds(partial(client.quick_fixes, line, column + 1)))
        for request in ("hover", "completion"):
            asking = partial(client.ask, f"textDocument/{request}", line, column + 1 + len(word))
            times[f"{request} once ranked"].append(milliseconds(asking))
    for what, own in times.items():
        report(f"{name}: {what}", own)
    print(f"{name}: memory: {megabytes(client)}")
    client.close()


def time_commands(english: Path) -> None:
    def run(*arguments: object) -> None:
        done = subprocess.run([sys.executable, "-m", "yakugo", *map(str, arguments)], capture_output=True)
        if done.returncode > 1:
            sys.exit(done.stderr.decode())

    report("command: suggest", [milliseconds(partial(run, "suggest", SENTENCE)) for _ in range(7)])
    with TemporaryDirectory() as folder:
        for words, spans in ((100_000, 0), *DRAFTS[:2]):
            path = Path(folder, "draft.md")
            path.write_text("\n\n".join(draft(english, words, spans)), encoding="utf-8")
            times = [milliseconds(partial(run, "check", path)) for _ in range(3)]
            report(f"command: check, {words:,} words, {spans} spans", times)


def time_python(english: Path) -> None:
    engine = yakugo.Engine()
    engine.suggest(SENTENCE)
    sentences = [s for paragraph in draft(english, 20_000, 200) for s in paragraph.split(". ") if not s.isascii()]
    report("python: suggest, model loaded", [milliseconds(partial(engine.suggest, s)) for s in sentences])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path)
    english = parser.parse_args().english
    time_start(english)
    for words, spans in DRAFTS:
        time_editing(draft(english, words, spans), "markdown", f"markdown, {words:,} words, {spans:,} spans")
    time_editing(draft(english, 100_000, 300), "plaintext", "text, 100,000 words, 300 spans")
    escaped = [MARKUPS["latex"].syntax().escape(paragraph, "") for paragraph in draft(english, 100_000, 300)]
    time_editing(escaped, "latex", "latex, 100,000 words, 300 spans")
    time_commands(english)
    time_python(english)


if __name__ == "__main__":
    main()
