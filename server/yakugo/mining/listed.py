"""What the dictionaries and the translation table say of the words of some sentences."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from yakugo.english.morphology import derive
from yakugo.english.words import FUNCTION_WORDS, plain_words
from yakugo.lexicon import glosses
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import translation_key
from yakugo.mining.keys import KeyTable
from yakugo.mining.tokens import FACTOR, Tokens
from yakugo.mining.views import Batch
from yakugo.numeric import Array
from yakugo.term import MINED

LEAST_SHARE, LEAST_USES = 0.04, 2
LONGEST_GLOSS = 3
CACHED_WORDS = 1 << 19


class Listings:
    """The English that is listed for a Japanese word, each as the lemmas of its content words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.of = lru_cache(CACHED_WORDS)(self._read)

    def _read(self, japanese: str) -> tuple[tuple[str, ...], ...]:
        word, lexicon = japanese.removesuffix("する") or japanese, self._lexicon
        own = (term.english for term in lexicon.own_terms([word, f"{word}する"]) if term.source != MINED)
        return tuple({plain_lemmas(phrase, lexicon) for phrase in {*_phrases(word, lexicon), *own}} - {()})


def plain_lemmas(english: str, lexicon: Lexicon) -> tuple[str, ...]:
    words = plain_words(english.replace("-", " "))
    return tuple(map(lexicon.lemma, [word for word in words if word not in FUNCTION_WORDS] or words))


def _phrases(word: str, lexicon: Lexicon) -> Iterator[str]:
    for is_verb in (False, True):
        uses, shares = lexicon.translations(translation_key(word, is_verb))
        yield from (english for english, share in shares.items() if share >= max(LEAST_SHARE, LEAST_USES / uses))
    for sense in (sense for entry in lexicon.entries(word) for sense in entry.senses):
        for phrase in (phrase for gloss in sense.glosses for phrase in glosses.phrases(gloss)):
            yield phrase
            if " " not in phrase:
                yield from derive(phrase, "verb" if "vs" in sense.tags else "adverb", lexicon)


class ListedLinks:
    """A word, or two that make a compound, is linked to each word of a gloss that stands whole in the sentence."""

    def __init__(
        self, japanese: Tokens, english: Tokens, listings: Listings, chosen: Callable[[Array], Array] = np.asarray
    ) -> None:
        """Training leaves some entries out through `chosen`."""
        self._english, texts, size = english, japanese.texts, len(japanese.texts)
        joins = np.append(japanese.gap[1:] != japanese.apart, False)
        compounds = np.where(joins, (japanese.surface.astype(np.int64) + 1) * size + np.roll(japanese.word, -1), -1)
        self._words = japanese.word, compounds
        numbers = {english.texts[word]: int(word) for word in np.unique(english.word)}
        keys = [
            _key(word, [numbers[lemma] for lemma in lemmas])
            for word in np.union1d(japanese.word, compounds[joins]).tolist()
            for lemmas in listings.of(texts[word // size - 1] * (word >= size) + texts[word % size])
            if len(lemmas) <= LONGEST_GLOSS and all(lemma in numbers for lemma in lemmas)
        ]
        self._keys = KeyTable(chosen(np.unique(np.array(keys, np.uint64))))

    def __call__(self, batch: Batch) -> Array:
        words, compounds = (self._matches(each[batch.japanese], batch) for each in self._words)
        return np.asarray(words | compounds | np.roll(compounds, 1, 1))

    def _matches(self, japanese: Array, batch: Batch) -> Array:
        words = self._english.word[batch.english].astype(np.uint64)[:, None]
        keys = (japanese + 1).astype(np.uint64)[:, :, None] + np.zeros_like(words)
        found = np.zeros(keys.shape, bool)
        for back in range(min(LONGEST_GLOSS, keys.shape[2])):
            keys = keys[:, :, : words.shape[2] - back] * np.uint64(FACTOR) + words[:, :, back:]
            starts = (self._keys.places(keys) != self._keys.missing) & (japanese >= 0)[:, :, None]
            for shift in range(back + 1):
                found[:, :, shift : shift + starts.shape[2]] |= starts
        return found


def _key(word: int, lemmas: list[int]) -> int:
    key = word + 1
    for lemma in lemmas:
        key = (key * FACTOR + lemma) % 2**64
    return key
