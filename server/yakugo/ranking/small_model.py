"""A small shipped model of how well a word goes with the words around it. It needs no download.

`training/small_model.py` makes its weights. A word is read as its lemma and its ending, so that a rare word is
still inflected for its place.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo import folders
from yakugo.english.words import FUNCTION_WORDS
from yakugo.lexicon.database import Lexicon
from yakugo.numeric import read_arrays, restored
from yakugo_corpus import tokens

WEIGHTS = folders.SHIPPED_DATA / "small_model.npz"
NEAR = 4  # So many words on each side are read in their order,
FAR = 12  # and so many as a bag.
EDGE, UNKNOWN = 0, 1  # Rows of both lemmas and endings.
STOPS = (".", "?", "!")


class Parts(NamedTuple):
    lemma: str
    ending: str


@lru_cache(maxsize=8192)
def parts(token: str, lexicon: Lexicon) -> Parts:
    """Of a folded token. The writer typed "a" not knowing the next word, so "an" says no more."""
    if token in FUNCTION_WORDS or not tokens.is_word(token):
        return Parts("a" if token == "an" else token, "closed")
    if token[0].isdigit():
        return Parts("year" if len(token) == 4 and token[:2] in ("18", "19", "20") else "0", "number")
    if tags := {tag for lemma, tag in lexicon.lemmas(token) if (lemma, tag) != (token, "NNS")}:
        return Parts(lexicon.lemma(token), " ".join(sorted(tags)))
    return Parts(
        token, next((f"-{end}" for end in ("ss", "s", "ed", "ing", "ly", "al", "ic") if token.endswith(end)), "-")
    )


class SmallModel:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rows, self._weights = _shipped()

    def expectation(self, left: Sequence[str], right: Sequence[str]) -> NDArray[np.float32]:
        """What it expects between folded tokens. Each side runs outwards."""
        weights = self._weights
        before = list(takewhile(lambda token: token not in STOPS, left))
        after = right[: len(list(takewhile(lambda token: token not in STOPS, right))) + 1]
        sides = np.full((2, FAR, 2), EDGE)
        for side, words in zip(sides, (before, after), strict=True):
            side[: len(words)] = np.reshape([self._row_pair(word) for word in words[:FAR]], (-1, 2))
        read = weights["lemma in"][sides[..., 0]] + weights["ending in"][sides[..., 1]]
        features = np.concatenate([read[:, :NEAR].ravel(), read[:, NEAR:].mean(axis=1).ravel()])
        hidden = np.maximum(weights["first"] @ features + weights["first bias"], 0)
        hidden += np.maximum(weights["second"] @ hidden + weights["second bias"], 0)
        expected: NDArray[np.float32] = weights["output"] @ hidden
        return expected

    def fit(self, expectation: NDArray[np.float32], token: str) -> tuple[float, float]:
        """The logs of how much likelier a token's lemma, and its ending, make it here than anywhere."""
        lemma, ending = self._row_pair(token)
        weights = self._weights
        return float(weights["lemma out"][lemma] @ expectation), float(weights["ending out"][ending] @ expectation)

    def _row_pair(self, token: str) -> list[int]:
        if not token:
            return [UNKNOWN, UNKNOWN]
        return [rows.get(part, UNKNOWN) for rows, part in zip(self._rows, parts(token, self._lexicon), strict=True)]


@cache
def _shipped() -> tuple[list[dict[str, int]], Mapping[str, NDArray[Any]]]:
    """The row of each lemma and of each ending, and the weights."""
    stored = read_arrays(WEIGHTS)
    rows = [{str(name): row for row, name in enumerate(stored[kind])} for kind in ("lemmas", "endings")]
    return rows, restored(stored)
