"""The model's two looks at a stretch of text. Both are spare work, which gives way to the Japanese suggestions."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import cache, lru_cache, partial

import numpy as np

from yakugo.articles.slots import Slot, slot_tokens, stretch_tokens
from yakugo.errors import GaveWayError
from yakugo.model.masked import Cloze, MaskedModel, Rows
from yakugo.model.source import ARTICLE_ADAPTER
from yakugo.model.text import tokens_of
from yakugo.numeric import read_arrays, restored

type Steps[T] = Generator[float, None, T]  # Work that pauses after each pass of the model, with the share that is done.

LEAD_TOKENS = 64  # Of the text before a stretch. What it has mentioned takes "the".
CACHED_WORDS = 1 << 14
_SPELLINGS = (("a", "an", "A", "An"), ("the", "The"))


class Passes:
    def __init__(self, model: MaskedModel) -> None:
        self.encode = lru_cache(CACHED_WORDS)(partial(tokens_of, model))
        self._model = model
        self._articles = [[self.encode(space + word)[0] for space in ("", " ") for word in each] for each in _SPELLINGS]

    def logits(self, slots: Sequence[Slot]) -> Rows:
        """For each slot: those of its `KINDS` in a text that has lost all its articles, then that of `is_common`."""
        tokens, firsts = stretch_tokens(slots, self.encode)
        adapter, head = _weights()
        (rows,) = self._model.adapted([Cloze(tokens, [first + side for first in firsts for side in (-1, 0)])], adapter)
        read = ((rows - rows.mean(1, keepdims=True)) / rows.std(1, keepdims=True)).reshape(len(slots), -1)
        # As a product, this would wake NumPy's threads, which then spin on the cores that the model needs.
        inner = np.maximum(np.einsum("ij,jk->ik", read, head["in"]) + head["in bias"], 0)
        logits: Rows = np.einsum("ij,jk->ik", inner, head["out"]) + head["out bias"]
        return logits

    def fillers(self, before: Sequence[Slot], slots: Sequence[Slot], masked: Sequence[int]) -> Rows:
        """The log-probabilities of "a" and of "the" in place of the articles of the `masked` slots."""
        lead, firsts = stretch_tokens(before, self.encode)
        # Whole sentences: the end of one that is cut off misleads the model more than it helps.
        starts = (at for at, slot in enumerate(before) if slot.opens_sentence and len(lead) - firsts[at] < LEAD_TOKENS)
        tokens = stretch_tokens(before[next(starts, len(before)) :], self.encode)[0]
        blanks = []
        for number, slot in enumerate(slots):
            article, word = slot_tokens(slot if number else slot._replace(space=" " * bool(tokens)), self.encode)
            if number in masked:
                blanks.append(len(tokens))
                article = [self._model.mask]
            tokens += (*article, *word)
        (rows,) = self._model.predict([Cloze(tokens, blanks)])
        return np.stack([np.logaddexp.reduce(rows[:, spellings], axis=1) for spellings in self._articles], axis=1)


def patiently[T](run: Callable[[], T], share: float) -> Steps[T]:
    while True:
        yield share
        try:
            return run()
        except GaveWayError:
            continue


@cache
def _weights() -> tuple[Mapping[str, Rows], Mapping[str, Rows]]:
    weights = {name: weight.astype(np.float32) for name, weight in restored(read_arrays(ARTICLE_ADAPTER)).items()}
    head = {name.removeprefix("head."): weights.pop(name) for name in list(weights) if name.startswith("head.")}
    return weights, head
