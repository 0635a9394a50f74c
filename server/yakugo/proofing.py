"""Put a document's articles right: which of its prose is read, and the edits that make each correction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yakugo.articles.deciding import Correction, corrections
from yakugo.articles.passes import Passes, Steps
from yakugo.articles.slots import Slot
from yakugo.document import ReadBlock
from yakugo.edits import Edit, merged
from yakugo.markup.prose import Prose
from yakugo.model.masked import MaskedModel
from yakugo.spans.english import english_of

LONG_EMPHASIS = 4  # In words. An article goes before a marked-up word, but inside a marked-up sentence.


class Fix(NamedTuple):
    article: str  # Empty if it goes.
    score: float
    edits: tuple[Edit, ...]


class ArticleFinding(NamedTuple):
    """Offsets count from the start of its block, so it holds for as long as that block is unchanged."""

    block: ReadBlock
    start: int  # Of the word, with any article that it has.
    end: int
    text: str
    message: str
    fixes: tuple[Fix, ...]


def proofread(blocks: Sequence[ReadBlock], model: MaskedModel, least_chance: float) -> Steps[list[ArticleFinding]]:
    passages, texts = [], list[str]()
    for block in blocks:
        passages += (own := [(block, prose) for prose in block.content.passages if prose.role == "body"])
        texts += (english_of(prose) for _, prose in own)
        yield 0
    found = yield from corrections(texts, Passes(model), least_chance)
    findings = (_finding(*passage, each) for passage, own in zip(passages, found, strict=True) for each in own)
    return [finding for finding in findings if finding.fixes[0].edits]


def _finding(block: ReadBlock, prose: Prose, correction: Correction) -> ArticleFinding:
    slot, (best, _) = correction.slot, correction.choices[0]
    fixes = (
        Fix(new.article, score, merged(_edits(block.source, prose, slot, new))) for new, score in correction.choices
    )
    last = slot.word_start + max(len(slot.word.split()[0].rstrip(".,;:!?")), 1)
    text = " ".join(prose.text[slot.start : last].split())
    if not slot.article:
        message = f'"{best.article}" may be missing before: {text}'
    else:
        message = f'"{best.article}" may fit better: {text}' if best.article else f"The article may be needless: {text}"
    return ArticleFinding(
        block, prose.source_range(slot.start)[0], prose.source_range(last - 1)[1], text, message, tuple(fixes)
    )


def _edits(source: str, prose: Prose, old: Slot, new: Slot) -> Iterator[Edit]:
    """None where the markup is in the way."""
    start, word = prose.source_range(old.start)[0], prose.source_range(old.word_start)
    end = start + len(old.article)
    if source[start:end] != old.article:
        return
    if not old.article:
        is_long = source.startswith(" ".join(prose.text[old.start :].split(" ", LONG_EMPHASIS)[:LONG_EMPHASIS]), start)
        place = start if is_long and old.opens_sentence else prose.seam(old.start)
        yield Edit(place, place, f"{new.article} ")
    elif new.article:
        yield Edit(start, end, new.article)
    elif source[end : end + 1] in (" ", "~"):
        yield Edit(start, end + 1, "")
    elif source[start - 1 : start] == " " and source[end : end + 1].isspace():  # The line break stays.
        yield Edit(start - 1, end, "")
    else:
        return
    if new.word[0] != old.word[0]:
        yield Edit(*word, new.word[0])
