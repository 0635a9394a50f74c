"""The query language. A query is a tuple of terms, and a term that is a `str` is a folded token."""

import math
import re
import unicodedata
from dataclasses import dataclass
from itertools import chain, product
from typing import TypeGuard

from yakugo_corpus import tokens
from yakugo_corpus.errors import QueryError
from yakugo_corpus.tags import TAGS

MAX_CHARACTERS = 1000
MAX_WILDCARD = 9
MAX_SHAPES = 100  # Each of a query's `shapes` is searched on its own.

_SPECIAL = re.compile(r"[*＊|｜]|(?<!\S)[/／]\S")
_QUOTED = re.compile(r'\s*["“]([^"“”]*)["”]\s*')


@dataclass(frozen=True)
class Wildcard:
    least: int = 1
    most: int = 1

    def __str__(self) -> str:
        return "*" if self.least else f"*{self.most}"


@dataclass(frozen=True)
class Tagged:
    """A token whose tag starts with `prefix`: any one, or a form of `lemma`."""

    prefix: str
    lemma: str = ""

    def __str__(self) -> str:
        return f"{self.lemma}*{self.prefix}" if self.lemma else f"/{self.prefix}"


@dataclass(frozen=True)
class OneOf:
    words: tuple[str, ...]

    def __str__(self) -> str:
        return "|".join(self.words)


Term = str | Wildcard | Tagged | OneOf
Query = tuple[Term, ...]


def phrase(text: str) -> tuple[str, ...]:
    """The query for some text as it stands, whatever marks it holds."""
    return tuple(map(tokens.fold, tokens.split(text)))


def parse(text: str) -> Query:
    if len(text) > MAX_CHARACTERS:
        raise QueryError(f"the query has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.")
    # People quote a phrase out of habit.
    start, end = quoted.span(1) if (quoted := _QUOTED.fullmatch(text)) else (0, len(text))
    if not _SPECIAL.search(text) and (words := phrase(text[start:end])):
        return words
    query: list[Term] = []
    for typed in re.compile(r"\S+").finditer(text, start, end):
        try:
            query += _terms(unicodedata.normalize("NFKC", typed[0]))
        except QueryError as error:
            raise QueryError(f'in the query, "{typed[0]}" at column {typed.start() + 1} {error}') from None
    if all(isinstance(term, Wildcard) and not term.least for term in query):
        raise QueryError('the query needs a word, a tag or "*", as in "heavy * of".')
    if math.prod(len(_choices(term)) for term in query) > MAX_SHAPES:
        raise QueryError(f"the query's wildcards and choices have over {MAX_SHAPES} combinations. Use fewer.")
    return tuple(query)


def spell(query: Query) -> str:
    """The text that `parse` reads as this query."""
    text = ""
    for before, term in zip((None, *query), query, strict=False):
        is_attached = isinstance(before, str) and isinstance(term, str) and tokens.CLITIC.fullmatch(term)
        text += str(term) if is_attached or not text else f" {term}"
    return text


def _choices(term: Term) -> list[Query]:
    """The ways to match a term, each with a term for each token."""
    if isinstance(term, Wildcard):
        return [(Wildcard(),) * length for length in range(term.least, term.most + 1)]
    return [(OneOf((word,)),) for word in term.words] if isinstance(term, OneOf) else [(term,)]


def shapes(query: Query) -> list[Query]:
    """The ways to match a query, the shortest first."""
    return sorted(dict.fromkeys(tuple(chain(*choice)) for choice in product(*map(_choices, query))), key=len)


def is_phrase(query: Query) -> TypeGuard[tuple[str, ...]]:
    return all(isinstance(term, str) for term in query)


def needs_tags(query: Query) -> bool:
    return any(isinstance(term, Tagged) for term in query)


def _terms(typed: str) -> Query:
    if typed == "*":
        return (Wildcard(),)
    if typed.startswith("*"):
        if not re.fullmatch(rf"\*[1-{MAX_WILDCARD}]", typed):
            raise QueryError(f'is no wildcard. Write "*" for one word, or "*1" to "*{MAX_WILDCARD}" for up to so many.')
        return (Wildcard(0, int(typed[1])),)
    if typed.startswith("/") and typed != "/":
        return (Tagged(_tag(typed[1:])),)
    if "|" in typed and typed != "|":
        options = [phrase(option) for option in typed.split("|")]
        if any(len(option) != 1 for option in options):
            raise QueryError('needs one word on each side of each "|", as in "heavy|strong rain".')
        return (OneOf(tuple(dict.fromkeys(word for (word,) in options))),)
    lemma, star, prefix = typed.partition("*")
    words = phrase(lemma)
    if not star:
        return words
    if len(words) != 1 or not prefix:
        raise QueryError('needs one word before the star and a tag after it, as in "read*VB".')
    return (Tagged(_tag(prefix), words[0]),)


def _tag(typed: str) -> str:
    if not any(tag.startswith(typed.upper()) for tag in TAGS):
        raise QueryError("names no Penn tag. Some are NN (noun), VB (verb), JJ (adjective), RB, DT and IN.")
    return typed.upper()
