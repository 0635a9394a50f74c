"""The index against a plain scan of the sentences."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo_corpus import phrases, tokens, writer
from yakugo_corpus.catalogue import Catalogue
from yakugo_corpus.errors import QueryError
from yakugo_corpus.index import Index
from yakugo_corpus.query import OneOf, Tagged, Wildcard, parse, phrase, spell
from yakugo_corpus.tags import INFLECTED, TAGS

PARTS = (
    ["She", "The mice", "Our well-known author's cat", "They", "No one"],
    ["read", "reads", "didn't read", "went and read", "saw", "will see", "is reading", "books"],
    ["the book", "a very good book", "books", "the better books, sadly", "the the book", "a mouse", "3.5 saws"],
    [".", "!", " again.", "", " (in Kyōto)."],
)
WORDS = sorted({word for part in PARTS for text in part for word in phrase(text)} | {"absent"})
PREFIXES = ["DT", "N", "NN", "NNS", "VB", "VBD", "JJ", "RB", "PRP", ",", "."]
LEMMAS = ["read", "book", "mouse", "go", "see", "saw", "be", "good", "books", "absent"]

TERMS = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from(["the", "book", "read"]),
    st.sampled_from([Wildcard(), Wildcard(0, 1), Wildcard(0, 2)]),
    st.builds(OneOf, st.lists(st.sampled_from(["the", "a", "book", "books"]), min_size=2, unique=True).map(tuple)),
    st.builds(Tagged, st.sampled_from(PREFIXES)),
    st.builds(Tagged, st.sampled_from(PREFIXES[1:7]), st.sampled_from(LEMMAS)),
)
QUERIES = st.lists(TERMS, min_size=1, max_size=4).map(tuple)


def sentences(seed, count):
    rng = random.Random(seed)
    return ["{} {} {}{}".format(*map(rng.choice, PARTS)) for _ in range(count)]


def analysed(texts, tagger):
    """Each sentence as a list of a word, its tag and its lemma."""
    words = [word for text in texts for word in phrase(text)]
    tags = [TAGS[code] for code in tagger.tag_codes(texts)]
    lemmas = [lemma if tag in INFLECTED else "" for lemma, tag in zip(tagger.lemmas(words, tags), tags, strict=True)]
    rows = iter(zip(words, tags, lemmas, strict=True))
    return [[next(rows) for _ in phrase(text)] for text in texts]


def match_lengths(query, rest):
    if not query:
        return {0}
    term = query[0]
    if isinstance(term, Wildcard):
        sizes = range(term.least, min(term.most, len(rest)) + 1)
        steps = [size for size in sizes if all(tokens.is_word(word) for word, _, _ in rest[:size])]
    elif rest and isinstance(term, Tagged):
        word, tag, lemma = rest[0]
        steps = [1] if tag.startswith(term.prefix) and term.lemma in ("", word, lemma) else []
    else:
        steps = [1] if rest and rest[0][0] in getattr(term, "words", [term]) else []
    return {step + more for step in steps for more in match_lengths(query[1:], rest[step:])}


def scan(query, text):
    """The words of the shortest match at each start."""
    return [
        tuple(word for word, _, _ in sentence[start : start + min(lengths)])
        for sentence in text
        for start in range(len(sentence))
        if (lengths := match_lengths(query, sentence[start:]))
    ]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, tagger):
    """Several segments, which have been merged and have lost documents, and the sentences that they should hold."""
    catalogue, documents, rng = Catalogue(tmp_path_factory.mktemp("corpora")), {}, random.Random(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "SEGMENT_TOKENS", 500)
        patch.setattr(writer, "BLOCK_CHARACTERS", 200)
        for step in range(12):
            with writer.writing(catalogue, "mine", pytest.fail) as each:
                for name in rng.sample("abcdefgh", 2):
                    documents[name] = sentences(f"{step}{name}", rng.choice([1, 5, 20, 90]))
                    each.add(name, "", documents[name])
                each.forget(gone := rng.choice("abcdefgh"))
                documents.pop(gone, None)
                each.commit()
                if step % 2:
                    each.tag(lambda: tagger, lambda share: None)
    assert len(list(catalogue.folder.rglob("*.words"))) > 2
    built = Index.open(catalogue), documents, analysed([s for text in documents.values() for s in text], tagger)
    return lambda: built  # Hypothesis would print all of it for each example.


@given(query=QUERIES)
@settings(max_examples=600)
def test_counts_examples_and_fillers_equal_a_scan(corpus, query):
    index, documents, text = corpus()
    if all(isinstance(term, Wildcard) and not term.least for term in query):
        return
    expected, found = scan(query, text), index.search(query, 3, 4)
    assert index.count(query) == found.hits == len(expected)
    assert bool(found.examples) == bool(expected)
    for example in found.examples:
        assert example.text in documents[example.file]
        assert phrase(example.text[example.start : example.end]) in expected
    if not all(isinstance(term, str) for term in query):
        assert [filler.hits for filler in found.fillers] == [hits for _, hits in Counter(expected).most_common(4)]


@given(data=st.data())
@settings(max_examples=200)
def test_long_queries_made_from_the_text_equal_a_scan(corpus, data):
    index, _, text = corpus()
    sentence = data.draw(st.sampled_from(text))
    kept = sentence[data.draw(st.integers(0, len(sentence) - 1)) :]
    choices = [[word, word, Tagged(tag[:2]), Tagged(tag, lemma or word), Wildcard()] for word, tag, lemma in kept]
    query = tuple(data.draw(st.sampled_from(each)) for each in choices)
    assert index.count(query) == len(scan(query, text))


@given(QUERIES)
def test_a_query_is_read_as_it_is_spelled(query):
    query = ("we", *query)
    assert parse(spell(query)) == query


@pytest.mark.parametrize(
    ("typed", "query"),
    [
        ("Don’t  READ", ("do", "n't", "read")),
        ('"heavy rain"', ("heavy", "rain")),
        ("ｒｅａｄ　＊２　／dt", ("read", Wildcard(0, 2), Tagged("DT"))),
        ("and/or * U.S.", ("and", "/", "or", Wildcard(), "u.s.")),
        ("ﬁne, well-known*JJ", ("fine", ",", Tagged("JJ", "well-known"))),
    ],
)
def test_queries_as_people_type_them(typed, query):
    assert parse(typed) == query


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("read *x book", r'"\*x" at column 6 is no wildcard'),
        ("read *0", "column 6"),
        ("read /XY", '"/XY" at column 6 names no Penn tag'),
        ("a read* book", "column 3 needs .* a tag after it"),
        ("a*b*c", "column 1"),
        ("a| b", "column 1 needs one word on each side"),
        (" ", "needs a word"),
        ("*2", "needs a word"),
        ("a *9 b *9 c *9 d", "combinations"),
        ("a " * 600, "limit is 1,000"),
    ],
)
def test_malformed_query_is_told_where(typed, message):
    with pytest.raises(QueryError, match=message):
        parse(typed)


def test_tags_are_those_of_spacys_own_pipeline(tagger):
    texts = [text for text in sentences("tags", 60) if "n't" not in text]
    expected = [token.tag for text in texts for token in tagger.parse(text)]
    assert [TAGS[code] for code in tagger.tag_codes(texts)] == expected
    assert analysed(["The mice went home."], tagger)[0][1:3] == [("mice", "NNS", "mouse"), ("went", "VBD", "go")]


def test_phrase_counts_equal_a_scan_after_packing(tmp_path):
    text = [word for sentence in sentences("phrases", 80) for word in (*phrase(sentence), tokens.END)]
    vocabulary = sorted(set(text))
    packed = phrases.count_phrases(vocabulary, np.array([vocabulary.index(word) for word in text]))
    phrases.unpack(packed, tmp_path / "counts")
    seen = Counter(tuple(text[at : at + size]) for size in range(1, 6) for at in range(len(text) - size))
    expected = [
        hits * (hits >= phrases.LEAST_HITS) if len(words) < 5 and all(map(tokens.is_word, words)) else None
        for words, hits in seen.items()
    ]
    assert phrases.PhraseCounts(tmp_path / "counts", "small").counts(list(seen)) == expected
