"""Word vectors for both languages in one space, and the English words that JMdict relates to each other."""

import json
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from os.path import commonprefix
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yakugo.english.words import FUNCTION_WORDS
from yakugo.lexicon import glosses, source
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Entry, translation_key
from yakugo.lexicon.meanings import DIMENSIONS, ZERO
from yakugo.numeric import unit

Vectors = NDArray[np.float32]

MIN_HITS = 15  # An English word with fewer is too rare to be offered for its meaning alone.
MAX_SYNONYMS = 40
KIN_NEARNESS = 0.55
CONFUSABLE_NEARNESS = 0.25
NEAREST_JAPANESE = 10


def write(work: Path, opposites: Mapping[str, set[str]], lexicon: Lexicon) -> None:
    entries = list(map(Entry.from_json, source.lines(source.JMDICT)))
    senses = [
        (1 + 4 * any(form.commonness for form in entry.forms), _lemmas(sense.glosses))
        for entry in entries
        for sense in entry.senses
    ]
    listings: Counter[str] = Counter()
    for weight, lemmas in senses:
        listings.update(dict.fromkeys(lemmas, weight))
    hits = _english_words(listings, lexicon)
    english, japanese = list(hits), _japanese_words(entries)
    english_vectors, japanese_vectors = _reduced(*_encoded(work, english, japanese))
    synonyms, kin = _synonyms(senses, listings, hits), _kin(english, english_vectors)
    crowding = [
        float(mean)
        for part in np.array_split(english_vectors, 50)
        for mean in np.partition(part @ japanese_vectors.T, -NEAREST_JAPANESE)[:, -NEAREST_JAPANESE:].mean(axis=1)
    ]
    vectors = dict(zip(english, english_vectors, strict=True))
    rows = []
    for word, crowded in zip(english, crowding, strict=True):
        others = (opposites.get(word, set()) & vectors.keys()) - {word, *synonyms[word], *kin[word]}
        confusable = sorted(other for other in others if vectors[word] @ vectors[other] >= CONFUSABLE_NEARNESS)
        about = [listings[word], round(crowded, 2), synonyms[word], kin[word], confusable]
        rows.append((word, _spelled(vectors[word]), hits[word], json.dumps(about, separators=(",", ":"))))
    _save(source.ENGLISH_MEANINGS, rows)
    _save(source.JAPANESE_MEANINGS, zip(japanese, map(_spelled, japanese_vectors), strict=True))


def _lemmas(sense: Iterable[str]) -> list[str]:
    phrases = (phrase.removeprefix("to ").removeprefix("be ") for gloss in sense for phrase in glosses.phrases(gloss))
    return list(dict.fromkeys(phrase for phrase in phrases if " " not in phrase))


def _english_words(listed: Iterable[str], lexicon: Lexicon) -> dict[str, int]:
    """The word list's lemmas, and the glosses that it lacks, each with the hits of all its forms."""
    lemmas = {line.partition("\t")[0] for line in source.lines(source.INFLECTIONS)}
    lemmas |= {word for word in listed if word.islower() and word.isascii() and not lexicon.lemmas(word)}
    words = {}
    for lemma in sorted(lemmas - FUNCTION_WORDS):
        forms = lexicon.spellings(lemma)
        hits = sum(filter(None, lexicon.phrases.counts([(form,) for form in forms])))
        if hits >= MIN_HITS and len(lemma) > 1 and lemma.replace("-", "").isalpha():
            words[lemma] = hits
    return words


def _japanese_words(entries: Iterable[Entry]) -> list[str]:
    """The common ones. For a rare word, its glosses say enough."""
    words = set()
    for entry in entries:
        tags = {tag for sense in entry.senses for tag in sense.tags}
        for form in entry.forms if "uk" in tags or not entry.spellings else entry.spellings:
            if form.commonness:
                words |= {form.text, translation_key(form.text, "vs" in tags)}
    return sorted(words)


def _encoded(work: Path, *texts: Sequence[str]) -> list[Vectors]:
    """It keeps LaBSE's vectors in the work folder."""
    from training.encoder import Encoder

    path = work / "vectors.npz"
    known = dict(zip(*np.load(path).values(), strict=True)) if path.exists() else {}
    if missing := [text for part in texts for text in part if text not in known]:
        (work / "labse").mkdir(exist_ok=True)
        known |= zip(missing, Encoder(work / "labse").vectors(missing), strict=True)
        np.savez(path, list(known), list(known.values()))
    return [np.array([known[text] for text in part]) for part in texts]


def _reduced(*languages: Vectors) -> list[Vectors]:
    """Without what all words of a language share, in the main directions of the rest, which are evened out a little."""
    centred = [vectors - vectors.mean(axis=0) for vectors in languages]
    variances, directions = np.linalg.eigh(sum(vectors.T @ vectors / len(vectors) for vectors in centred))
    return [unit(vectors @ (directions / np.abs(variances) ** 0.25)[:, -DIMENSIONS:]) for vectors in centred]


def _synonyms(
    senses: Iterable[tuple[int, list[str]]], listings: Mapping[str, int], words: Mapping[str, int]
) -> defaultdict[str, dict[str, int]]:
    """Of the senses that list a word, the percentage that also list each other word."""
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for weight, lemmas in senses:
        for word, other in permutations([lemma for lemma in lemmas if lemma in words], 2):
            together[word][other] += weight
    synonyms: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for word, others in together.items():
        shares = {other: round(100 * uses / (listings[word] + 5)) for other, uses in others.most_common(MAX_SYNONYMS)}
        synonyms[word] = {other: share for other, share in shares.items() if share}
    return synonyms


def _kin(words: Sequence[str], vectors: Vectors) -> defaultdict[str, list[str]]:
    """Words that share a stem and a meaning: "nucleus" and "nuclear", but not "careful" and "careless"."""
    by_start = defaultdict(list)
    for at, word in enumerate(words):
        if "less" not in word and "-" not in word:
            by_start[word[:4]].append(at)
    kin = defaultdict(list)
    for one, other in (pair for group in by_start.values() for pair in permutations(group, 2)):
        shorter, longer = sorted((words[one], words[other]), key=len)
        stem = len(commonprefix([shorter, longer]))  # noqa: RUF071 (characters are meant)
        if stem >= max(len(shorter) - 3, len(longer) - 6) and vectors[one] @ vectors[other] >= KIN_NEARNESS:
            kin[words[one]].append(words[other])
    return kin


def _spelled(vector: Vectors) -> str:
    """Steps of one standard deviation lose next to nothing, and compress well."""
    return bytes((np.rint(vector * DIMENSIONS**0.5).clip(-9, 9) + ZERO).astype(np.uint8)).decode()


def _save(path: Path, rows: Iterable[Iterable[object]]) -> None:
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    path.write_bytes(lzma.compress(text.encode(), filters=[{"id": lzma.FILTER_LZMA2, "nice_len": 273, "pb": 0}]))
