"""Is a mixed sentence English with Japanese words, or Japanese with English terms? Its grammar tells.

English hangs its words on articles, pronouns and prepositions. Japanese hangs a particle or する on each
foreign term, and ends in its predicate. Counting letters would take `Transformer encoderを使った` for English.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from yakugo.english.words import FUNCTION_WORDS
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.script import HIRAGANA, LETTER
from yakugo.markup.prose import STAND_IN
from yakugo.spans.runs import Run

Language = Literal["english", "japanese"]

LATIN_WORD = re.compile(r"[A-Za-z]+(?:['’/_-][A-Za-z]+)*")
_HIRAGANA = re.compile(f"[{HIRAGANA}]")
_JAPANESE_PUNCTUATION = re.compile("[、。，．：；]")
_QUOTED_ENGLISH = re.compile(r"""\([ -'*-~]{1,200}\)|"[ !#-~]{1,200}"|“[ -~]{1,200}”""")
_SUBJECT = re.compile(r"\s*(?:I|We|You|He|She|They|It|This)\b")
_EDGE_CHARACTERS = 100


class _JapaneseGrammar(NamedTuple):
    function_words: int
    cases: int  # Particles that mark a role in a clause.
    attached: int  # Runs that hang on the foreign word before them.
    ends_in_predicate: bool


def sentence_language(sentence: str, runs: Sequence[Run]) -> Language | None:
    """None where there is too little grammar to tell, as in a heading. Then the document decides."""
    if not runs:
        return "english" if _english_grammar(sentence) else None
    # An English quotation or gloss has its own grammar, whatever sentence it stands in.
    sentence = _QUOTED_ENGLISH.sub(lambda quoted: STAND_IN * len(quoted[0]), sentence)
    english = _english_grammar(sentence)
    opens_in_japanese = not LATIN_WORD.search(sentence, 0, runs[0][0])
    ends_in_japanese = not LATIN_WORD.search(sentence, runs[-1][1])
    punctuated = _JAPANESE_PUNCTUATION.search(sentence) is not None
    if opens_in_japanese and ends_in_japanese and punctuated and not english:
        return "japanese"  # Most sentences of a Japanese document, told without analysis.

    japanese = _japanese_grammar(sentence, runs)
    is_clause = bool(japanese.cases) or japanese.ends_in_predicate
    if japanese.attached and japanese.function_words > english + 1:
        return "japanese"
    if ends_in_japanese and japanese.attached and (punctuated or is_clause):
        # In "We need to Adamで学習する." the English words are no term or title, but the sentence's own.
        is_english = english > 1 and not punctuated and _SUBJECT.match(sentence)
        return "english" if is_english else "japanese"
    is_heading = not (japanese.ends_in_predicate or punctuated or LATIN_WORD.search(sentence))
    if ends_in_japanese and opens_in_japanese and japanese.cases and not is_heading:
        return "japanese"
    if (opens_in_japanese or ends_in_japanese) and punctuated and japanese.function_words > english + 2:
        return "japanese"
    if english > japanese.attached:
        return "english"
    # A name, a title and a year with Japanese commas between them are a Japanese reference.
    is_reference = punctuated and not any(word.islower() for word in LATIN_WORD.findall(sentence))
    return "japanese" if japanese.attached > 1 or is_reference else None


def weight(sentence: str, language: Language | None) -> int:
    """A sentence's vote on its document's language, in words: above zero for English."""
    latin = len(LATIN_WORD.findall(sentence))
    if language == "english":
        return latin
    return -latin - len(LETTER.findall(sentence)) // 2 if language == "japanese" or not latin else 0


def _english_grammar(sentence: str) -> int:
    """How many function words it has. Within a sentence, "A", "IT" and "i" are names."""
    words = (word for word in LATIN_WORD.findall(sentence) if word == "I" or not (word.isupper() or word == "i"))
    return sum(word.lower().replace("’", "'") in FUNCTION_WORDS for word in words) + sentence.lstrip().startswith("A ")


def _japanese_grammar(sentence: str, runs: Sequence[Run]) -> _JapaneseGrammar:
    # Grammar is written in hiragana, so other runs need no analysis.
    analysed = {run: _edges(sentence[run[0] : run[1]]) for run in runs if _HIRAGANA.search(sentence, *run)}
    words = [word for run in analysed.values() for word in run]
    first = len(sentence) - len(sentence.lstrip())
    return _JapaneseGrammar(
        function_words=sum(word.is_function_word for word in words),
        cases=sum(word.tags[1] in ("格助詞", "係助詞") and word.surface != "の" for word in words),
        attached=sum(run[0].needs_word_before for (start, _), run in analysed.items() if start > first),
        ends_in_predicate=runs[-1] in analysed and _is_final(analysed[runs[-1]]),
    )


def _edges(run: str) -> tuple[Morpheme, ...]:
    """The morphemes of a run; of a very long one, those at its two ends."""
    run = run.replace("\n", "")
    return morphemes(run if len(run) <= 2 * _EDGE_CHARACTERS else run[:_EDGE_CHARACTERS] + run[-_EDGE_CHARACTERS:])


def _is_final(run: Sequence[Morpheme]) -> bool:
    return run[-1].tags[1] == "終助詞" or (run[-1].conjugates and run[-1].surface not in ("な", "に"))
