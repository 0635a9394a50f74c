"""Where no article is put in or changed, whatever the model says."""

import re
from collections.abc import Sequence

from yakugo.articles.slots import Slot
from yakugo.english.numbers import CARDINALS
from yakugo.english.words import BE, CONJUNCTIONS, DO, HAVE, MODALS, PREPOSITIONS, plain_words
from yakugo.gap import OTHER_GAP, STAND_IN_WORD

LEAST_WORDS = 3  # Fewer are a run-in heading or an exclamation.
LONGEST_HEADING = 25
_LABEL = (
    r"(?:Fig(?:ure)?|Tab(?:le)?|Sec(?:tion)?|Chap(?:ter)?|Eq(?:uation|n)?|Theorem|Lemma|Algorithm|Appendix|Listing|Step"
    r"|Definition|Corollary|Proposition|Example|Ref|Scheme|Experiment)s?\.?"
)
_NUMBERED = re.compile(rf"(?i:{_LABEL}) \(? ?(?:[A-Z]?\d|[IVX]+\b|[A-Z]\b)")
_CAPTION = re.compile(r"\s*(?:Fig(?:ure)?|FIG(?:URE)?|Table|TABLE|Listing|Algorithm)\.?\s+\w?[\d.]*\w[.:|](?!\d)")
_ENDS_SENTENCE = re.compile(r"""[.?!:;]["'”’)\]]*(?:\s|\Z)""")
_NO_WORD = re.compile(rf"""["“‘(\[]* ?(?:{STAND_IN_WORD}(?![a-z]|-rays?\b)|{OTHER_GAP})""")
_FILLS_THE_SLOT = frozenset(("a", "an", "the", "my", "your", "its", "our", "their", "every", "another", "several"))
_PLURAL_NUMBERS = frozenset(CARDINALS[2:])
_AFTER_A_LETTER = BE | HAVE | DO | MODALS | PREPOSITIONS | CONJUNCTIONS | {"equals", "denotes", "times", "plus"}
_PLAINLY_SPELLED = re.compile(r"(?!h)[a-z]{3,}\b")


def is_running_text(text: str) -> bool:
    """Plain text has no mark for a heading, a list's item or a caption."""
    return not _CAPTION.match(text) and (_ENDS_SENTENCE.search(text) is not None or text.count(" ") > LONGEST_HEADING)


def is_open(slots: Sequence[Slot], at: int) -> bool:
    """The English of a formula or of Japanese is not known, and a label such as "Figure 2" takes no article."""
    slot, ahead = slots[at], " ".join(each.word for each in slots[at : at + 3])
    if _NO_WORD.match(ahead) or _NUMBERED.match(ahead):
        return False
    if slot.article:  # In "a and b", it is a letter.
        return slot.article.lower() != "a" or slot.word.rstrip(".,") not in _AFTER_A_LETTER
    before = slots[at - 1] if at and not slot.opens_sentence else slot._replace(word="")
    is_quoted_after_one = not slot.space and bool(before.article) and not plain_words(before.word)
    word_before = before.word.lower()
    return not (is_quoted_after_one or word_before in _FILLS_THE_SLOT or word_before in _PLURAL_NUMBERS)


def allows_a(slot: Slot) -> bool:
    """In "three dataset", what is missing is the plural."""
    return slot.word.lower() not in _PLURAL_NUMBERS


def has_sure_sound(slot: Slot) -> bool:
    """Writers differ on "historic" and "SQL"."""
    return _PLAINLY_SPELLED.match(slot.word) is not None
