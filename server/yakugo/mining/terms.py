"""From linked words to terms: the runs of words that are linked to each other and to nothing beside them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from yakugo.english.morphology import TAGS
from yakugo.lexicon.database import Lexicon
from yakugo.mining import english_tokens, japanese_tokens
from yakugo.mining.linking import Linker
from yakugo.mining.tokens import FACTOR, Tokens
from yakugo.mining.views import Batch
from yakugo.numeric import Array

LONGEST = 4  # In content words.
LEAST_WORD, LEAST_PHRASE = 0.02, 0.1  # The strength of a use that is looked at.
COUNTED, SURE = 0.3, 0.8
SPILL = 0.7  # How far a link to the next word speaks against a run.
CLASSES = ("noun", "verb", "adjective")
_CLASS_OF = {"する": 1, "動詞": 1, "非自立可能": 1, "形容詞": 2, "形状詞": 2, "副詞": 2, "連体詞": 2}
_NO_TERMS = ("代名詞", "数詞", "接頭辞")

USE = np.dtype([("japanese", "i4"), ("size", "i1"), ("english", "i4"), ("english size", "i1"), ("strength", "f4")])


class Found(NamedTuple):
    uses: Array  # Each term's strongest. The next two also have a row for each term.
    counts: Array
    features: Array
    sure_nouns: Array  # All their sure uses, the surest first.


class TermFinder:
    def __init__(self, linker: Linker, lexicon: Lexicon) -> None:
        self._linker, self.japanese, self.english = linker, linker.japanese, linker.english
        self._classes = np.array([_CLASS_OF.get(kind, 0) for kind in japanese_tokens.KINDS])
        # An English word's lemma depends on the class of the Japanese: "building" or "build".
        numbers: dict[str, int] = {}
        self._lemmas = np.zeros((len(self.english.texts), len(CLASSES)), np.int32)
        for surface in np.unique(self.english.surface):
            lemmas = _lemmas(self.english.texts[surface], lexicon)
            self._lemmas[surface] = [numbers.setdefault(lemma, len(numbers)) for lemma in lemmas]
        self._lemma_texts = list(numbers)

    def terms(self) -> Found:
        parts = (
            part for each in zip(self._linker.batches, self._linker.links, strict=True) for part in self._uses(*each)
        )
        uses = np.concatenate([np.zeros(0, USE), *parts])
        uses = uses[np.argsort(-uses["strength"], kind="stable")]
        sides = self._japanese_keys(uses), self._english_keys(uses)
        _, firsts, terms, met = np.unique(sides[0] * np.uint64(3) + sides[1], True, True, True)
        best, strength = uses[firsts], uses["strength"].astype(float)
        total = np.bincount(terms, strength)
        values = [best["strength"], np.log(best["strength"]) / 3, np.log1p(total), np.log(met), total / met]
        for keys in sides:
            own = np.unique(keys, return_inverse=True)[1]
            values += [total / np.bincount(own, strength)[own[firsts]], np.log(np.bincount(own)[own[firsts]]) / 3]
        for tokens, first, size in ((self.japanese, "japanese", "size"), (self.english, "english", "english size")):
            word_uses = np.bincount(tokens.word)
            rarest = np.min(
                [word_uses[tokens.word[best[first] + np.minimum(at, best[size] - 1)]] for at in range(LONGEST)], 0
            )
            values += [np.log(rarest) / 3, np.sqrt(np.minimum(total / rarest, 1)), best[size] > 1, best[size] > 2]
        counts = np.maximum(np.bincount(terms, strength > COUNTED), 1).astype(int)
        is_noun = self._classes[self.japanese.kind[uses["japanese"] + uses["size"] - 1]] == 0
        return Found(best, counts, np.array(values, np.float32).T, uses[is_noun & (strength > SURE)])

    def texts(self, use: tuple[int, int, int, int, float]) -> tuple[str, str, str]:
        """The Japanese and the English in their dictionary forms, and their class."""
        (first, size, its_first, its_size, _), ours, theirs = use, self.japanese, self.english
        last, span = first + size - 1, range(its_first, its_first + its_size)
        japanese = "".join(ours.texts[text] for text in (*ours.surface[first:last], ours.form[last]))
        word_class, words = self._classes[ours.kind[last]], [theirs.texts[theirs.form[at]] for at in span]
        gaps = ["", *(theirs.texts[theirs.gap[at]] for at in span[1:])]
        head = 0 if word_class == 1 or " of " in "".join(gaps) else -1
        if words[head].islower() or word_class == 1:
            words[head] = self._lemma_texts[self._lemmas[theirs.surface[span[head]], word_class]]
        return japanese, "".join(gap + word for gap, word in zip(gaps, words, strict=True)), CLASSES[word_class]

    def _uses(self, batch: Batch, stored: Array) -> Iterator[Array]:
        links = stored.astype(np.float32)
        joins = self.japanese.gap[batch.japanese] != self.japanese.apart
        its_joins = self.english.gap[batch.english] != self.english.apart
        no_terms = [japanese_tokens.KINDS.index(kind) for kind in _NO_TERMS]
        can_end = ~np.isin(self.japanese.kind[batch.japanese], no_terms)
        is_open = self.english.kind[batch.english] < english_tokens.NUMBER
        for size, is_run, by_english in _runs(links, joins):
            for its_size, its_is_run, by_japanese in _runs(links.swapaxes(1, 2), its_joins):
                inner = _least(by_english, its_size, its_joins) * _least(by_japanese, size, joins).swapaxes(1, 2)
                is_term = (is_run & can_end[:, size - 1 :])[:, :, None] & (
                    its_is_run & is_open[:, : its_is_run.shape[1]]
                )[:, None]
                pairs, i, j = np.nonzero(is_term & (inner > (LEAST_WORD if size == its_size == 1 else LEAST_PHRASE)))
                uses = np.zeros(len(pairs), USE)
                uses["japanese"], uses["size"] = batch.japanese[pairs, i], size
                uses["english"], uses["english size"] = batch.english[pairs, j], its_size
                uses["strength"] = inner[pairs, i, j]
                yield uses

    def _japanese_keys(self, uses: Array) -> Array:
        keys = _keys(self.japanese, uses["japanese"], uses["size"] - 1)
        forms = self.japanese.form[uses["japanese"] + uses["size"] - 1]
        return np.asarray((keys + forms.astype(np.uint64)) * np.uint64(FACTOR))

    def _english_keys(self, uses: Array) -> Array:
        classes = self._classes[self.japanese.kind[uses["japanese"] + uses["size"] - 1]]
        is_verb, sizes = classes == 1, uses["english size"]
        heads = self._lemmas[self.english.surface[uses["english"] + (sizes - 1) * ~is_verb], classes]
        return np.asarray(_keys(self.english, uses["english"] + is_verb, sizes - 1) + heads.astype(np.uint64))


def _keys(tokens: Tokens, firsts: Array, sizes: Array) -> Array:
    keys = np.zeros(len(firsts), np.uint64)
    for at in range(LONGEST - 1):
        surfaces = tokens.surface.take(firsts + at, mode="clip").astype(np.uint64) + 1
        keys = np.where(at < sizes, (keys + surfaces) * np.uint64(FACTOR), keys)
    return keys


def _runs(links: Array, joins: Array) -> Iterator[tuple[int, Array, Array]]:
    """For each size of run on the first side: where one can start, and how far each other token is linked to it."""
    is_run, linked = np.ones_like(joins), links
    for size in range(1, LONGEST + 1):
        if not is_run.any():
            return
        yield size, is_run, linked
        is_run, linked = is_run[:, :-1] & joins[:, size:], np.maximum(linked[:, :-1], links[:, size:])


def _least(linked: Array, size: int, joins: Array) -> Array:
    """For each run along the last axis: the root of its weakest link, less what spills over its ends."""
    starts = linked.shape[2] - size + 1
    weakest = np.sqrt(np.min([linked[:, :, at : at + starts] for at in range(size)], 0))
    weakest[:, :, 1:] *= 1 - SPILL * linked[:, :, : starts - 1] * joins[:, None, 1:starts]
    weakest[:, :, :-1] *= 1 - SPILL * linked[:, :, size:] * joins[:, None, size:]
    return np.asarray(weakest)


def _lemmas(word: str, lexicon: Lexicon) -> list[str]:
    found = lexicon.lemmas(word)
    nouns, verbs, adjectives = ([lemma for lemma, tag in found if tag in TAGS[pos]] for pos in CLASSES)  # type: ignore[index]
    conjugated = [lemma for lemma, tag in found if tag in ("VBD", "VBZ")]
    choices = nouns or conjugated, verbs or nouns, adjectives or nouns
    return [min(lemmas, key=len, default=word) for lemmas in choices]
