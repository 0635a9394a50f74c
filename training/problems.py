"""Make problems from linked sentences: a translator's word is put back into Japanese."""

import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from training.links import Pair
from training.table import is_verbal_noun
from yakugo.english.morphology import inflect
from yakugo.english.words import FUNCTION_WORDS, PREPOSITIONS
from yakugo.gap import Gap
from yakugo.japanese.morphemes import Morpheme
from yakugo.japanese.script import has_japanese
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.candidate import Candidate
from yakugo.ranking.prepositions import OBJECT_OPENERS, habits

SENTENCE_WORDS = range(6, 45)
BARE_VERBAL_NOUNS = 0.1  # Writers also type 提案 for 提案する.
MAX_PROBLEMS_PER_WORD = 4  # In one sample, so that 言う and 人 do not crowd the rest out.
# How often a writer is taken to leave out the preposition that a word needs, to get it wrong, or to add one.
MISSING_PREPOSITIONS, WRONG_PREPOSITIONS, NEEDLESS_PREPOSITIONS = 0.25, 0.1, 0.07
STRAY_PREPOSITIONS = ("about", "about", "to", "to", "to", "with", "with", "on", "for", "of", "into", "from")


class Problem(NamedTuple):
    gap: Gap
    answer: str
    kind: str  # "noun", "verb", "adjective", "adverb" or "compound"
    document: str
    stands_alone: bool = True  # No word beside the answer may belong to the translation too.
    replaces: str = ""  # A wrong preposition after the gap, which the answer takes out.
    forms: frozenset[str] = frozenset()  # The accepted answers, if a problem file lists them.

    def accepted(self, lexicon: Lexicon) -> set[str]:
        """The answer in every inflection."""
        if self.forms:
            return set(self.forms)
        words = self.answer.lower().split()
        accepted = {" ".join(words)}
        for at in {0, len(words) - 1}:
            for lemma, _ in lexicon.lemmas(words[at]):
                forms = set().union(*lexicon.inflections(lemma).values())
                accepted |= {" ".join([*words[:at], form, *words[at + 1 :]]) for form in forms}
        return accepted


def sample(
    name: str, pairs: Iterable[Pair], size: int, kinds: Sequence[str] = (), more_verbs: int = 0
) -> list[Problem]:
    """The first problems in a fixed random order, of some kinds or of all, and then more verbs and adjectives."""
    rng = random.Random(name)
    pool = [problem for pair in pairs for problem in problems(pair, rng)]
    pool.sort(key=lambda problem: zlib.crc32("".join(problem.gap[:3]).encode()))
    uses: Counter[str] = Counter()
    chosen = []
    for problem in pool:
        uses[problem.gap.japanese] += 1
        if uses[problem.gap.japanese] <= MAX_PROBLEMS_PER_WORD and (not kinds or problem.kind in kinds):
            chosen.append(problem)
    return chosen[:size] + [problem for problem in chosen[size:] if problem.kind in ("verb", "adjective")][:more_verbs]


def widened(problem: Problem, candidates: Iterable[Candidate], lexicon: Lexicon) -> Problem:
    """Links join single words. Where the translator wrote a whole gloss, such as "for example", that is the answer."""
    left, japanese, right = problem.gap[:3]
    sentence = left + problem.answer + right
    phrases = {
        form.lower() for each in candidates if " " in each.lemma for form, _ in inflect(each.lemma, each.pos, lexicon)
    }
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        # Writers often know the preposition, and type it themselves.
        if phrase.rpartition(" ")[2] in PREPOSITIONS and len(sentence) % 2:
            continue
        for match in re.finditer(rf"(?i)\b{re.escape(phrase)}\b", sentence):
            if match.start() <= len(left) and len(left + problem.answer) <= match.end():
                gap = Gap(sentence[: match.start()], japanese, sentence[match.end() :])
                return problem._replace(gap=gap, answer=match[0])
    return problem


def with_writers_preposition(problem: Problem, lexicon: Lexicon) -> Problem:
    """Now and then, spoil the preposition after a verb or an adjective as a learner would."""
    gap, rng = problem.gap, random.Random(problem.gap.left)
    following = re.match(r" ([a-z]+)(?= \w)", gap.right)
    if problem.kind not in ("verb", "adjective") or " " in problem.answer or not following:
        return problem
    used = habits(lexicon.lemma(problem.answer.lower()), problem.kind == "verb", lexicon)
    chance, stray, rest = rng.random(), rng.choice(STRAY_PREPOSITIONS), gap.right[following.end() :]
    if used and following[1] in used.taken and chance < MISSING_PREPOSITIONS + WRONG_PREPOSITIONS:
        wrong = stray if chance < WRONG_PREPOSITIONS and stray != following[1] else ""
        right = f" {wrong}{rest}" if wrong else rest
        return problem._replace(gap=gap._replace(right=right), answer=problem.answer + following[0], replaces=wrong)
    if problem.kind == "verb" and following[1] in OBJECT_OPENERS and chance < NEEDLESS_PREPOSITIONS:
        return problem._replace(gap=gap._replace(right=f" {stray}{gap.right}"), replaces=stray)
    return problem


def problems(pair: Pair, rng: random.Random) -> Iterator[Problem]:
    run, words = pair.morphemes(), pair.words()
    if len(words) not in SENTENCE_WORDS or has_japanese(pair.english):
        return
    links = dict(pair.links)
    content = (at for at, word in enumerate(words) if word[0].isalpha() and word[0].lower() not in FUNCTION_WORDS)
    unlinked = set(content).difference(links.values())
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
                gap = Gap(pair.english[:start], japanese, pair.english[end:])
                yield Problem(gap, answer, kind, pair.document, unlinked.isdisjoint((first - 1, last + 1)))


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
