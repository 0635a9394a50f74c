"""Time one draft in the server: opening it, typing in it, and asking about its spans."""

import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice

from benchmarks.speed.client import Client
from benchmarks.speed.drafts import Drafts
from benchmarks.speed.timing import milliseconds, report
from yakugo.japanese.script import has_japanese
from yakugo.markup import MARKUPS

OPENINGS, KEYSTROKES, NEW_WORDS, SETTLED_SPANS = 9, 200, 100, 30
MANY_SPANS = 3_600
SENTENCE = "The no-nuke 運動 is as active as ever before."
_SPAN = re.compile(r"[^\0-~]+")

Timings = Iterator[tuple[str, float]]


def with_model_loaded() -> Client:
    client = Client()
    client.open(SENTENCE, "plaintext")
    client.quick_fixes(0, SENTENCE.index("運動"))
    return client


def time_editing(drafts: Drafts, words: int, spans: int, markup: str = "markdown", is_busy: bool = False) -> None:
    client, times = with_model_loaded(), defaultdict(list)

    def timings() -> Timings:
        for seed in range(OPENINGS):
            paragraphs = [MARKUPS[markup].syntax().escape(each, "") for each in drafts.paragraphs(words, spans, seed)]
            yield from _opening(client, paragraphs, markup)
        if is_busy:
            client.start("yakugo.addCorpus", uri=drafts.english.as_uri(), name="busy")
        yield from _keystrokes(client, paragraphs)
        yield from _new_words(client, paragraphs, drafts.words)
        if is_busy:  # This waits for the first. The rest is timed with the corpus in place.
            client.execute("yakugo.addCorpus", uri=drafts.english.as_uri(), name="busy")
        yield from _settled(client, paragraphs)

    for what, duration_ms in timings():
        times[what].append(duration_ms)
    print(f"{markup}, {words:,} words, {spans:,} spans{', adding a corpus' * is_busy}")
    for what, own in times.items():
        report(f"  {what}", own)
    print(f"  memory: {client.memory()}")
    client.close()


def follow_memory(drafts: Drafts) -> None:
    """Through the ranking of so many spans that every cache is filled."""
    client, paragraphs = with_model_loaded(), drafts.paragraphs(100_000, MANY_SPANS)
    client.open("\n\n".join(paragraphs), "markdown")
    for number, place in enumerate(_span_ends(paragraphs), 1):
        client.quick_fixes(*place)
        if number % (MANY_SPANS // 6) == 0:
            print(f"editor: memory after {number:,} spans: {client.memory()}", flush=True)
    client.close()


def _span_ends(paragraphs: list[str]) -> list[tuple[int, int]]:
    return [(2 * number, span.end()) for number, each in enumerate(paragraphs) for span in _SPAN.finditer(each)]


def _opening(client: Client, paragraphs: list[str], markup: str) -> Timings:
    yield "open", milliseconds(partial(client.open, "\n\n".join(paragraphs), markup))
    first = next(2 * number for number, paragraph in enumerate(paragraphs) if has_japanese(paragraph))
    yield "then the first inline suggestion", milliseconds(partial(client.hints, first))


def _keystrokes(client: Client, paragraphs: list[str]) -> Timings:
    rng = random.Random(0)
    for step in range(KEYSTROKES):
        # Every tenth pause is long enough for the model to be at work when the next key comes.
        time.sleep(0.02 if step % 10 else 0.2)
        number = rng.randrange(len(paragraphs))
        yield "keystroke", milliseconds(partial(client.type, 2 * number, len(paragraphs[number]), "x"))


def _new_words(client: Client, paragraphs: list[str], words: Sequence[str]) -> Timings:
    rng = random.Random(0)
    for _ in range(NEW_WORDS):
        time.sleep(0.15)
        number, word = rng.randrange(len(paragraphs)), rng.choice(words)
        line, column = 2 * number, paragraphs[number].rfind(" ", 0, rng.randrange(len(paragraphs[number]))) + 1
        typing = milliseconds(partial(client.type, line, column, f"{word} "))
        yield "new word to inline suggestion, with the pause", typing + milliseconds(partial(client.hints, line))
        yield from _requests(client, line, column + len(word), "right after it")
        client.type(line, column, "", replaced=len(word) + 1)


def _settled(client: Client, paragraphs: list[str]) -> Timings:
    places = list(islice(cycle(_span_ends(paragraphs)), SETTLED_SPANS))
    client.wait_until_idle()
    for place in places:
        client.quick_fixes(*place)
    for place in places:
        time.sleep(0.05)
        yield from _requests(client, *place, "once the ranking rests")


def _requests(client: Client, line: int, column: int, when: str) -> Timings:
    yield f"quick fix {when}", milliseconds(partial(client.quick_fixes, line, column))
    for request in ("hover", "completion"):
        yield f"{request} {when}", milliseconds(partial(client.ask, f"textDocument/{request}", line, column))
