"""Glosses for a run with no particle in it: 画像処理装置, 非線形性, 京都大学病院."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from yakugo.english.morphology import inflect
from yakugo.english.words import PREPOSITIONS
from yakugo.japanese.script import has_japanese
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import affixes, loanwords, names
from yakugo.ranking.glosser.chunks import is_affix
from yakugo.ranking.glosser.frames import is_adverbial
from yakugo.ranking.glosser.leaves import LATER_WORDING, Leaves
from yakugo.ranking.glosser.weighing import NOUNS, WIDTH, Gloss, Head, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run, choices, surface

UNREAD_NUMBER = "its number is not well formed"
LONE_KANJI = "it was put together from single characters"
HOLDS_NAME = "it holds a name, whose English may be fixed"


class Compounds:
    """It remembers what it has made, so it serves one span."""

    def __init__(self, lexicon: Lexicon, weigher: Weigher, is_person: bool) -> None:
        self._lexicon, self._weigher = lexicon, weigher
        self.glosses = cache(self._glosses)
        self.leaves = Leaves(lexicon, weigher, self.glosses, is_person)

    def as_nouns(self, glosses: list[Gloss], role: str) -> Iterator[Gloss]:
        for gloss in glosses:
            if gloss.head.kind == "verb":
                yield from self._participles(gloss, ("VBG",), "mass", role)
            elif gloss.head.kind not in ("adjective", "adverb", "other", "phrase"):
                yield gloss

    def as_modifiers(self, glosses: list[Gloss]) -> Iterator[Gloss]:
        for gloss in glosses:
            if gloss.head.kind == "verb":
                yield from self._participles(gloss, ("VBG", "VBN"), "participle", "modifier")
            elif gloss.head.kind == "amount" and len(gloss.words) == 2 and gloss.words[1].endswith("s"):
                text = f"{gloss.words[0]}-{self._lexicon.lemma(gloss.words[1])}"  # "3-day"
                yield self._weigher.respell(gloss, [text], Head("adjective"), "hyphenated amount")
            elif PREPOSITIONS.isdisjoint(gloss.words[1:]) or gloss.head.kind == "phrase":
                yield gloss

    def _glosses(self, run: Run, width: int = WIDTH) -> list[Gloss]:
        """Of any class. Those of a verb are in its dictionary form."""
        found, weigher = [*self.leaves.glosses(run)], self._weigher
        if found and all(LATER_WORDING in dict(each.marks) for each in found):
            return found  # A quantity is exact.
        if dot := next((at for at in range(1, len(run) - 1) if run[at].surface in ("・", "=")), 0):
            link = "" if loanwords.KATAKANA.fullmatch(run[0].surface) else "and"
            for one, other in likely_pairs(self.glosses(run[:dot]), self.glosses(run[dot + 1 :])):
                found.append(weigher.join([one, link, other], other.head, f"dot {one.head.kind == other.head.kind}"))
        elif not any(m.is_function_word or m.tags[0] == "接続詞" for m in run):
            is_listed = any(each.head.japanese for each in found)
            found += (each for cut in range(1, len(run)) for each in self._cut_at(run, cut, is_listed, width))
        return best(found or self._skipped(run), width)

    def _cut_at(self, run: Run, cut: int, is_listed: bool, width: int) -> Iterator[Gloss]:
        if run[cut - 1].is_numeral and (run[cut].is_numeral or self.leaves.figures(run[: cut + 1])):
            return
        marks, is_katakana = list(self._cut_marks(run, cut, is_listed)), loanwords.KATAKANA.fullmatch(surface(run))
        doubt = LONE_KANJI if "lone kanji" in marks and not is_listed else ""
        for each in best(self._from_two(run[:cut], run[cut:]), width):
            # Sudachi cuts a name that it does not know, such as ホフマン|スキー, into what it does.
            cuts_name = ["cuts a foreign name"] if is_katakana and not each.text.islower() else []
            yield self._weigher.join([each], each.head, *marks, *cuts_name, doubt=doubt)

    def _cut_marks(self, run: Run, cut: int, is_listed: bool) -> Iterator[str]:
        text, sides = surface(run), (run[:cut], run[cut:])
        if is_listed:
            yield f"splits a word of {min(len(text), 4)}"
        elif len(run) > 2 and choices(run[cut - 1 : cut + 1], self._lexicon):
            yield "cuts through a word"
        if loanwords.KATAKANA.fullmatch(text):
            yield f"splits katakana at {min(*(len(surface(side)) for side in sides), 4)}"
        if cut == 1 and is_adverbial(run[:cut]):
            yield "compound after an adverb"
        if any(len(surface(side)) == 1 and not (is_affix(side[0]) or side[0].is_numeral) for side in sides):
            yield "lone kanji"

    def _from_two(self, first: Run, second: Run) -> Iterator[Gloss]:
        prefix, suffix, weigher = surface(first), surface(second), self._weigher
        if prefix in affixes.PREFIXES:
            yield from affixes.prefixed(prefix, self.glosses(second), weigher)
        if suffix in affixes.SUFFIXES or suffix in affixes.DERIVING:
            yield from affixes.suffixed(suffix, self.glosses(first), self._lexicon, weigher)
        if suffix in names.TITLES and first[-1].tags[2] == "人名":
            for title, name in product(names.TITLES[suffix], self.glosses(first)[:8]):
                yield weigher.join([title, name], name.head, f"affix {suffix} {title}", doubt=names.WHICH_TITLE)
        elif suffix in names.HONORIFICS:
            yield from (each for each in self.glosses(first) if each.head.kind in NOUNS)
        elif suffix not in affixes.NEVER_WORDS and prefix not in affixes.NEVER_WORDS:
            # The head is one word, or one with an affix.
            has_affix = second[-1].surface in affixes.DERIVING or second[0].surface in affixes.PREFIXES
            heads = self.glosses(second) if has_affix or len(second) == 1 else self.leaves.glosses(second)[:WIDTH]
            if heads := best(self.as_nouns(heads, "head")):
                yield from self._modified(best(self.as_modifiers(self.glosses(first))), heads)
                yield from self._turned([each for each in self.glosses(first) if each.head.kind in NOUNS], heads)

    def _modified(self, modifiers: list[Gloss], heads: list[Gloss]) -> Iterator[Gloss]:
        weigher = self._weigher
        for modifier, noun in likely_pairs(modifiers, heads, 200):
            kind, head = modifier.head.kind, noun.head
            if modifier.head.lemma == head.lemma or not can_count(modifier, noun):
                continue
            if kind == "phrase":
                yield weigher.join([noun, modifier], head, "compound phrase")
                continue
            doubt = HOLDS_NAME if "name" in (kind, head.kind) else ""
            marks = f"compound {kind}", f"compound head {head.kind}"
            yield weigher.join(
                [modifier, noun], head._replace(is_determined=kind in ("number", "one")), *marks, doubt=doubt
            )
            if kind == "name" and head.kind in ("singular", "mass"):
                titled = weigher.respell(noun, [word.capitalize() for word in noun.words], modifier.head)
                order, mark = (
                    ([titled, modifier], "person") if modifier.head.is_person else ([modifier, titled], "place")
                )
                yield weigher.join(order, modifier.head, f"titled {mark}", doubt=doubt)

    def _turned(self, things: list[Gloss], heads: list[Gloss]) -> Iterator[Gloss]:
        for (thing, noun), link in product(likely_pairs(things, heads, 30), ("of", "of the", "for")):
            if thing.head.lemma != noun.head.lemma:
                doubt = HOLDS_NAME if thing.head.kind == "name" else ""
                yield self._weigher.join(
                    [noun, link, thing], noun.head, f"compound {link} {thing.head.kind}", doubt=doubt
                )

    def _participles(self, verb: Gloss, tags: tuple[str, ...], kind: str, role: str) -> Iterator[Gloss]:
        for text, tag in inflect(verb.text, "verb", self._lexicon):
            if tag in tags and len(verb.words) == 1:
                yield self._weigher.respell(verb, [text], verb.head._replace(kind=kind), f"{role} {tag}")

    def _skipped(self, run: Run) -> list[Gloss]:
        """A word that nothing translates stays in sight."""
        if len(run) > 1 or run[0].is_function_word:
            return []
        text = run[0].surface
        doubt = UNREAD_NUMBER if run[0].is_numeral else ""
        return [self._weigher.word(text, Head("mass", text), "skipped" if has_japanese(text) else "part", doubt=doubt)]


def can_count(modifier: Gloss, noun: Gloss) -> bool:
    """Only "one" goes with a singular. What is no number goes with any."""
    kind = modifier.head.kind
    return kind not in ("number", "one") or (kind == "one") != (noun.head.kind == "plural")
