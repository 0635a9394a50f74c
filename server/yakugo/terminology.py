"""The Python API for mining, and for what concerns the dictionaries and the glossary together."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, filterfalse
from math import ceil
from pathlib import Path

from yakugo import installation, jobs
from yakugo.errors import InputError
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.parses import parses
from yakugo.mining import pairs as pair_reader
from yakugo.progress import Progress, log_warning, silent
from yakugo.settings import load_settings
from yakugo.term import GLOSSARY, MINED, Term
from yakugo.vocabulary import dictionaries, formats, glossary, writing
from yakugo.vocabulary.own_terms import OwnTerms
from yakugo.vocabulary.table import key_of

METHODS = ("auto", "rcl")
LEAST_SCORE = 0.1
LIKELY = 0.5
HIGHEST_SCORE = 0.999  # A score of 1 marks a term that a person entered.


def read_pairs(paths: Iterable[Path | str], encoding: str | None = None) -> Iterator[tuple[str, str]]:
    return chain.from_iterable(pair_reader.read_file(Path(path), encoding) for path in paths)


def mine(
    pairs: Iterable[tuple[str, str]],
    *,
    method: str = "auto",
    use_dictionary: bool = True,
    least_score: float = LEAST_SCORE,
    processes: int = 1,
    progress: Progress = silent,
) -> list[Term]:
    """From pairs of Japanese and English sentences. Of the likely terms, those that no dictionary knows come first.

    Only a large input is shared among `processes`. They are spawned, so a script needs its `__main__` guard.
    """
    if method not in METHODS:
        raise InputError(f'there is no method "{method}" for mining. There are: {", ".join(METHODS)}.')
    progress("Reading", None)
    usable = pair_reader.usable(pairs)
    if method == "rcl":
        from yakugo.mining import rcl

        terms = rcl.mined(usable, progress)
    else:
        installation.open_lexicon(progress)  # Any set-up is done here, once.
        shares = pair_reader.split(usable, max(min(processes, ceil(len(usable) / pair_reader.PAIRS_AT_ONCE)), 1))
        works = [partial(_mined, share, use_dictionary, least_score) for share in shares]
        parts = chain.from_iterable(jobs.run_side_by_side(works, progress))
        terms = chain.from_iterable(pickle.loads(zlib.decompress(part)) for part in parts)
    found = _merged(filterfalse(formats.fault_of, terms), least_score)
    found.sort(key=lambda term: (term.score < LIKELY, term.kind != "lexical", not term.is_new, -term.score, -term.uses))
    return found


def _mined(
    pairs: Sequence[tuple[str, str]], use_dictionary: bool, least_score: float, progress: Progress
) -> list[bytes]:
    """Each part's terms wait packed, since a million of them would take as much memory as the mining."""
    from yakugo.mining import miner

    lexicon = installation.open_lexicon(progress).with_own_terms(OwnTerms(load_settings(Path()).glossary, log_warning))
    parts = miner.mined(pairs, lexicon, use_dictionary, least_score, progress)
    return [zlib.compress(pickle.dumps(list(terms)), 1) for terms in parts]


def _merged(terms: Iterable[Term], least_score: float) -> list[Term]:
    """Each term once, with its best score and example, and the sum of its counts."""
    best: dict[tuple[str, str], Term] = {}
    for term in (term for term in terms if term.score >= least_score):
        if rival := best.get(key := (term.japanese, term.english.lower())):
            term = max(rival, term, key=lambda each: each.score)._replace(uses=rival.uses + term.uses)
        best[key] = term._replace(score=min(round(term.score, 3), HIGHEST_SCORE), source=MINED)
    return list(best.values())


def import_glossary(file: Path | str, encoding: str | None = None) -> dictionaries.Imported:
    """Add the terms of any file that `import_dictionary` reads. Those of a mined list keep their scores."""
    skipped = formats.Skipped()
    count = glossary.save_terms(formats.read_file(Path(file), encoding, skipped))
    return dictionaries.Imported(GLOSSARY, count, skipped.lines())


def look_up(word: str, folder: Path | None = None) -> list[Term]:
    """In the glossaries of `folder`'s project and of the user, in the imported dictionaries, and in JMdict."""
    key = key_of(word)
    spellings = list(dict.fromkeys([key, *(each for parse in parses(morphemes(key)) for each in parse.spellings[:2])]))
    found = OwnTerms(load_settings(folder or Path()).glossary, log_warning)([*spellings, f"{key}する"])
    lexicon = installation.open_lexicon(silent)
    spelling, entries = next(((each, own) for each in spellings if (own := lexicon.entries(each))), ("", []))
    glosses = (gloss for entry in entries for sense in entry.senses for gloss in sense.glosses)
    return list(dict.fromkeys([*found, *(Term(spelling, gloss, source="JMdict") for gloss in glosses)]))


def stored_terms(name: str | None = None) -> Iterator[Term]:
    """Those of one imported dictionary or of the "glossary". By default, of all."""
    names: Sequence[str] = [name] if name else [GLOSSARY, *(each.name for each in dictionaries.list_dictionaries())]
    for each in names:
        yield from glossary.glossary_terms() if each == GLOSSARY else dictionaries.dictionary_terms(each)


def format_terms(terms: Iterable[Term], format: str = "tsv") -> str:
    if format not in writing.WRITERS:
        raise InputError(f'there is no format "{format}" for terms. There are: {", ".join(writing.WRITERS)}.')
    return "".join(writing.WRITERS[format](terms))
