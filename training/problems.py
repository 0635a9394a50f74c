"""Make problems from linked sentences: a translator's word is put back into Japanese."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from training.links import Pair
from training.table import is_verbal_noun
from yakugo.english.words import FUNCTION_WORDS
from yakugo.gap import Gap
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.script import has_japanese
from yakugo.lexicon.database import Lexicon

SENTENCE_WORDS = range(6, 45)
BARE_VERBAL_NOUNS = 0.1  # Writers also type 提案 for 提案する.


class Problem(NamedTuple):
    gap: Gap
    answer: str
    kind: str  # "noun", "verb", "adjective", "adverb" or "compound"

    def accepted(self, lexicon: Lexicon) -> set[str]:
        """The answer in every inflection."""
        words = self.answer.lower().split()
        accepted = {" ".join(words)}
        for at in {0, len(words) - 1}:
            for lemma, _ in lexicon.lemmas(words[at]):
                forms = set().union(*lexicon.inflections(lemma).values())
                accepted |= {" ".join([*words[:at], form, *words[at + 1 :]]) for form in forms}
        return accepted


def problems(pair: Pair, rng: random.Random) -> Iterator[Problem]:
    run, words = pair.morphemes(), pair.words()
    if len(words) not in SENTENCE_WORDS or has_japanese(pair.english):
        return
    links = dict(pair.links)
    for at, first in pair.links:
        morpheme = run[at]
        if morpheme.is_name or morpheme.is_numeral or not has_japanese(morpheme.surface):
            continue
        spans = [(*typed, first) for typed in _as_typed(run, at, rng)]
        if links.get(at + 1) == first + 1 and _is_noun(morpheme) and _is_noun(run[at + 1]):
            spans.append((morpheme.surface + run[at + 1].surface, "compound", first + 1))
        for japanese, kind, last in spans:
            start, end = words[first].start(), words[last].end()
            answer = pair.english[start:end]
            is_common_word = answer[first == 0 :].islower() and answer.replace(" ", "").replace("-", "").isalpha()
            if is_common_word and FUNCTION_WORDS.isdisjoint(answer.lower().split()):
                yield Problem(Gap(pair.english[:start], japanese, pair.english[end:]), answer, kind)


def _as_typed(run: Sequence[Morpheme], at: int, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Yield a content word in its dictionary form, with its kind."""
    word = run[at]
    following = run[at + 1].surface if at + 1 < len(run) else ""
    if word.tags[0] == "動詞":
        if not (at and run[at - 1].surface in ("て", "で")) and word.standard not in ("為る", "有る", "居る"):
            yield word.lemma, "verb"
    elif word.tags[0] == "形容詞":
        yield (word.surface, "adverb") if word.surface.endswith("く") else (word.lemma, "adjective")
    elif word.tags[0] == "形状詞" or (word.tags[2] == "形状詞可能" and following in ("な", "に")):
        yield (f"{word.surface}に", "adverb") if following == "に" else (f"{word.surface}な", "adjective")
    elif word.tags[0] == "副詞":
        yield word.surface, "adverb"
    elif word.tags[0] == "名詞" and is_verbal_noun(run, at):
        yield word.surface + ("" if rng.random() < BARE_VERBAL_NOUNS else "する"), "verb"
    elif word.tags[0] == "名詞":
        yield word.surface, "noun"


def _is_noun(morpheme: Morpheme) -> bool:
    return morpheme.tags[1] == "普通名詞" and has_japanese(morpheme.surface)
