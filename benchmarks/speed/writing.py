"""Time the work on drafts through each interface."""

import shutil
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import yakugo
from benchmarks.speed.client import Client
from benchmarks.speed.drafts import Drafts
from benchmarks.speed.editing import SENTENCE, time_editing, with_model_loaded
from benchmarks.speed.timing import milliseconds, report, run

DRAFTS = ((1_000, 3), (100_000, 300), (100_000, 3_000))  # Words and spans.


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
