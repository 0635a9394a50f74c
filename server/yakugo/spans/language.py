"""Is a mixed sentence English with Japanese words, or Japanese with English terms? Its grammar tells.

English hangs its words on articles, pronouns and prepositions. Japanese hangs a particle or する on each
foreign term, and ends in its predicate. Counting letters would take `Transformer encoderを使った` for English.
"""

import re
from collections.abc import Sequence
from typing import Literal

from yakugo.english.words import FUNCTION_WORDS
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.script import HIRAGANA, LETTER
from yakugo.spans.runs import Run

Language = Literal["english", "japanese"]

LATIN_WORD = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*")
_HIRAGANA = re.compile(f"[{HIRAGANA}]")
_JAPANESE_PUNCTUATION = re.compile("[、。，．：；]")
_NO_WORD = re.compile(r"\W*")
_EDGE_CHARACTERS = 100


def sentence_language(sentence: str, runs: Sequence[Run]) -> Language | None:
    """None where there is too little grammar to tell, as in a heading. Then the document decides."""
    latin = LATIN_WORD.findall(sentence)
    # "A" and "IT" are names more often than words.
    english = sum(w.lower().replace("’", "'") in FUNCTION_WORDS for w in latin if w == "I" or not w.isupper())
    english += sentence.lstrip().startswith("A ")
    # Japanese grammar is written in hiragana, so other runs need no analysis.
    analysed = [
        (start, end, _edges(sentence[start:end])) for start, end in runs if _HIRAGANA.search(sentence, start, end)
    ]
    words = [word for _, _, run in analysed for word in run]
    attached = sum(_is_attached(run[0]) for start, _, run in analysed if sentence[:start].strip())
    cases = sum(word.tags[1] in ("格助詞", "係助詞") and word.surface != "の" for word in words)
    ends_in_predicate = any(_NO_WORD.fullmatch(sentence, end) and _is_final(run) for _, end, run in analysed)
    ends_in_japanese = bool(runs) and _NO_WORD.fullmatch(sentence, runs[-1][1]) is not None
    opens_in_japanese = bool(runs) and not LATIN_WORD.search(sentence, 0, runs[0][0])
    punctuated = _JAPANESE_PUNCTUATION.search(sentence) is not None

    if attached and ends_in_japanese and (punctuated or ends_in_predicate or cases):
        # But not "We need to Adamで学習する.", whose English words do not form a title or a term.
        return (
            "japanese"
            if english <= 1 or punctuated or opens_in_japanese or attached > 1 or _is_title(latin)
            else "english"
        )
    if opens_in_japanese and ends_in_japanese and (punctuated or (cases and (ends_in_predicate or latin))):
        return "japanese" if cases or not english else "english"
    if english > attached:
        return "english"
    if attached > 1 or (punctuated and not any(word.islower() for word in latin)):
        return "japanese"
    return None


def weight(sentence: str, language: Language | None) -> int:
    """A sentence's vote on its document's language, in words: above zero for English."""
    latin = len(LATIN_WORD.findall(sentence))
    if language == "english":
        return latin
    return -latin - len(LETTER.findall(sentence)) // 2 if language == "japanese" or not latin else 0


def _edges(run: str) -> tuple[Morpheme, ...]:
    """The morphemes of a run; of a very long one, those at its two ends."""
    run = run.replace("\n", "")
    return morphemes(run if len(run) <= 2 * _EDGE_CHARACTERS else run[:_EDGE_CHARACTERS] + run[-_EDGE_CHARACTERS:])


def _is_attached(first: Morpheme) -> bool:
    """Whether a run starts with something that must follow a word, which can then only be the foreign one."""
    return first.is_function_word or first.standard in ("為る", "出来る") or first.surface in ("で", "が", "と")


def _is_final(run: Sequence[Morpheme]) -> bool:
    return run[-1].tags[1] == "終助詞" or (run[-1].conjugates and run[-1].surface not in ("な", "に"))


def _is_title(latin: Sequence[str]) -> bool:
    return latin[0].lower() not in ("i", "we", "you", "he", "she", "they", "it", "this") and (
        latin[-1].lower() not in FUNCTION_WORDS
    )
