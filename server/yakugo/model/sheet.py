"""Lay out one pass of the model in which several texts share the rows that they have in common."""

from collections.abc import Sequence

import numpy as np

from yakugo.model.masked import MaskedModel, Rows

Tokens = Sequence[int]


class Sheet:
    """Each row is a token, with its position and the rows that it sees."""

    def __init__(self) -> None:
        self._tokens: list[int] = []
        self._positions: list[int] = []
        self._seen: list[list[int]] = []

    def __len__(self) -> int:
        return len(self._tokens)

    def add(self, tokens: Tokens, position: int, seen: list[int]) -> list[int]:
        """Returns their rows, which see each other too."""
        rows = list(range(len(self), len(self) + len(tokens)))
        self._tokens += tokens
        self._positions += range(position, position + len(tokens))
        self._seen += [seen + rows] * len(rows)
        return rows

    def predict(self, model: MaskedModel, masks: Sequence[int]) -> Rows:
        """The log-probabilities of all tokens at these rows."""
        visible = np.zeros((len(self), len(self)), bool)
        for row, seen in zip(visible, self._seen, strict=True):
            row[seen] = True
        return model.run(self._tokens, self._positions, visible, masks)
