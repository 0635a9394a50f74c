"""The English of a passage, for the work on its articles."""

from itertools import pairwise

from yakugo.english.sentences import sentence_ends
from yakugo.gap import OTHER_GAP, STAND_IN_WORD
from yakugo.japanese.script import has_japanese
from yakugo.markup.prose import STAND_IN, Prose
from yakugo.spans.asides import find_asides
from yakugo.spans.finder import BLANK, overwritten, without_asides
from yakugo.spans.language import sentence_language
from yakugo.spans.runs import find_runs

_FOR_MODEL = str.maketrans({BLANK: " ", STAND_IN: STAND_IN_WORD})


def english_of(prose: Prose) -> str:
    """At the same offsets: with a mark for each Japanese word, and spaces for notes and Japanese sentences."""
    if not has_japanese(prose.text):
        return prose.text.translate(_FOR_MODEL)
    text, parts = without_asides(prose.text, find_asides(prose.text)), []
    for start, end in pairwise([0, *sentence_ends(text)]):
        runs = [(a - start, b - start) for a, b in find_runs(prose, start, end) if has_japanese(text[a:b])]
        is_english = not runs or sentence_language(text[start:end], runs) == "english"
        parts.append(
            overwritten(text[start:end], [(*run, OTHER_GAP) for run in runs]) if is_english else " " * (end - start)
        )
    return "".join(parts).translate(_FOR_MODEL)
