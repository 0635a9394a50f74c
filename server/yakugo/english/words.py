"""English words and their closed classes, in lower case."""

import re

_WORD = re.compile(r"[a-z]+(?:['’-][a-z]+)*")


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def spaced_words(text: str) -> str:
    """The words with a space before and after each, so that `str.count` finds whole phrases."""
    return f" {' '.join(plain_words(text))} "


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = _words("be am is are was were been being isn't aren't wasn't weren't i'm it's that's we're they're you're")
HAVE = _words("have has had having haven't hasn't hadn't i've we've they've you've")
DO = _words("do does did don't doesn't didn't")
MODALS = _words(
    "can could may might must shall should will would cannot can't couldn't mustn't shouldn't won't "
    "wouldn't i'll we'll you'll they'll it'll let's please"
)
SINGULAR_DETERMINERS = _words("a an each every another this that one")
PLURAL_DETERMINERS = _words(
    "these those many several few both various multiple two three four five six seven eight nine ten"
)
DETERMINERS = SINGULAR_DETERMINERS | PLURAL_DETERMINERS | _words("the my your his her its our their some any no all")
SINGULAR_SUBJECTS = _words("he she it nobody everyone someone everybody nothing")
PLURAL_SUBJECTS = _words("i we you they")  # By the verb that they take.
OBJECTS = _words("me him us them it")
PREPOSITIONS = _words(
    "about above across after against along among around as at before behind below between by down during "
    "for from in into of off on onto out over per since than through to toward towards under until up upon "
    "via with within without"
)
CONJUNCTIONS = _words("and or but because if when while although though whether which who whose where what how so")
ADVERBS = _words(
    "not never also just still already even always often only ever then now thus yet very more most longer"
)

FUNCTION_WORDS = (
    (BE | HAVE | DO | MODALS | DETERMINERS | SINGULAR_SUBJECTS | PLURAL_SUBJECTS | OBJECTS)
    | (PREPOSITIONS | CONJUNCTIONS)
    | _words("not there here")
)
