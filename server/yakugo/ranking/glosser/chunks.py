"""Cut a span into chunks, each a word with its particles or its ending."""

from collections.abc import Collection, Iterator

from yakugo.japanese.morphemes import Morpheme
from yakugo.ranking.glosser.words import Run, surface

LONGEST_ENDING = 5  # In morphemes.


def chunk_starts(run: Run) -> list[int]:
    return [at for at in range(len(run)) if not at or _parts(run[at - 1], run[at])]


def endings(run: Run, known: Collection[str]) -> Iterator[tuple[str, Run]]:
    """Each known text that a run ends in, the longest first, with the rest of the run."""
    for cut in range(max(len(run) - LONGEST_ENDING, 1), len(run)):
        if (text := surface(run[cut:])) in known:
            yield text, run[:cut]


def plain(run: Run) -> Run:
    """With its last morpheme in the dictionary form, as it would be if nothing followed."""
    last = run[-1]
    if not last.conjugates or last.surface == "な":
        return run
    return (*run[:-1], last._replace(surface=last.lemma, tags=(*last.tags[:5], "終止形-一般")))


def is_helping_verb(run: Run, at: int) -> bool:
    """The いる of 読んでいる is no predicate of its own."""
    return at > 0 and run[at - 1].tags[1] == "接続助詞" and run[at].tags[1] == "非自立可能"


def is_affix(morpheme: Morpheme) -> bool:
    return morpheme.tags[0] in ("接頭辞", "接尾辞")


def _parts(before: Morpheme, word: Morpheme) -> bool:
    if word.is_function_word or word.tags[0] in ("接尾辞", "接続詞") or before.tags[0] == "接頭辞":
        return False
    if before.is_function_word or before.tags[0] in ("連体詞", "副詞", "代名詞", "接続詞"):
        return True
    if before.conjugates:  # But 読み|方 and 走り|回る are one.
        return (
            not before.tags[5].startswith(("連用形", "語幹")) or before.surface.endswith("く") or word.tags[0] == "名詞"
        )
    return word.conjugates and word.standard not in ("為る", "出来る", "致す") and not word.tags[5].startswith("語幹")
