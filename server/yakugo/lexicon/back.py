"""From an English word back to the common Japanese words that it stands for. They show a writer its nuance."""

import json
import math
import sqlite3
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from yakugo.english.morphology import PartOfSpeech, derive
from yakugo.lexicon.entries import Entry, Sense, Translations, translation_key
from yakugo.lexicon.glosses import phrases
from yakugo.lexicon.source import DATABASE_FILE
from yakugo_corpus.transactions import sqlite_uri

KEPT = 6
SENSES, GLOSSES = 3, 4  # Later ones are too far from what the Japanese brings to mind.
TABLE_WEIGHT = 0.25  # For each factor of e in the uses that translators gave it this English.
_BY_TAG: dict[str, PartOfSpeech] = {"n": "noun", "adj": "adjective", "adj-no": "adjective", "adv": "adverb"}


class BackTranslations:
    """It has a connection of its own, so that a hover need not wait for the ranking. Safe among threads."""

    def __init__(self, folder: Path) -> None:
        uri = sqlite_uri(folder / DATABASE_FILE, "immutable=1")
        self._connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        self._lock = threading.Lock()

    def of(self, lemma: str, pos: str) -> list[str]:
        """The likeliest first. Those of another part of speech serve if this one has none."""
        with self._lock:
            query = "select japanese from back_translations where english = ? order by pos != ? limit 1"
            row = self._connection.execute(query, [lemma.lower(), pos]).fetchone()
        return json.loads(row[0]) if row else []


class _WordList:
    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        self._inflections: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        self._lemmas: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for lemma, tag, forms in rows:
            self._inflections[lemma][tag] = forms.split("/")
            if tag == "VBG":  # `derive` asks for no others.
                self._lemmas[forms].append((lemma, tag))

    def inflections(self, lemma: str) -> Mapping[str, Sequence[str]]:
        return self._inflections.get(lemma, {})

    def lemmas(self, word: str) -> Sequence[tuple[str, str]]:
        return self._lemmas.get(word, ())


def back_rows(
    entries: Iterable[Entry], inflections: Iterable[Sequence[str]], table: Mapping[str, Translations]
) -> Iterator[tuple[str, str, str]]:
    """JMdict says which words may be listed, and the translation table brings the usual ones forward."""
    word_list = _WordList(inflections)
    weights: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for entry in entries:
        commonness = max(form.commonness for form in entry.forms)
        for sense_number, sense in enumerate(entry.senses[:SENSES]):
            word = (entry.readings if "uk" in sense.tags or not entry.spellings else entry.spellings)[0].text
            for gloss_number, english, pos, suffix in _meanings(sense, word_list):
                uses, shares = table.get(translation_key(word, bool(suffix))) or (0, {})
                share = sum(shares.get(form, 0) for form in {english}.union(*word_list.inflections(english).values()))
                listed = commonness / 100 / (1 + sense_number) / math.sqrt(1 + gloss_number)
                weight = round(1000 * (listed + TABLE_WEIGHT * math.log1p(uses * share) * math.sqrt(share)))
                weights[english, pos][word + suffix] = max(weights[english, pos][word + suffix], weight)
    for (english, kind), words in weights.items():
        yield english, kind, json.dumps([word for word, _ in words.most_common(KEPT)], ensure_ascii=False)


def _meanings(sense: Sense, word_list: _WordList) -> Iterator[tuple[int, str, PartOfSpeech, str]]:
    """Each with the number of its gloss, and with the する that the Japanese needs to mean it."""
    suffix = "する" * ("vs" in sense.tags and "v" not in sense.tags)
    for number, gloss in enumerate(sense.glosses[:GLOSSES]):
        for phrase in map(str.lower, phrases(gloss)):
            if phrase.startswith("to ") and (suffix or "v" in sense.tags):
                yield number, phrase.removeprefix("to "), "verb", suffix
                continue
            yield from ((number, phrase, pos, "") for pos in {_BY_TAG.get(tag, "other") for tag in sense.tags or [""]})
            if suffix and " " not in phrase:
                yield from ((number, verb, "verb", suffix) for verb in derive(phrase, "verb", word_list))
