"""The names of corpora."""

import unicodedata
from collections.abc import Sequence

from yakugo.corpora.store import HOW_TO_ADD
from yakugo.errors import CorpusError, InputError
from yakugo.lexicon.source import BUILT_IN

MAX_CHARACTERS = 60


def normal_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def checked_name(typed: str) -> str:
    name = normal_name(typed)
    if name == BUILT_IN or not (0 < len(name) <= MAX_CHARACTERS and name.isprintable()):
        raise InputError(f'a corpus needs a name of 1 to {MAX_CHARACTERS} visible characters, and not "{BUILT_IN}".')
    return name


def no_such_corpus(name: str, names: Sequence[str]) -> CorpusError:
    remedy = f"You have: {', '.join(names)}." if names else HOW_TO_ADD
    return CorpusError(f'there is no corpus named "{name}". {remedy}')
