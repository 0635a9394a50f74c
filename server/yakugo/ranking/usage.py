"""How a corpus uses each form beside the writer's words, as features."""

import math
from collections.abc import Sequence
from functools import cache

from yakugo.english.words import FUNCTION_WORDS
from yakugo.ranking.candidate import Features
from yakugo.ranking.sentence import Frame, Sentence, as_words
from yakugo_corpus.query import Query
from yakugo_corpus.source import CountSource

# The words on the left and on the right, each window after the one that it extends.
WINDOWS = {
    (1, 0): (0, 0),
    (0, 1): (0, 0),
    (2, 0): (1, 0),
    (0, 2): (0, 1),
    (1, 1): (1, 0),
    (2, 1): (1, 1),
    (1, 2): (1, 1),
}
WORDS_PER_THE = 16  # A source does not tell its size, but this does well enough.
PRIOR_HITS = 1


class Usage:
    """One gap in one corpus. The names of its features start with `name`."""

    def __init__(self, sentence: Sentence, source: CountSource, name: str) -> None:
        self._name = name
        self._sentence = sentence
        self._count = cache(lambda query: source.counts([query])[0])
        self._size = WORDS_PER_THE * (self._hits(("the",)) + 1)
        self._frames = cache(self._read_frames)

    def features(self, text: str, replaces: bool) -> Features:
        """For each window, the hits, and how far they exceed what the shorter window lets us expect."""
        frames, name = self._frames(replaces), self._name
        hits = {(0, 0): self._hits(Frame().around(text))}
        features = {f"{name} hits": math.log1p(hits[0, 0]) / 4}
        for window, (frame, chance) in frames.items():
            if shorter := hits.get(WINDOWS[window]):
                found = self._count(frame.around(text))
                if found is not None:
                    hits[window] = found
                    features[f"{name} hits {window}"] = math.log1p(found) / 3
                    features[f"{name} surprise {window}"] = _log_ratio(found, shorter * chance) / 2
        return features

    def log_odds(self, text: str, replaces: bool) -> float:
        """One figure where no scorer weighs the features: its hits, and how its neighbours raise or lower them."""
        features = self.features(text, replaces)
        return 2 * sum(value for name, value in features.items() if "surprise" in name or name.endswith("hits"))

    def has_in_context(self, text: str) -> bool:
        """Whether it stands between the writer's two neighbours, or beside two of them."""
        frames = self._frames(False)
        windows = [frames[window][0] for window in ((1, 1), (2, 0), (0, 2)) if window in frames]
        return bool(self._hits(Frame().around(text))) and any(self._hits(frame.around(text)) for frame in windows)

    def keyness(self, phrases: Sequence[Query], general: Usage) -> float:
        """The log of how much more this corpus uses some phrases than the general one does."""
        expected = (sum(map(general._hits, phrases)) + 1) * self._size / general._size
        return _log_ratio(sum(map(self._hits, phrases)), expected)

    def field_features(self, general: Usage) -> Features:
        """Its size, and whether the sentence is about what this corpus is about."""
        tokens = [word.token for word in (*self._sentence.left, *self._sentence.right) if word.is_word]
        keyness = [self.keyness([(token,)], general) for token in tokens if token not in FUNCTION_WORDS]
        return {
            f"{self._name} exists": 1,
            f"{self._name} size": (math.log(self._size) - 12) / 2,
            f"{self._name} fits sentence": sum(keyness) / (len(keyness) + 2),
        }

    def _hits(self, query: Query) -> int:
        return self._count(query) or 0

    def _read_frames(self, replaces: bool) -> dict[tuple[int, int], tuple[Frame, float]]:
        """Each window that the sentence fills, with the chance of its outermost word beside the next one in."""
        sentence = self._sentence._replace(right=self._sentence.right[replaces:])
        frames = {}
        for (left, right), shorter in WINDOWS.items():
            frame = sentence.frame(as_words, left, right)
            if len(frame.left + frame.right) == left + right and all(frame.left + frame.right):
                words = frame.left[::-1] if left > shorter[0] else frame.right
                inner = words[1:] if left > shorter[0] else words[:-1]
                frames[left, right] = (
                    frame,
                    (self._hits(words) + 0.5) / (self._hits(inner) + 5 if inner else self._size),
                )
        return frames


def _log_ratio(found: float, expected: float) -> float:
    return math.log((found + PRIOR_HITS) / (expected + PRIOR_HITS))
