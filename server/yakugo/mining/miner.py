"""The default method: link the words, gather the terms, and take templates around the surest."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

import numpy as np
from threadpoolctl import threadpool_limits

from yakugo.lexicon.database import Lexicon
from yakugo.mining import network
from yakugo.mining.english_tokens import EnglishReader
from yakugo.mining.japanese_tokens import japanese_tokens
from yakugo.mining.linking import Linker
from yakugo.mining.listed import ListedLinks, Listings, plain_lemmas
from yakugo.mining.pairs import PAIRS_AT_ONCE, Pair, split
from yakugo.mining.templates import templates
from yakugo.mining.terms import TermFinder
from yakugo.mining.tokens import Tokens
from yakugo.progress import Progress, silent
from yakugo.term import Term

REPORTED_EVERY = 2000


def mined(
    pairs: Sequence[Pair], lexicon: Lexicon, use_dictionary: bool, least_score: float, progress: Progress
) -> Iterator[Iterator[Term]]:
    """The terms of each part. Many pairs are mined in several, which bounds the memory."""
    listings, parts = Listings(lexicon) if use_dictionary else None, split(pairs, ceil(len(pairs) / PAIRS_AT_ONCE))
    for done, part in enumerate(parts):
        if len(parts) > 1:
            progress("Mining terms", done / len(parts))
        yield _of_part(part, lexicon, listings, least_score, progress if len(parts) == 1 else silent)


def _of_part(
    pairs: Sequence[Pair], lexicon: Lexicon, listings: Listings | None, least_score: float, progress: Progress
) -> Iterator[Term]:
    japanese = Tokens(japanese_tokens(pair[0]) for pair in _reported(pairs, partial(progress, "Reading the Japanese")))
    reader = EnglishReader(lexicon)
    english = Tokens(reader.tokens(pair[1]) for pair in _reported(pairs, partial(progress, "Reading the English")))
    if not (japanese.sizes * english.sizes).any():
        return
    progress("Linking words", 0)
    linker = Linker(japanese, english, ListedLinks(japanese, english, listings) if listings else None)
    *rounds, for_terms = network.shipped_networks()
    with threadpool_limits(1):  # The products are small, and the editor needs the other core.
        for done, own in enumerate(rounds):
            for share in linker.run_round(own):
                progress("Linking words", round((done + share) / len(rounds), 2))
    progress("Gathering terms", None)
    finder = TermFinder(linker, lexicon)
    found = finder.terms()
    scores = network.chances(found.features @ for_terms[0], for_terms)
    kept = np.flatnonzero(scores >= least_score)
    numbers = np.searchsorted(japanese.starts, found.uses["japanese"][kept], "right") - 1
    for at, number in zip(kept.tolist(), numbers.tolist(), strict=True):
        word, translation, pos = finder.texts(found.uses[at].item())
        is_new = plain_lemmas(translation, lexicon) not in listings.of(word) if listings else None
        pos = pos if pos != "adjective" else ""  # That class holds the adverbs too.
        term = Term(word, translation, pos, "", float(scores[at]), int(found.counts[at]), *pairs[number])
        yield term._replace(is_new=is_new)
    yield from templates(found.sure_nouns, finder, pairs)


def _reported[T](items: Sequence[T], report: Callable[[float], None]) -> Iterator[T]:
    for done, item in enumerate(items):
        if not done % REPORTED_EVERY:
            report(done / len(items))
        yield item
