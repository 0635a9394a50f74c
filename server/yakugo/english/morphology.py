"""Inflect English words and phrases, and derive one part of speech from another."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, Protocol

from yakugo.english.words import PREPOSITIONS

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb", "other"]

# Penn tags, the base form's first.
TAGS: dict[PartOfSpeech, tuple[str, ...]] = {
    "noun": ("NN", "NNS"),
    "verb": ("VB", "VBZ", "VBD", "VBN", "VBG"),
    "adjective": ("JJ", "JJR", "JJS"),
    "adverb": ("RB", "RBR"),
    "other": ("X",),
}

POS_OF_TAG = {tag: pos for pos, tags in TAGS.items() for tag in tags}

# Suffixes to take off, each with the ones that may go in its place ("-" is none). The word list has the last say.
_DERIVATIONS: dict[PartOfSpeech, str] = {
    "verb": "ication:y,icate ation:e,ate,- ition:e,-,ish ption:be,me,ve,pt ction:ce,ct ution:ve,ute,ve "
    "ssion:t,ss,ed sion:de,t,d,se tion:t,te,e ion:- ment:- ance:-,e ence:-,e ancy:- ency:- iance:y "
    "ysis:yze sis:size al:-,e ial:y ure:-,e ery:er age:-,e th:- ison:e ice:ise ief:ieve ght:gh "
    "ntion:nt,nd nse:nd anation:ain enance:ain oice:oose oof:ove ss:se,eed y:ize",
    "adjective": "ance:ant ence:ent ancy:ant ency:ent ness:- iness:y ility:le ity:-,e ty:- acy:ate "
    "ion:ive,ional y:ic,ical,iful ics:ical,ic ism:ist ure:ural -:al,ful,ous e:al,ous",
    "adverb": "-:ly y:ily le:ly ic:ically ue:uly ll:lly",
}
_SHORTEST_STEM = 2
_VERB_PREFIX = re.compile(r"(?:re|pre|de|un|mis|over|under)(?=.{4})")


class WordList(Protocol):
    def inflections(self, lemma: str) -> Mapping[str, Sequence[str]]:
        """A lemma's spellings by Penn tag. Empty for an unknown word."""

    def lemmas(self, word: str) -> Sequence[tuple[str, str]]:
        """The lemmas that a word may be a form of, each with the tag of that form."""


def parts_of_speech(lemma: str, word_list: WordList) -> list[PartOfSpeech]:
    return [pos for pos, tags in TAGS.items() if tags[0] in word_list.inflections(lemma)]


def inflect(phrase: str, pos: PartOfSpeech, word_list: WordList) -> Iterator[tuple[str, str]]:
    """Yield the forms of a phrase with their tags: "takes part", "points of view"."""
    base_tag, *tags = TAGS[pos]
    yield phrase, base_tag
    parts = re.split(r"([ -])", phrase)
    if pos == "noun" and parts[1:2] == [" "] and parts[0] in PREPOSITIONS:
        return  # "as a result"
    if pos == "noun":
        head = next((at - 2 for at in range(2, len(parts) - 1, 2) if parts[at] in PREPOSITIONS), len(parts) - 1)
    elif pos == "verb":
        head = parts.index(" ") - 1 if " " in parts else len(parts) - 1
    elif len(parts) == 1:
        head = 0
    else:
        return
    known = _inflections(parts[head], word_list)
    for tag in tags:
        for form in _forms(parts[head], tag, known, known_in_class=base_tag in known):
            yield "".join([*parts[:head], form, *parts[head + 1 :]]), tag


def derive(word: str, pos: PartOfSpeech, word_list: WordList) -> list[str]:
    """The words of another part of speech that share this one's stem: "propose" for "proposal"."""
    derived = [word, *(lemma for lemma, tag in word_list.lemmas(word) if tag == "VBG" and pos == "verb")]
    derived += with_suffixes(word, _DERIVATIONS[pos])
    return [lemma for lemma in dict.fromkeys(derived) if TAGS[pos][0] in _inflections(lemma, word_list)]


def with_suffixes(word: str, rules: str) -> Iterator[str]:
    """What rules like those of `_DERIVATIONS` make of a word. Most of it is no English."""
    for old, new in _suffix_pairs(rules):
        if word.endswith(old) and len(word) - len(old) >= _SHORTEST_STEM:
            stem = word.removesuffix(old)
            yield from [stem + new, stem[:-1]] if not new and stem[-1] == stem[-2] else [stem + new]


@cache
def _suffix_pairs(rules: str) -> list[tuple[str, str]]:
    pairs = (rule.split(":") for rule in rules.split())
    return [(old.strip("-"), new.strip("-")) for old, news in pairs for new in news.split(",")]


def is_mass_noun(phrase: str, word_list: WordList) -> bool:
    """The word list marks one by giving the singular among its plurals."""
    head = re.split("[ -]", phrase)[-1]
    return head in word_list.inflections(head).get("NNS", ()) or head.endswith(("ness", "ing", "s"))


def _inflections(word: str, word_list: WordList) -> Mapping[str, Sequence[str]]:
    """The word list lacks most verbs with a prefix, such as "recalculate"."""
    known = word_list.inflections(word)
    if known or not (prefix := _VERB_PREFIX.match(word)):
        return known
    plain = word_list.inflections(word[prefix.end() :])
    return {tag: [prefix[0] + form for form in plain[tag]] for tag in TAGS["verb"] if tag in plain}


def _forms(word: str, tag: str, known: Mapping[str, Sequence[str]], known_in_class: bool) -> Sequence[str]:
    if word == "be" and tag == "VBZ":
        return ("is", "are")
    if tag == "NNS" and word == "person":
        return ("people", "persons")
    if known_in_class:
        return known.get(tag) or (known.get("VBD", ()) if tag == "VBN" else ())
    is_name = word.istitle() and not word.endswith(("an", "er", "ist"))  # Hokkaido, but not American.
    if not word.isalpha() or is_name or (tag == "NNS" and word.endswith("s")):
        return ()
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", word)
    if tag in ("NNS", "VBZ"):
        return (f"{word}es" if re.search(r"(?:[sxz]|[cs]h)$", word) else f"{stem}s",)
    if tag in ("VBD", "VBN"):
        return (f"{stem.removesuffix('e')}ed",)
    return (re.sub(r"(?<!e)e$", "", word) + "ing",) if tag == "VBG" else ()
