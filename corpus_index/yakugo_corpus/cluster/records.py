"""How sentences are stored, and the search that a query becomes. We tokenise, so that both indexes agree."""

from collections.abc import Sequence
from typing import Any

from yakugo_corpus import tokens
from yakugo_corpus.query import OneOf, Query, Term, Wildcard, phrase, shapes

FORMAT = 1
Json = dict[str, Any]

LONGEST_TOKEN = 120  # OpenSearch would cut a longer one in two.
_WORD, _MARK = "w", "p"
_TOKENS = {"type": "text", "analyzer": "whitespace", "norms": False}


def index_body(corpus: str, shards: int) -> Json:
    """`kinds` has a letter at the position of each token, which lets a wildcard match exactly one word."""
    properties = {"tokens": _TOKENS, "kinds": _TOKENS, "file": {"type": "keyword"}, "is_whole": {"type": "boolean"}}
    meta = {"corpus": corpus, "format": FORMAT, "tokenizer": tokens.VERSION}
    return {
        "settings": {"number_of_shards": shards, "auto_expand_replicas": "0-1"},
        "mappings": {"dynamic": False, "_meta": meta, "properties": properties},
    }


def sentence_record(file: str, sentence: str) -> Json:
    words = phrase(sentence)
    kinds = " ".join(_WORD if tokens.is_word(word) else _MARK for word in words)
    return {"file": file, "text": sentence, "tokens": " ".join(map(_stored, words)), "kinds": kinds}


def search_for(query: Query) -> Json:
    """It matches the sentences in which the query has a hit."""
    choices = [[_span(term) for term in shape] for shape in shapes(query)]
    should = [
        {"span_near": {"clauses": spans, "slop": 0, "in_order": True}} if len(spans) > 1 else spans[0]
        for spans in choices
    ]
    return {"constant_score": {"filter": {"bool": {"should": should}}}}


def first_match(query: Query, sentence: str) -> tuple[int, int]:
    """In code points."""
    found = list(tokens.TOKEN.finditer(sentence))
    words, all_shapes = [tokens.fold(token[0]) for token in found], shapes(query)
    matches = ((at, len(shape)) for at in range(len(words)) for shape in all_shapes if _starts_with(words[at:], shape))
    at, length = next(matches, (0, len(words)))
    return found[at].start(), found[at + length - 1].end()


def _starts_with(words: Sequence[str], shape: Query) -> bool:
    return len(words) >= len(shape) and all(
        tokens.is_word(word) if isinstance(term, Wildcard) else word == str(term)
        for word, term in zip(words, shape, strict=False)
    )


def _span(term: Term) -> Json:
    if isinstance(term, str | OneOf):
        return {"span_term": {"tokens": _stored(tokens.fold(str(term)))}}
    return {"span_field_masking": {"query": {"span_term": {"kinds": _WORD}}, "field": "tokens"}}


def _stored(word: str) -> str:
    return word.replace(" ", "_")[:LONGEST_TOKEN]  # Folding turns a free-standing accent into a space and a mark.
