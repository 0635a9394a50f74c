"""Predict the blanks of several clozes that differ only around them, in little more than the time of one.

The first is read whole. Of each other, only what differs is read, with a few tokens on each side. For the rest of its
text, that sees the first one's rows.
"""

from collections.abc import Sequence
from itertools import takewhile

from yakugo.model.masked import Cloze, MaskedModel, Rows, by_cloze
from yakugo.model.sheet import Sheet, Tokens

READ_AGAIN = (1, 3)  # Before and after what differs.


def predict_variants(model: MaskedModel, clozes: Sequence[Cloze]) -> list[Rows]:
    """As `MaskedModel.predict`, but only close to that for all but the first."""
    sheet, masks = Sheet(), list[int]()
    first = [model.opening, *clozes[0].tokens, model.closing]
    shared = sheet.add(first, 0, [])
    masks += (shared[1 + blank] for blank in clozes[0].blanks)
    for cloze in clozes[1:]:
        own, blanks = [model.opening, *cloze.tokens, model.closing], [1 + blank for blank in cloze.blanks]
        start = max(_common(first, own[: blanks[0]]) - READ_AGAIN[0], 0)
        tail = max(_common(first[start:][::-1], own[: blanks[-1] : -1]) - READ_AGAIN[1], 0)
        rows = sheet.add(own[start : len(own) - tail], start, shared[:start] + shared[len(first) - tail :])
        masks += (rows[blank - start] for blank in blanks)
    return by_cloze(sheet.predict(model, masks), clozes)


def _common(one: Tokens, other: Tokens) -> int:
    """How many tokens they both start with."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
