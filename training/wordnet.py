"""Opposites, by WordNet 3.0. They lie near each other in any space of word vectors."""

from collections import defaultdict
from itertools import product
from pathlib import Path

CLASSES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
ANTONYM, SIMILAR, DERIVED = "!", "&", "+"  # WordNet's marks for its pointers.
USUAL_SENSES = 3


def opposites(folder: Path) -> dict[str, set[str]]:
    """Antonyms, with the words that are like them or derive from them: "hot" and "heat" against "cool" and "chilly"."""
    words: defaultdict[str, set[str]] = defaultdict(set)  # By synset, those for which it is a usual sense.
    pointers: dict[str, list[tuple[str, str]]] = {}
    for letter, name in CLASSES.items():
        for fields in _records(folder / f"index.{name}"):
            for offset in fields[-int(fields[2]) :][:USUAL_SENSES]:
                words[letter + offset].add(fields[0])
        for fields in _records(folder / f"data.{name}"):
            count_at = 4 + 2 * int(fields[3], 16)
            starts = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
            pointers[letter + fields[0]] = [
                (fields[at], fields[at + 2].replace("s", "a") + fields[at + 1]) for at in starts
            ]

    def family(synset: str) -> set[str]:
        return words[synset].union(*(words[other] for mark, other in pointers[synset] if mark in (SIMILAR, DERIVED)))

    found = defaultdict(set)
    for synset, other in ((key, other) for key, marks in pointers.items() for mark, other in marks if mark == ANTONYM):
        for word, opposite in product(family(synset), family(other)):
            found[word].add(opposite)
    return dict(found)


def _records(path: Path) -> list[list[str]]:
    return [line.partition("|")[0].split() for line in path.read_text("ascii").splitlines() if line[0] != " "]
