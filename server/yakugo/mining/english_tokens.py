"""Read an English sentence's content words. The word list tells what each can be; no tagger is needed."""

import re
import unicodedata
from functools import lru_cache

from yakugo.english import words
from yakugo.lexicon.database import Lexicon
from yakugo.mining.tokens import APART, Token

ROOT_LETTERS = 5
_TOKEN = re.compile(r"[^\W_]+(?:'(?!s\b)[a-z]+|(?<=\d)[.,]\d+)*|'s|\S")
_SILENT = (
    words.BE | words.DO | words.MODALS | {"a", "an", "the", "of", "to", "in", "on", "at", "for", "by", "and", "'s"}
)
_GAPS = re.compile(r"[ -]| of (?:the )?|'s |\. ")
_NEIGHBOURS = (
    {""},
    {"the"},
    {"a", "an"},
    {"to"},
    {"of"},
    {"and", "or"},
    {",", ";", ":"},
    {".", "?", "!"},
    {"-", "'s"},
    {'"', "(", ")"},
    words.BE,
    words.HAVE,
    words.DO | words.MODALS,
    words.SINGULAR_SUBJECTS | words.PLURAL_SUBJECTS,
    words.DETERMINERS,
    words.PREPOSITIONS,
    words.ADVERBS,
    words.CONJUNCTIONS | words.OBJECTS,
)
# A word's kind is the first of these whose tags it can all have.
_TAG_SETS = "RB JJ|RB|VBG NN|VBG|VBD JJ|VBD|VBN|NNS VBZ|VBZ|JJ NN VB|JJ NN|JJ VB|JJR|JJ|NN VB|VB|NN|NNS"
_KINDS = [set(tags.split()) for tags in _TAG_SETS.split("|")]
UNKNOWN, NUMBER, FUNCTION_WORD = range(len(_KINDS), len(_KINDS) + 3)
LOWER, CAPITAL, OPENING, UPPER = range(4)


class EnglishReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._about = lru_cache(1 << 17)(self._read_word)

    def tokens(self, sentence: str) -> list[Token]:
        sentence = unicodedata.normalize("NFKC", sentence).replace("’", "'")
        found = list(_TOKEN.finditer(sentence))
        lowers = ["", *(each[0].lower() for each in found), ""]
        tokens, end = list[Token](), None
        for match, before, own, after in zip(found, lowers, lowers[1:], lowers[2:], strict=False):
            if own in _SILENT or not own[0].isalnum():
                continue
            word, root, kind, _ = self._about(own)
            surface, gap = match[0], APART if end is None else sentence[end : match.start()]
            opens = before in ("", '"', "“", ".", ":", "?", "!")
            spelling = UPPER if surface[1:] != own[1:] else (OPENING if opens else CAPITAL) * (surface != own)
            form = own if spelling == OPENING and kind != UNKNOWN else surface
            neighbours = self._about(before)[3], self._about(after)[3]
            gap = gap if _GAPS.fullmatch(gap) and (gap != ". " or len(tokens[-1].surface) <= 2) else APART
            tokens.append(Token(word, root, before, after, own, form, own, gap, kind, spelling, *neighbours))
            end = match.end()
        return tokens

    def _read_word(self, word: str) -> tuple[str, str, int, int]:
        """With its kind as a word, and as a neighbour."""
        tags = {tag for _, tag in self._lexicon.lemmas(word)}
        kind = next((number for number, wanted in enumerate(_KINDS) if wanted <= tags), UNKNOWN)
        kind = NUMBER if word[:1].isdigit() else FUNCTION_WORD if word in words.FUNCTION_WORDS else kind
        as_open_word = len(_NEIGHBOURS) + (0 if "NN" in tags or "NNS" in tags else 1 + bool(tags) + ("JJ" in tags))
        neighbour = next((number for number, own in enumerate(_NEIGHBOURS) if word in own), as_open_word)
        lemma = self._lexicon.lemma(word)
        return lemma, lemma[:ROOT_LETTERS], kind, neighbour
