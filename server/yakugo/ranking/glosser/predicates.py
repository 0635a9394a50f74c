"""The English for a clause's predicate: a verb, or what follows "be"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from yakugo.english.morphology import inflect
from yakugo.japanese.grammar import Grammar, read_grammar
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser.compounds import Compounds
from yakugo.ranking.glosser.shapes import ANYONE, Owner
from yakugo.ranking.glosser.tables import table
from yakugo.ranking.glosser.weighing import Gloss, Head, Mark, Weigher, best
from yakugo.ranking.glosser.words import Choice, Run, choices

# The dictionary has dozens of senses for these, and not the ones that a clause needs.
LIGHT_VERBS = table("""
    有る:have|be; 居る:be|have; 無い:have|be; 成る:become|get|be|turn
    為る:do|make|play|have|take|give|ask|tell|keep|wear|perform|conduct; 出来る:do|speak|play; 遣る:do|play|give
    出身:be from; 好き:like|love|be fond of; 大好き:love; 嫌い:hate|dislike; 大嫌い:hate; 欲しい:want; 必要:need|require
    上手 得意:be good at; 下手 苦手:be bad at|be poor at; 分かる:understand|know
""")
_SAYS_NO = re.compile(r"\b(?:not|no|never)\b|n't")

Sense = tuple[str, bool, Grammar, list[str | Mark], str]  # The bool tells a verb; the last is any doubt.


class Predicates:
    def __init__(self, compounds: Compounds, lexicon: Lexicon, weigher: Weigher, owners: Sequence[Owner]) -> None:
        self._compounds, self._lexicon, self._weigher, self._owners = compounds, lexicon, weigher, owners
        self.by_grammar = cache(self._by_grammar)

    def _by_grammar(self, run: Run) -> dict[Grammar, list[Gloss]]:
        """The run as one word with its ending. A head is a "verb", a "passive" or a "complement"."""
        found: defaultdict[Grammar, list[Gloss]] = defaultdict(list)
        for english, is_verb, grammar, marks, doubt in self._senses(run):
            if grammar.negative and _SAYS_NO.search(english):
                continue
            grammar = replace(grammar, word_class="verb", copula=False, potential=False)
            found[grammar] += self._glosses(english, is_verb, grammar, marks, doubt)
            if grammar.passive and not grammar.modal and any(morpheme.standard == "られる" for morpheme in run):
                able = replace(grammar, passive=False, modal="can")  # 止められない is also "cannot stop".
                found[able] += self._glosses(
                    english, is_verb, able, [*marks, f"られる as can {grammar.negative}"], doubt
                )
        return {grammar: best(glosses) for grammar, glosses in found.items() if glosses}

    def _senses(self, run: Run) -> Iterator[Sense]:
        is_idiom = any(m.tags[1] in ("格助詞", "係助詞") and m.surface != "で" for m in run[:2])
        listed = choices(run, self._lexicon)
        for cut in range(1, len(run) + 1):
            word, ending = run[:cut], run[cut:]
            if (grammar := read_grammar(word[-1], ending)) is None or grammar.unread or grammar.prepositions:
                continue
            if cut == 1 and (standard := word[0].standard) in LIGHT_VERBS:
                own = replace(grammar, negative=True) if standard == "無い" else grammar
                own = replace(own, modal="can") if standard == "出来る" else own
                for verb in LIGHT_VERBS[standard]:
                    yield verb, True, own, ["light verb", f"{standard} {verb}"], ""
                if standard in ("有る", "居る", "無い", "成る", "為る", "出来る"):
                    return
            for english, marks in self._compounds.leaves.remembered(word, verbs=True) if not grammar.passive else ():
                yield english, True, grammar, list(marks), ""
            if not listed and not word[-1].conjugates and not any(m.is_function_word for m in word):
                wanted = "verb" if grammar.word_class == "verb" else "adjective"
                for gloss in self._compounds.glosses(word):
                    if gloss.head.kind == wanted:
                        yield gloss.text, wanted == "verb", grammar, list(gloss.marks), gloss.doubt
        for choice in listed:
            if choice.candidate.pos in ("verb", "adjective") and not choice.candidate.grammar.prepositions:
                yield _listed_sense(choice, is_idiom)

    def _glosses(
        self, english: str, is_verb: bool, grammar: Grammar, marks: Sequence[str | Mark], doubt: str
    ) -> Iterator[Gloss]:
        lemma = english
        if is_verb and english.partition(" ")[0] == "be":
            english, is_verb = english[3:], False
        kind = "complement" if not is_verb else "passive" if grammar.passive else "verb"
        if kind == "passive":
            english = next((text for text, tag in inflect(english, "verb", self._lexicon) if tag == "VBN"), english)
        elif grammar.passive:
            return
        has_slot = "one's" in english or "oneself" in english
        for owner in self._owners if has_slot else [ANYONE]:
            text = english.replace("one's", owner.possessive).replace("oneself", owner.reflexive)
            yield self._weigher.word(text, Head(kind, lemma), *marks, doubt=doubt)


def _listed_sense(choice: Choice, is_idiom: bool) -> Sense:
    candidate, name = choice.candidate, f"{choice.candidate.pos} predicate"
    lemma, grammar = candidate.lemma, candidate.grammar
    marks: list[str | Mark] = [(name, choice.log_probability), f"{name} from {candidate.source}", *["idiom"] * is_idiom]
    marks += (
        f"{name} for {grammar.word_class}",
        ("predicate words", lemma.count(" ")),
        f"{candidate.japanese} {lemma}",
    )
    is_filled = "blank" in candidate.doubt and not re.search("some(?:one|body|thing)", lemma)  # By the subject.
    if doubt := "" if is_filled else candidate.doubt:
        marks.append("doubtful part")
    if candidate.evidence.get("piece of a gloss"):
        marks.append("piece as a predicate")
        doubt = doubt or f'"{lemma}" may be only half of its verb'
    return lemma, candidate.pos == "verb", grammar, marks, doubt
