"""Glosses for a run as one piece: a word, a quantity, a loanword, a name, or a phrase that translators have met."""

import math
from collections.abc import Callable, Iterator
from functools import cache

from yakugo.english.morphology import inflect, is_mass_noun
from yakugo.english.words import DETERMINERS, PREPOSITIONS
from yakugo.japanese.grammar import Grammar
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import phrase_key
from yakugo.ranking.glosser import loanwords, names
from yakugo.ranking.glosser.quantities import quantities
from yakugo.ranking.glosser.weighing import COMMON_NOUNS, NOUNS, WIDTH, Gloss, Head, Mark, Weigher, best
from yakugo.ranking.glosser.words import Choice, Run, choices, surface

MAX_WORD_MORPHEMES = 6
LATER_WORDING = "later wording"  # The mark of a quantity, with its place among that quantity's wordings.
_NEEDS_NO_ARTICLE = DETERMINERS | {"next", "last", "today", "tomorrow", "yesterday", "tonight", "now", "one's"}
_PLAIN = (Grammar(), Grammar("adjective"), Grammar("adverb"), Grammar(plural=True))


class Leaves:
    def __init__(
        self, lexicon: Lexicon, weigher: Weigher, compounds: Callable[[Run], list[Gloss]], is_person: bool
    ) -> None:
        """`compounds` glosses what a number counts. `is_person` is true where the English says that the span is one."""
        self._lexicon, self._weigher, self._compounds, self._is_person = lexicon, weigher, compounds, is_person
        self.glosses = cache(self._glosses)

    def figures(self, run: Run) -> list[Gloss]:
        """The run as one quantity, the usual wording first."""

        def nouns(counter: str) -> list[tuple[str, str]]:
            rest = next((run[at:] for at in range(1, len(run)) if surface(run[at:]) == counter), ())
            if not rest or any(morpheme.is_numeral or morpheme.is_function_word for morpheme in rest):
                return []
            found = self._compounds(rest)
            plurals = {each.lemmas: each.text for each in reversed(found) if each.head.kind == "plural"}
            singulars = (each for each in found if each.head.kind in ("singular", "mass") and not each.doubt)
            return [(each.text, plurals.get(each.lemmas, each.text)) for each in singulars][:3]

        return [
            self._weigher.word(english, Head(kind, "", kind != "ordinal"), (LATER_WORDING, at), doubt=doubt)
            for at, (english, kind, doubt) in enumerate(quantities(surface(run), nouns))
        ]

    def remembered(self, run: Run, verbs: bool) -> Iterator[tuple[str, tuple[Mark, ...]]]:
        """What translators wrote for these very morphemes."""
        uses, shares = self._lexicon.translations(phrase_key(m.standard for m in run)) if len(run) > 1 else (0, {})
        for text, share in shares.items():
            if text.startswith("to ") == verbs:
                name = f"remembered {'verb' if verbs else 'noun'}"
                marks = (name, 1), (f"{name} share", math.log(share)), (f"{name} uses", math.log(uses * share) / 2)
                yield text.removeprefix("to "), marks

    def compared(self, adjective: str, degree: str) -> list[str]:
        """The one word for "more big" or "most big", if English uses one."""
        wanted = {"more": "JJR", "most": "JJS"}.get(degree)
        forms = (text for text, tag in inflect(adjective, "adjective", self._lexicon) if tag == wanted)
        return list(filter(self._weigher.hits, forms))

    def is_foreign(self, run: Run) -> bool:
        """Katakana that are a person, or that the dictionary has at best as the reading of some other word."""
        is_katakana = loanwords.KATAKANA.fullmatch(surface(run)) is not None
        return is_katakana and (self._is_person or not loanwords.is_listed(run, self._lexicon))

    def _glosses(self, run: Run) -> list[Gloss]:
        has_numeral, text = any(morpheme.is_numeral for morpheme in run), surface(run)
        if len(run) > MAX_WORD_MORPHEMES and not has_numeral:
            return []
        listed = [each for each in choices(run, self._lexicon) if each.candidate.grammar in _PLAIN]
        found = [gloss for choice in listed for gloss in self._inflected(choice, text)]
        if has_numeral and (figures := self.figures(run)):
            if not found or any(map(str.isdigit, text)):
                return figures
            found += figures
        if self.is_foreign(run):
            mark = "word for a foreign name" if self._is_person or run[0].is_name else "word by its reading"
            found, listed = [self._weigher.join([each], each.head, mark) for each in found], []
            found += loanwords.loanwords(text, self._lexicon, self._weigher)
        found += (self._weigher.word(noun, self._head_of(noun), *marks) for noun, marks in self.remembered(run, False))
        if len(text) > 1 and not run[-1].conjugates and (not listed or any(m.is_name for m in run)):
            found += self._names(run, bool(listed))
        return best(found, 6 * WIDTH)

    def _head_of(self, noun: str) -> Head:
        last = noun.rpartition(" ")[2]
        lemma = self._lexicon.lemma(last)
        if lemma != last and (lemma, "NNS") in self._lexicon.lemmas(last):
            return Head("plural", noun.removesuffix(last) + lemma)
        return Head("mass" if is_mass_noun(last, self._lexicon) else "singular", noun)

    def _inflected(self, choice: Choice, japanese: str) -> Iterator[Gloss]:
        candidate, weigher = choice.candidate, self._weigher
        lemma, pos, words = candidate.lemma, candidate.pos, candidate.lemma.split()
        marks: list[str | Mark] = [(f"{pos} part", choice.log_probability), f"{pos} part from {candidate.source}"]
        marks += ("part", ("part hits", math.log1p(weigher.hits(*words[:4])) / 5 - 1), ("more words", len(words) - 1))
        marks += ["doubtful part"] if candidate.doubt else []
        marks += ["piece as a part"] if candidate.evidence.get("piece of a gloss") else []
        kind: str = "phrase" if pos != "verb" and words[1:] and words[0] in PREPOSITIONS else pos
        if kind == "noun":
            is_name = lemma[0].isupper() and not lemma.isupper() and not lemma.endswith(("an", "ese"))
            kind = "name" if is_name else "mass" if is_mass_noun(lemma, self._lexicon) else "singular"
        head = Head(kind, lemma, kind in NOUNS and words[0] in _NEEDS_NO_ARTICLE, japanese=japanese)
        if not candidate.grammar.plural:
            yield weigher.word(lemma, head, *marks, doubt=candidate.doubt)
        plurals = [text for text, tag in inflect(lemma, pos, self._lexicon) if tag == "NNS"][:1]
        for text in plurals if kind in COMMON_NOUNS and not head.is_determined else ():
            if weigher.hits(text.split()[-1]):
                odds = math.log((weigher.hits(*text.split()[-2:]) + 1) / (weigher.hits(*words[-2:]) + 3))
                marks += () if candidate.grammar.plural else ("plural", ("plural odds", odds))
                yield weigher.word(text, head._replace(kind="plural"), *marks, doubt=candidate.doubt)

    def _names(self, run: Run, is_listed: bool) -> Iterator[Gloss]:
        if self.is_foreign(run):
            how, doubt = "unlike its sound", loanwords.UNCHECKED  # The others are among the loanwords.
        elif is_listed or any(morpheme.is_name for morpheme in run):
            how, doubt = "beside a word" if is_listed else "tagged", ""
        else:
            how, doubt = "untagged", "it may be no name"
        for english, kind, log_odds, own_doubt in names.readings(run, self._lexicon):
            head = Head("name", english, is_person=kind == "person")
            own_doubt = own_doubt or (doubt if kind != "title" else "")
            yield self._weigher.word(english, head, ("name odds", log_odds), f"name {how} {kind}", doubt=own_doubt)
