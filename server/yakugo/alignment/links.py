"""Which source terms stand for which English ones: a matrix of weights from 0 to 1."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy import sparse

from yakugo.alignment.side import Matrix, Side
from yakugo.alignment.terms import words_of
from yakugo.english.words import FUNCTION_WORDS
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.romaji import consonants, romanize
from yakugo.japanese.script import KATAKANA, has_japanese
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import translation_key
from yakugo.numeric import Array
from yakugo_corpus.arrays import ranges

GLOSS_WEIGHT, PART_WEIGHT, SOUND_WEIGHT = 0.4, 0.7, 0.5
LEAST_CONSONANTS = 3
LEAST_SURPRISE = 4  # In nats.
TERMS_AT_ONCE = 2000

_IS_KATAKANA = re.compile(f"[{KATAKANA}ー]+").fullmatch
_ASIDE = re.compile(r"\([^()]*\)")


def shared_links(source: Side, english: Side) -> Matrix:
    return _matrix(source, english, lambda term: [(term, 1)])


def dictionary_links(
    source: Side, english: Side, words: Iterable[str], lexicon: Lexicon, stem: Callable[[str], str]
) -> Matrix:
    """`words` are those of the English, for names and loanwords to be found among by their sound."""
    by_sound = defaultdict(set)
    for word in words:
        if word.isalpha() and word not in FUNCTION_WORDS:
            by_sound[word].add(stem(word))
            if len(sound := consonants(word)) >= LEAST_CONSONANTS:
                by_sound[sound].add(stem(word))

    def counterparts(term: str) -> Iterator[tuple[str, float]]:
        if not has_japanese(term) or (parts := morphemes(term, short=True))[0].is_function_word:
            yield term, 1
            return
        for word, share in ({part.standard: PART_WEIGHT for part in parts if len(parts) > 1} | {term: 1}).items():
            for phrase, weight in _translations(word, lexicon):
                own = words_of(phrase)
                yield from ((stem(each), share * weight) for each in set(own) - FUNCTION_WORDS or own)
        for part in (*parts, *morphemes(term)):
            if part.is_name or _IS_KATAKANA(part.surface):
                spelled = romanize(part.reading)
                alike = by_sound[spelled] or by_sound[consonants(spelled)]
                yield from ((each, SOUND_WEIGHT / len(alike) ** 0.5) for each in alike)

    return _matrix(source, english, counterparts)


def learned_links(sources: Matrix, englishes: Matrix) -> Matrix:
    """From the bags of paired sentences. One meeting is taken off each count, so that no pair vouches for itself."""
    pairs, uses, english_uses = sources.shape[0], sources.sum(0), englishes.sum(0)
    recurring = (sources * (uses > 1)).T.tocsr()
    blocks = []
    for start in range(0, max(len(uses), 1), TERMS_AT_ONCE):
        block = (recurring[start : start + TERMS_AT_ONCE] @ englishes).tocoo()
        ours, theirs, met = uses[block.row + start], english_uses[block.col], block.data - 1
        chance = ours * theirs / pairs
        surprise = met * np.log(np.maximum(met / chance, 1)) - met + chance
        block.data = np.where((met > chance) & (surprise > LEAST_SURPRISE), 2 * (met - chance) / (ours + theirs), 0)
        block.eliminate_zeros()
        blocks.append(block)
    return sparse.vstack(blocks, "csr", np.float32) ** 2


def paired_bags(bags: Matrix, starts: Array, ends: Array) -> Matrix:
    """A bag for each run of sentences."""
    sizes = ends - starts
    members = ranges(starts, ends)
    runs = sparse.csr_array(
        (np.ones(len(members), np.float32), members, [0, *sizes.cumsum()]), (len(sizes), bags.shape[0])
    )
    return (runs @ bags).sign()


def _translations(word: str, lexicon: Lexicon) -> Iterable[tuple[str, float]]:
    for is_verb in (False, True):
        uses, shares = lexicon.translations(translation_key(word, is_verb))
        yield from ((english, share * uses / (uses + 2)) for english, share in shares.items())
    senses = (sense for entry in lexicon.entries(word) for sense in enumerate(entry.senses, 1))
    for rank, sense in senses:
        for place, gloss in enumerate(sense.glosses, 1):
            yield (
                (plain := _ASIDE.sub("", gloss)),
                GLOSS_WEIGHT / (rank * place * max(len(plain.split()) - 1, 1)) ** 0.5,
            )


def _matrix(source: Side, english: Side, counterparts: Callable[[str], Iterable[tuple[str, float]]]) -> Matrix:
    """Where a word is given twice, its greater weight counts."""
    cells = [
        (weight, row, english.vocabulary[word])
        for term, row in source.vocabulary.items()
        for word, weight in dict(sorted(counterparts(term))).items()
        if word in english.vocabulary
    ]
    weights, rows, columns = np.array(cells).reshape(-1, 3).T
    shape = len(source.vocabulary), len(english.vocabulary)
    return sparse.csr_array((weights, (rows.astype(np.int32), columns.astype(np.int32))), shape, np.float32)
