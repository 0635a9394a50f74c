"""Find the longest phrase around an equivalent that a corpus holds, so that the writer can check it."""

from collections.abc import Iterator, Sequence

from yakugo.english.words import FUNCTION_WORDS
from yakugo.gap import Equivalent, Gap
from yakugo.ranking.sentence import Sentence, as_words, plain_sentence
from yakugo_corpus.query import Query, spell
from yakugo_corpus.source import CountSource

REACH = 3  # In words, on each side.


def with_evidence(
    gap: Gap, equivalents: Sequence[Equivalent], sources: Sequence[CountSource]
) -> tuple[Equivalent, ...]:
    """Of equally long phrases, that of the earlier source wins, and then the one that says more."""
    whole = plain_sentence(gap).cut_at_punctuation()
    backed = []
    for equivalent in equivalents:
        sentence = whole._replace(right=whole.right[bool(equivalent.replaces) :])
        phrases = [
            ((len(query), -place, sum(word not in FUNCTION_WORDS for word in query), hits), query, source)
            for place, source in enumerate(sources)
            for query, hits in _longest_phrases(sentence, equivalent.text, source)
        ]
        if phrases:
            (*_, hits), query, source = max(phrases, key=lambda found: found[0])
            backed.append(equivalent._replace(hits=hits, query=spell(query), corpus=source.name))
            continue
        alone = sentence.frame(as_words, 0, 0).around(equivalent.text)
        source_name = next((source.name for source in sources if source.can_answer(alone)), "")
        backed.append(equivalent._replace(hits=0 if source_name else None, query=spell(alone), corpus=source_name))
    return tuple(backed)


def _longest_phrases(sentence: Sentence, text: str, source: CountSource) -> Iterator[tuple[Query, int]]:
    """For each reach to the left, the longest to the right. It can only shrink as the left grows."""
    most_right = min(REACH, len(sentence.right))
    for left in range(min(REACH, len(sentence.left)) + 1):
        longest = None
        for right in range(most_right + 1):
            query = sentence.frame(as_words, left, right).around(text)
            if not (hits := source.counts([query])[0]):
                break
            longest = query, hits
            most_right = right
        if longest is None:
            return
        yield longest
