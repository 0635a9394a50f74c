"""The spellings of katakana that the dictionary lacks: those that the sounds allow, and that English knows."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import sounds
from yakugo.ranking.glosser.weighing import Gloss, Head, Mark, Weigher
from yakugo.ranking.glosser.words import Run, surface

KATAKANA = re.compile(r"[ァ-ヶ][ァ-ヶー]+")
MAX_BEATS = 24
FREE_SPELLINGS, KNOWN_SPELLINGS, LISTED_SPELLINGS = 128, 48, 16
UNCHECKED = "it is spelled by its sound, so check it"
LEAST_WORD_HITS = 10


class Spelled(NamedTuple):
    text: str
    marks: tuple[Mark, ...]


def is_listed(run: Run, lexicon: Lexicon) -> bool:
    """As katakana, and not only as the reading of a Japanese word."""
    text, standard = surface(run), "".join(m.surface if m.is_name else m.standard for m in run)
    spellings = {text, f"{text}ー", text.removesuffix("ー"), standard}
    return any(lexicon.entries(spelling) for spelling in spellings if KATAKANA.fullmatch(spelling))


def loanwords(katakana: str, lexicon: Lexicon, weigher: Weigher) -> Iterator[Gloss]:
    """Each as a name and as a common word. JMnedict's spellings are judged with the rest: it has no order."""
    listed = {sounds.without_accents(name.english.lower()): name.english for name in lexicon.names(katakana)}
    for text, marks in _spellings(katakana, lexicon):
        words = text.split()
        is_word = all(lexicon.lemmas(word) or word in lexicon.meanings.rows for word in words)
        hits = min(map(weigher.hits, words))
        kind = "word" if is_word else "seen" if hits else "unseen"
        marks += (("sound hits", math.log1p(hits) / 3), (f"sound {kind} of {min(len(words), 3)}", 1))
        marks += (("sound phrase hits", math.log1p(weigher.hits(*words)) / 3 * (len(words) > 1)),)
        name = re.sub(r"(?:\b(?<!')|(?<=\bmc)|(?<=\bo'))\w", lambda letter: letter[0].upper(), text)
        as_name = f"sound {kind} as name", ("sound in JMnedict", text in listed)
        yield weigher.word(listed.get(text, name), Head("name", text), *marks, *as_name, doubt=UNCHECKED)
        if hits:
            doubt = "" if is_word and hits >= LEAST_WORD_HITS else UNCHECKED
            yield weigher.word(text, Head("mass", text), *marks, f"sound {kind} as word", doubt=doubt)


@lru_cache(maxsize=16)
def _spellings(katakana: str, lexicon: Lexicon) -> list[Spelled]:
    said = sounds.beats(katakana)
    if len(said) > MAX_BEATS:
        return []
    listed = sorted(
        {word for name in lexicon.names(katakana) for word in sounds.without_accents(name.english.lower()).split()}
    )
    found = sounds.search(said, LISTED_SPELLINGS, listed) if listed else []
    found += sounds.search(said, KNOWN_SPELLINGS, lexicon.vocabulary) + sounds.search(said, FREE_SPELLINGS)
    return _judged(said, list({spelling.text: spelling for spelling in found}.values()))


def _judged(said: Sequence[str], found: Sequence[sounds.Spelling]) -> list[Spelled]:
    """Each network's opinion is counted from that of the best, so that a long word is not weighed down."""
    if not found:
        return []
    opinions = {"forward": [spelling.log_probability for spelling in found]}
    for name in sounds.STEPS.keys() - opinions.keys():
        opinions[name] = sounds.network(name).judge([list(sounds.STEPS[name](said, each.chunks)) for each in found])
    opinions["letters"] = [len(spelling.text) for spelling in found]
    likeliest = max(range(len(found)), key=lambda at: opinions["forward"][at] + opinions["backward"][at])
    return [
        Spelled(each.text, tuple((f"sound {name}", row[at] - row[likeliest]) for name, row in sorted(opinions.items())))
        for at, each in enumerate(found)
    ]
