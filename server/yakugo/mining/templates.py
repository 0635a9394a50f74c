"""Templates from the surest terms: short sentences with one taken out, and phrases of two such as @0の改良."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from yakugo.japanese.script import normalize
from yakugo.mining.pairs import Pair
from yakugo.mining.terms import TermFinder
from yakugo.mining.tokens import Tokens
from yakugo.numeric import Array
from yakugo.term import SLOT, Term

LONGEST_SENTENCE = 6  # In English content words.
Use = tuple[int, int, int, int, float]
Sighting = tuple[str, str, int, float]  # A template, its pair's number, and how sure its slot is.


def templates(uses: Array, finder: TermFinder, pairs: Sequence[Pair]) -> Iterator[Term]:
    """From the sure uses of nouns. A score is the share of its Japanese template's uses that have this English."""
    numbers = np.searchsorted(finder.japanese.starts, uses["japanese"], "right") - 1
    is_short = finder.english.sizes[numbers] <= LONGEST_SENTENCE
    sentences = _of_sentences(zip(uses[is_short].tolist(), numbers[is_short].tolist(), strict=True), finder, pairs)
    for sightings, least_uses in ((sentences, 1), (_of_phrases(uses, numbers, finder), 2)):
        groups, rivals = defaultdict(list), Counter[str]()
        for japanese, english, number, strength in sightings:
            groups[japanese, english].append((strength, number))
            rivals[japanese] += 1
        for (japanese, english), own in groups.items():
            if len(own) >= least_uses:
                score = sum(strength for strength, _ in own) / (rivals[japanese] + 0.2)
                yield Term(japanese, english, "", "", score, len(own), *pairs[max(own)[1]])


def _of_sentences(uses: Iterator[tuple[Use, int]], finder: TermFinder, pairs: Sequence[Pair]) -> Iterator[Sighting]:
    for (first, size, its_first, its_size, strength), number in uses:
        japanese, english = normalize(pairs[number][0]).rstrip("。.?!"), pairs[number][1]
        word, phrase = _written(finder.japanese, first, size), _written(finder.english, its_first, its_size)
        places = list(re.finditer(rf"\b{re.escape(phrase)}\b", english, re.IGNORECASE))
        if japanese.count(word) == len(places) == 1 and word != japanese and SLOT not in japanese + english:
            yield (
                japanese.replace(word, SLOT),
                english[: places[0].start()] + SLOT + english[places[0].end() :],
                number,
                strength,
            )


def _of_phrases(uses: Array, numbers: Array, finder: TermFinder) -> Iterator[Sighting]:
    japanese, english = finder.japanese, finder.english
    particle = japanese.texts.index("の") if "の" in japanese.texts else -1
    heads = {use[0]: use for use in uses[japanese.before[uses["japanese"]] == particle][::-1].tolist()}
    is_owner = japanese.after[uses["japanese"] + uses["size"] - 1] == particle
    for owner, number in zip(uses[is_owner].tolist(), numbers[is_owner].tolist(), strict=True):
        if head := heads.get(owner[0] + owner[1]):
            first, second = sorted((owner, head), key=lambda use: use[2])
            if first[2] + first[3] == second[2] and english.gap[second[2]] != english.apart:
                word, translation, _ = finder.texts(head)
                parts = (SLOT, translation) if first is owner else (translation, SLOT)
                yield (
                    f"{SLOT}の{word}",
                    english.texts[english.gap[second[2]]].join(parts),
                    number,
                    min(owner[4], head[4]),
                )


def _written(tokens: Tokens, first: int, size: int) -> str:
    gaps = ["", *(tokens.texts[gap] for gap in tokens.gap[first + 1 : first + size])]
    return "".join(gap + tokens.texts[word] for gap, word in zip(gaps, tokens.surface[first:], strict=False))
