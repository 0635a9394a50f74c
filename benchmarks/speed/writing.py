"""Time writing: starting, typing, asking about a span, and checking a draft."""

import random
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import yakugo
from benchmarks.speed.client import Client
from benchmarks.speed.drafts import Drafts
from benchmarks.speed.timing import milliseconds, report, run
from yakugo.markup import MARKUPS

DRAFTS = ((1_000, 3), (100_000, 300), (100_000, 3_000))  # Words and spans.
KEYSTROKES, NEW_WORDS = 200, 100
SENTENCE = "The no-nuke 運動 is as active as ever before."


def with_model_loaded() -> Client:
    client = Client()
    client.open(SENTENCE, "plaintext")
    client.quick_fixes(0, SENTENCE.index("運動"))
    return client


def time_start(drafts: Drafts) -> None:
    clients = []

    def start() -> None:
        clients.append(Client())
        clients[-1].open(text, "markdown")

    text = drafts.text(1_000, 3)
    times = []
    for _ in range(5):
        times.append(milliseconds(start))
        clients.pop().close()
    report("editor: process start to first diagnostics", times)
    text = drafts.text(100_000)
    start()
    print(f"editor: memory with 100,000 words and no Japanese: {clients[0].process.memory_info().rss / 1e6:.0f} MB")
    clients.pop().close()


def time_editing(drafts: Drafts, words: int, spans: int, markup: str = "markdown", is_busy: bool = False) -> None:
    name = f"{markup}, {words:,} words, {spans:,} spans{', adding a corpus' * is_busy}"
    paragraphs = drafts.paragraphs(words, spans)
    paragraphs = [MARKUPS[markup].syntax().escape(each, "") for each in paragraphs]
    client, rng = with_model_loaded(), random.Random(0)
    report(f"{name}: open", [milliseconds(partial(client.open, "\n\n".join(paragraphs), markup))])
    first = next(2 * number for number, paragraph in enumerate(paragraphs) if not paragraph.isascii())
    report(f"{name}: then the first inline suggestion", [milliseconds(partial(client.hints, first))])
    if is_busy:
        client.start("yakugo.addCorpus", uri=drafts.english.as_uri(), name="busy")
    times = defaultdict(list)
    for step in range(KEYSTROKES):
        # Every tenth pause is long enough for the model to be at work when the next key comes.
        time.sleep(0.02 if step % 10 else 0.2)
        number = rng.randrange(len(paragraphs))
        times["keystroke"].append(milliseconds(partial(client.type, 2 * number, len(paragraphs[number]), "x")))
    for _ in range(NEW_WORDS):
        time.sleep(0.15)
        number, word = rng.randrange(len(paragraphs)), rng.choice(drafts.words)
        line, column = 2 * number, paragraphs[number].rfind(" ", 0, rng.randrange(len(paragraphs[number]))) + 1
        typing = milliseconds(partial(client.type, line, column, f"{word} "))
        times["new word to inline suggestion, with the pause"].append(
            typing + milliseconds(partial(client.hints, line))
        )
        times["quick fix once ranked"].append(milliseconds(partial(client.quick_fixes, line, column)))
        for request in ("hover", "completion"):
            asking = partial(client.ask, f"textDocument/{request}", line, column + len(word))
            times[f"{request} once ranked"].append(milliseconds(asking))
        client.type(line, column, "", replaced=len(word) + 1)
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


def time_editor(drafts: Drafts) -> None:
    time_start(drafts)
    time_idling()
    for words, spans in DRAFTS:
        time_editing(drafts, words, spans)
    time_editing(drafts, 100_000, 300, "latex")
    time_editing(drafts, 100_000, 300, is_busy=True)


def time_commands(drafts: Drafts, folder: Path) -> None:
    report("command: suggest", [milliseconds(partial(run, "suggest", SENTENCE)) for _ in range(7)])
    (folder / ".vale.ini").write_text("[*]\nBasedOnStyles = Vale\n", encoding="utf-8")
    for words, spans in ((10_000, 0), (100_000, 0), (1_000, 3), (10_000, 30)):
        (path := folder / "draft.md").write_text(drafts.text(words, spans), encoding="utf-8")
        works: list[Callable[[], object]] = [partial(run, "check", path)]
        if not spans and shutil.which("vale"):
            works.append(partial(subprocess.run, ["vale", path.name], cwd=folder, capture_output=True))
        ours, *peers = zip(*([milliseconds(work) for work in works] for _ in range(3 if spans else 7)), strict=True)
        report(f"command: check, {words:,} words, {spans} spans", list(ours))
        for vale in peers:
            print(f"  Vale takes {median(vale) / median(ours):.1f} times as long")


def time_python(drafts: Drafts) -> None:
    engine = yakugo.Engine()
    engine.suggest(SENTENCE)
    sentences = [s for paragraph in drafts.paragraphs(20_000, 200) for s in paragraph.split(". ") if not s.isascii()]
    report("python: suggest, model loaded", [milliseconds(partial(engine.suggest, s)) for s in sentences])
