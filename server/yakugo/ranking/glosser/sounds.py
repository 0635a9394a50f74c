"""Spell katakana back: ステッパー is "s", "te", "p", "pe", "r". `training/sounds.py` makes the weights.

Each beat of the katakana stands for a chunk of up to four letters. Four small networks judge a spelling:

    forward   P(chunk | the beats around, the letters so far), which also searches for the spellings
    backward  the same from the word's end
    heard     P(beat and its chunk's length | the letters around, the beats so far), the sound model proper
    spelled   P(letter | the letters so far), the model of English spelling
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from yakugo import folders
from yakugo.numeric import Array, restored

WEIGHTS = folders.SHIPPED_DATA / "sounds.npz"
EDGE, UNKNOWN = "#", "?"
MAX_CHUNK = 4
BEATS_AROUND, LETTERS_BEFORE, LETTERS_AFTER = 5, 6, 8
LEAST_LOG_PROBABILITY = -11  # Of a chunk that the search tries.
_BEAT = re.compile(r"[ァ-ヶ][ァィゥェォャュョ]?|[ー・]")

Step = tuple[Sequence[str], str]  # What a network reads, and what it is to predict.


class Spelling(NamedTuple):
    text: str  # In lower case.
    chunks: tuple[str, ...]  # The likeliest way to cut it.
    log_probability: float


def beats(katakana: str) -> list[str]:
    return _BEAT.findall(katakana)


def without_accents(name: str) -> str:
    """In the networks' letters, in which a hyphen is a space."""
    return unicodedata.normalize("NFKD", name.replace("-", " ")).encode("ascii", "ignore").decode()


def forward_steps(said: Sequence[str], chunks: Sequence[str]) -> Iterator[Step]:
    for at, chunk in enumerate(chunks):
        yield [*_beats_around(said, at), *_letters_before("".join(chunks[:at]))], chunk


def backward_steps(said: Sequence[str], chunks: Sequence[str]) -> Iterator[Step]:
    return forward_steps(said[::-1], [chunk[::-1] for chunk in reversed(chunks)])


def heard_steps(said: Sequence[str], chunks: Sequence[str]) -> Iterator[Step]:
    text, earlier = "".join(chunks), [EDGE, EDGE, *said]
    for at, start in enumerate(accumulate(map(len, chunks[:-1]), initial=0)):
        ahead = text[start : start + LETTERS_AFTER].ljust(LETTERS_AFTER, EDGE)
        yield [*earlier[at : at + 2], *_letters_before(text[:start]), *ahead], f"{said[at]}{len(chunks[at])}"


def spelled_steps(_: Sequence[str], chunks: Sequence[str]) -> Iterator[Step]:
    for word in "".join(chunks).split():
        for at, letter in enumerate(word + EDGE):
            yield _letters_before(word[:at]), letter


STEPS: dict[str, Callable[[Sequence[str], Sequence[str]], Iterator[Step]]] = {
    "forward": forward_steps,
    "backward": backward_steps,
    "heard": heard_steps,
    "spelled": spelled_steps,
}


class Network:
    """From a row of symbols to the log-probability of each outcome."""

    def __init__(self, stored: Mapping[str, Array]) -> None:
        self._symbols = {str(symbol): row for row, symbol in enumerate(stored["symbols"])}
        self.outcomes: list[str] = stored["outcomes"].tolist()
        self._columns = {outcome: column for column, outcome in enumerate(self.outcomes)}
        self._weights = restored(stored)

    def predict(self, rows: Sequence[Sequence[str]]) -> Array:
        weights, unknown = self._weights, self._symbols[UNKNOWN]
        read = weights["embedding"][[[self._symbols.get(symbol, unknown) for symbol in row] for row in rows]]
        hidden = np.maximum(read.reshape(len(rows), -1) @ weights["first"] + weights["first bias"], 0)
        hidden += np.maximum(hidden @ weights["second"] + weights["second bias"], 0)
        scores = (hidden @ weights["narrow"]) @ weights["output"] + weights["output bias"]
        scores -= scores.max(axis=1, keepdims=True)
        log_probabilities: Array = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return log_probabilities

    def judge(self, paths: Sequence[Sequence[Step]]) -> list[float]:
        """The log-probability of each path of steps."""
        rows = {tuple(row): None for path in paths for row, _ in path}
        predicted = dict(zip(rows, self.predict(list(rows)), strict=True))
        unknown = self._columns[UNKNOWN]
        return [
            float(sum(predicted[tuple(row)][self._columns.get(outcome, unknown)] for row, outcome in path))
            for path in paths
        ]


@cache
def network(name: str) -> Network:
    with np.load(WEIGHTS) as stored:
        return Network({key.removeprefix(f"{name} "): stored[key] for key in stored if key.startswith(name)})


def search(said: Sequence[str], width: int, vocabulary: Sequence[str] | None = None) -> list[Spelling]:
    """The likeliest spellings; with a sorted `vocabulary`, those that are made of its words."""
    forward, beam = network("forward"), [Spelling("", (), 0)]
    for at in range(len(said)):
        around = _beats_around(said, at)
        scores = forward.predict([[*around, *_letters_before(each.text)] for each in beam])
        rows, columns = np.nonzero(scores > LEAST_LOG_PROBABILITY)
        totals = scores[rows, columns] + np.array([each.log_probability for each in beam])[rows]
        order = np.argsort(-totals)
        longer: dict[str, Spelling] = {}
        for row, column, total in zip(*(each[order].tolist() for each in (rows, columns, totals)), strict=True):
            chunk = forward.outcomes[column]
            text = beam[row].text + chunk
            if same := longer.get(text):
                longer[text] = same._replace(log_probability=float(np.logaddexp(same.log_probability, total)))
            elif chunk != UNKNOWN and _can_go_on(text, vocabulary, is_whole=at == len(said) - 1):
                longer[text] = Spelling(text, (*beam[row].chunks, chunk), total)
                if len(longer) == width:
                    break
        if not (beam := list(longer.values())):
            break
    return beam


def _can_go_on(text: str, vocabulary: Sequence[str] | None, is_whole: bool) -> bool:
    *words, last = text.split(" ")
    if "" in words or (is_whole and not last):
        return False
    if vocabulary is None:
        return True
    following = _next_word(last, vocabulary)
    is_known = following == last if is_whole else following.startswith(last)
    return is_known and all(_next_word(word, vocabulary) == word for word in words[-1:])


def _next_word(start: str, vocabulary: Sequence[str]) -> str:
    at = bisect_left(vocabulary, start)
    return vocabulary[at] if at < len(vocabulary) else ""


def _beats_around(said: Sequence[str], at: int) -> list[str]:
    edge = [EDGE] * BEATS_AROUND
    return [*edge, *said, *edge][at : at + 2 * BEATS_AROUND + 1]


def _letters_before(text: str) -> str:
    return text[-LETTERS_BEFORE:].rjust(LETTERS_BEFORE, EDGE)
