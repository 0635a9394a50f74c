"""The readings of a Japanese name, and the fixed English of others, from Sudachi and JMnedict."""

import math
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from yakugo.japanese.morphemes import Morpheme, homographs, morphemes
from yakugo.japanese.romaji import romanize, with_short_vowels
from yakugo.japanese.script import has_kanji, to_hiragana
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import NameKind
from yakugo.ranking.glosser.words import Run, surface
from yakugo_corpus.query import phrase

HONORIFICS = ("さん", "氏", "様", "さま", "君", "くん", "ちゃん")
TITLES = {"先生": ["Professor", "Dr.", "Mr.", "Ms."], "教授": ["Professor", "Prof."], "博士": ["Dr."]}
WHICH_TITLE = "only you know the title"
MAX_READINGS = 12
LONGEST_GIVEN_NAME = 3
SEVERAL_READINGS = "the name can be read in more than one way"
GUESSED = "its reading is a guess"
# How much less likely a reading is than the one that Sudachi chose. JMnedict lists the rarest too.
ALSO_IN_SUDACHI, ONLY_IN_JMNEDICT, OTHER_KIND = -1.5, -4.5, -1.5
HITS_WEIGHT = 0.25
_PEOPLE = NameKind.SURNAME + NameKind.GIVEN + NameKind.PERSON


class Reading(NamedTuple):
    english: str
    kind: str  # "person", "place" or "title"
    log_odds: float
    doubt: str = ""


def readings(name: Run, lexicon: Lexicon, is_person: bool = False) -> list[Reading]:
    """The likeliest first. A person's full name has the given name first."""
    found = _own_readings(name, lexicon, NameKind.SURNAME if is_person else "") or _full_names(name, lexicon, is_person)
    if not found:
        return []
    first, *others = sorted((reading.log_odds for reading in found), reverse=True)
    # A surname's other readings are mostly rare, but a given name's are anybody's guess.
    is_given = name[0].tags[3] == "名" and not is_person
    doubt = SEVERAL_READINGS if others and (is_given or others[0] > first + ONLY_IN_JMNEDICT / 2) else ""
    weighed = [each._replace(log_odds=each.log_odds + _fame(each.english, lexicon)) for each in found]
    weighed.sort(key=lambda reading: -reading.log_odds)
    return [
        each._replace(log_odds=each.log_odds - weighed[0].log_odds, doubt=each.doubt or doubt)
        for each in weighed[:MAX_READINGS]
    ]


def _fame(name: str, lexicon: Lexicon) -> float:
    """The hits of "To" or "Made" are not those of a name."""
    words = [word for word in name.lower().split() if len(word) > 2 and not lexicon.lemmas(word)]
    return HITS_WEIGHT * sum(math.log1p(hits or 0) for hits in lexicon.phrases.counts(list(map(phrase, words))))


def guessed_readings(run: Run, lexicon: Lexicon) -> list[str]:
    """With each lone kanji in its Sino-Japanese reading, and as Sudachi reads it."""

    def kana(morpheme: Morpheme, trusts_sudachi: bool) -> str:
        if morpheme.known and (trusts_sudachi or len(morpheme.surface) > 1):
            return morpheme.reading
        return "".join(to_hiragana(lexicon.on_reading(char)) or char for char in morpheme.surface)

    said = (romanize("".join(kana(m, trusts) for m in run)).replace("'", "") for trusts in (False, True))
    return list(dict.fromkeys(text.capitalize() for text in said if text.isascii() and text.isalpha()))


def _own_readings(name: Run, lexicon: Lexicon, wanted: str) -> list[Reading]:
    text, found = surface(name), {}
    for listed in lexicon.names(text):
        english = with_short_vowels(listed.english) if has_kanji(text) else listed.english
        words = english.split()
        if NameKind.PERSON in listed.kinds and has_kanji(text) and len(words) == 2:
            english = " ".join(reversed(words))
        is_person = not set(listed.kinds).isdisjoint(_PEOPLE)
        kind = "person" if is_person else "title" if NameKind.TITLE in listed.kinds else "place"
        found[english] = Reading(english, kind, ONLY_IN_JMNEDICT + OTHER_KIND * (wanted not in listed.kinds))
    if len(name) == 1 and has_kanji(text):
        found |= {reading.english: reading for reading in _sudachi_readings(name[0], wanted)}
    return list(found.values())


def _sudachi_readings(name: Morpheme, wanted: str) -> Iterator[Reading]:
    """Its own choice comes last."""
    known = [word for word in homographs(name.surface) if word.is_name]
    kind = {NameKind.SURNAME.value: ("人名", "姓"), NameKind.GIVEN.value: ("人名", "名")}.get(wanted, name.tags[2:4])
    fitting = [word for word in known if word.tags[2:4] == kind] or known
    for word in sorted(fitting, key=lambda word: word.reading == name.reading):
        log_odds = 0 if name.is_name and word.reading == name.reading else ALSO_IN_SUDACHI
        yield Reading(romanize(word.reading).capitalize(), "person" if word.tags[2] == "人名" else "place", log_odds)


def _full_names(name: Run, lexicon: Lexicon, is_person: bool) -> list[Reading]:
    """A surname and a given name. Sudachi cuts a given name that it does not know into common words."""
    if len(name) < 2 or not has_kanji(name[0].surface) or not (is_person or name[0].tags[3] == "姓"):
        return []
    given = morphemes(surface(name[1:]), short=True) if len(name) > 2 else name[1:]
    firsts = []
    is_word = len(surface(given)) > 1 and given[0].tags[1] == "普通名詞" and bool(lexicon.entries(surface(given)))
    if not is_word and (
        given[0].tags[2] == "人名" or any(NameKind.GIVEN in each.kinds for each in lexicon.names(surface(given)))
    ):
        firsts = _own_readings(given, lexicon, NameKind.GIVEN)
    is_unknown = all(
        has_kanji(m.surface) and (len(m.surface) == 1 or not m.known) and m.tags[0] != "接尾辞" for m in given
    )
    if not firsts and is_unknown and 1 < len(surface(given)) <= LONGEST_GIVEN_NAME:
        firsts = [Reading(english, "person", 0, GUESSED) for english in guessed_readings(given, lexicon)]
    doubt = SEVERAL_READINGS if len(firsts) > 1 else ""
    pairs = product(firsts, _own_readings(name[:1], lexicon, NameKind.SURNAME))
    return [
        Reading(f"{first.english} {last.english}", "person", first.log_odds + last.log_odds, first.doubt or doubt)
        for first, last in islice(pairs, MAX_READINGS**2)
    ]
