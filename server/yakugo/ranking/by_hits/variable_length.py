"""The paper's Table 1: start from a long query, then turn its words into tags and shorten it until it hits."""

from collections.abc import Callable, Iterator, Sequence

from yakugo.ranking.sentence import Frame, Sentence, Word, as_words
from yakugo_corpus.query import Query


def frames(
    sentence: Sentence, left: int, right: int, hits: Callable[[Frame], int], frequency: Callable[[str], int]
) -> Iterator[Frame]:
    """The frames to try, in order. `hits` counts a frame around all the candidates together."""
    sentence = sentence.cut_at_punctuation()
    before, after = list(sentence.left[:left]), list(sentence.right[:right])
    while before or after:
        yield Frame(as_words(before), as_words(after))
        words = [*before, *after]
        commonest = sorted(range(len(words)), key=lambda at: -frequency(words[at].token))[: (len(words) + 1) // 2]
        terms = tuple(word.as_tag if at in commonest else word.token for at, word in enumerate(words))
        yield Frame(terms[: len(before)], terms[len(before) :])
        if not after or (before and hits(Frame(left=_outermost(before))) < hits(Frame(right=_outermost(after)))):
            before.pop()
        else:
            after.pop()
    yield Frame()


def _outermost(side: Sequence[Word]) -> Query:
    return (*(word.as_tag for word in side[:-1]), side[-1].token)
