"""Time writing: starting, typing, asking about a span, and checking a draft."""

import random
import shutil
import subprocess
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import yakugo
from benchmarks.speed.client import Client
from benchmarks.speed.drafts import WORDS, draft
from benchmarks.speed.timing import milliseconds, report, run
from yakugo.lsp.server import PAUSE_S
from yakugo.markup import MARKUPS

DRAFTS = ((1_000, 3), (100_000, 300), (100_000, 3_000))  # Words and spans.
KEYSTROKES, NEW_WORDS = 200, 60
SENTENCE = "The no-nuke 運動 is as active as ever before."


def with_model_loaded() -> Client:
    client = Client()
    client.open(SENTENCE, "plaintext")
    client.quick_fixes(0, SENTENCE.index("運動"))
    return client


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
    print(f"editor: memory with 100,000 words and no Japanese: {clients[0].process.memory_info().rss / 1e6:.0f} MB")
    clients.pop().close()


def time_editing(paragraphs: list[str], language: str, name: str, busy_with: Path | None = None) -> None:
    client, rng = with_model_loaded(), random.Random(0)
    report(f"{name}: open", [milliseconds(partial(client.open, "\n\n".join(paragraphs), language))])
    first = next(2 * number for number, paragraph in enumerate(paragraphs) if not paragraph.isascii())
    report(f"{name}: then the first inline suggestion", [milliseconds(partial(client.hints, first)) - 1000 * PAUSE_S])
    if busy_with:
        client.start("yakugo.addCorpus", uri=busy_with.as_uri(), name="busy")
    times = defaultdict(list)
    for number in range(KEYSTROKES):
        # Every tenth pause is long enough for the model to be at work when the next key comes.
        time.sleep(0.02 if number % 10 else 0.2)
        times["keystroke"].append(milliseconds(partial(client.type, 2 * rng.randrange(len(paragraphs)), 0, "x")))
    for _ in range(NEW_WORDS):
        time.sleep(0.3)
        number, word = rng.randrange(len(paragraphs)), rng.choice(WORDS)
        line, column = 2 * number, paragraphs[number].rfind(" ", 0, rng.randrange(40, 100)) + 1
        typing = milliseconds(partial(client.type, line, column, f" {word} "))
        times["new word to inline suggestion, with the pause"].append(
            typing + milliseconds(partial(client.hints, line))
        )
        times["quick fix once ranked"].append(milliseconds(partial(client.quick_fixes, line, column + 1)))
        for request in ("hover", "completion"):
            asking = partial(client.ask, f"textDocument/{request}", line, column + 1 + len(word))
            times[f"{request} once ranked"].append(milliseconds(asking))
    for what, own in times.items():
        report(f"{name}: {what}", own)
    print(f"{name}: memory: {client.process.memory_info().rss / 1e6:.0f} MB")
    client.close()


def time_idling() -> None:
    client = with_model_loaded()
    time.sleep(3)
    before = sum(client.process.cpu_times()[:2])
    time.sleep(10)
    print(f"editor: processor time in 10 idle seconds: {sum(client.process.cpu_times()[:2]) - before:.2f} s")
    client.close()


def time_editor(english: Path) -> None:
    time_start(english)
    time_idling()
    for words, spans in DRAFTS:
        time_editing(draft(english, words, spans), "markdown", f"markdown, {words:,} words, {spans:,} spans")
    long = draft(english, 100_000, 300)
    time_editing([MARKUPS["latex"].syntax().escape(each, "") for each in long], "latex", "latex, 100,000 words")
    time_editing(long, "markdown", "markdown, 100,000 words, adding a corpus", busy_with=english)


def time_commands(english: Path, folder: Path) -> None:
    report("command: suggest", [milliseconds(partial(run, "suggest", SENTENCE)) for _ in range(7)])
    (folder / ".vale.ini").write_text("[*]\nBasedOnStyles = Vale\n", encoding="utf-8")
    for words, spans in ((10_000, 0), (100_000, 0), (1_000, 3), (10_000, 30)):
        (path := folder / "draft.md").write_text("\n\n".join(draft(english, words, spans)), encoding="utf-8")
        times = [milliseconds(partial(run, "check", path)) for _ in range(3)]
        report(f"command: check, {words:,} words, {spans} spans", times)
        if not spans and shutil.which("vale"):
            vale = partial(subprocess.run, ["vale", path.name], cwd=folder, capture_output=True)
            print(f"  Vale takes {median(milliseconds(vale) for _ in range(3)) / median(times):.1f} times as long")


def time_python(english: Path) -> None:
    engine = yakugo.Engine()
    engine.suggest(SENTENCE)
    sentences = [s for paragraph in draft(english, 20_000, 200) for s in paragraph.split(". ") if not s.isascii()]
    report("python: suggest, model loaded", [milliseconds(partial(engine.suggest, s)) for s in sentences])
