"""Glosses for a clause in its place: 計算時間を短縮する, 開けようとした, 結果を保存して終了する."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from yakugo.english.surroundings import Surroundings, read_surroundings
from yakugo.english.words import DETERMINERS, PREPOSITIONS
from yakugo.japanese.grammar import Grammar, read_grammar
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import links, shapes, wrappers
from yakugo.ranking.glosser.chunks import chunk_starts, is_helping_verb
from yakugo.ranking.glosser.compounds import Compounds
from yakugo.ranking.glosser.frames import NEGATION, Role, Roles, role_reader
from yakugo.ranking.glosser.noun_phrases import NounPhrases
from yakugo.ranking.glosser.predicates import Predicates
from yakugo.ranking.glosser.tables import (
    NEVER,
    PRONOUNS,
    SUBJECT_PARTICLES,
)
from yakugo.ranking.glosser.verb_phrases import VerbPhrases
from yakugo.ranking.glosser.weighing import Gloss, Head, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run, surface

_NO = {"anything": "nothing", "anyone": "no one"}
_HAS_ITS_DETERMINER = DETERMINERS | PREPOSITIONS | {"much", "lots", *_NO}


class Clauses:
    def __init__(
        self, compounds: Compounds, lexicon: Lexicon, weigher: Weigher, owners: Sequence[shapes.Owner]
    ) -> None:
        self._lexicon, self._weigher = lexicon, weigher
        self.glosses: shapes.Clauses = cache(self._glosses)
        self.nouns = NounPhrases(compounds, weigher, self.glosses, owners)
        self._predicates = Predicates(compounds, lexicon, weigher, owners)
        self.verbs = VerbPhrases(compounds, self.nouns, self.glosses, lexicon, weigher)
        self._roles = role_reader(lambda role: bool(self.verbs.fillers(role)))
        self._phrases = cache(lambda run, with_subject: list(self._read_phrases(run, with_subject)))

    def _glosses(self, run: Run, around: Surroundings) -> list[Gloss]:
        weigher, has_own = self._weigher, around is shapes.WITH_SUBJECT
        found: list[Gloss] = []
        for subject, grammar, phrases in self._phrases(run, has_own):
            if not subject:
                found += (each for phrase in phrases for each in self._shaped(phrase, grammar, around))
                continue
            for noun, phrase in likely_pairs(self._subjects(subject), phrases, 20):
                own = read_surroundings(f"{noun.text if noun.head.kind == 'pronoun' else _pronoun(noun)} ", "")
                if phrase.head.lemma in ("be", "have") and len(phrase.words) <= 1:
                    found += self._existing(noun, phrase, grammar, own)
                else:
                    found += (weigher.join([noun, each], each.head) for each in self._shaped(phrase, grammar, own))
        return best([*found, *links.linked(run, around, self.glosses, weigher)])

    def _shaped(self, phrase: Gloss, grammar: Grammar, around: Surroundings) -> Iterator[Gloss]:
        return shapes.shaped(phrase, grammar, around, self._lexicon, self._weigher)

    def _existing(self, noun: Gloss, verb: Gloss, grammar: Grammar, own: Surroundings) -> Iterator[Gloss]:
        if not verb.words:
            if grammar.negative:
                bare = noun.words[noun.words[0] in ("a", "an", "the") :]
                noun, grammar = self._weigher.respell(noun, ["no", *bare], noun.head), replace(grammar, negative=False)
            for be in self._shaped(verb, grammar, own):
                yield self._weigher.join(["there", be, noun], be.head, f"there is {noun.words[0] == 'the'}")

    def _subjects(self, role: Role) -> list[Gloss]:
        if (text := surface(role.filler)) in PRONOUNS:
            return [self._weigher.word(PRONOUNS[text][0], Head("pronoun", PRONOUNS[text][0], True))]
        return self.nouns.determined(role.filler, "subject")

    def _read_phrases(self, run: Run, with_subject: bool) -> Iterator[tuple[Role | None, Grammar, list[Gloss]]]:
        """Each frame of a clause, as verb phrases that lack only their shape."""
        for start, grammar, predicates in self._all_predicates(run):
            for roles in self._roles(run[:start]):
                subject = next((role for role in roles if role.particle in SUBJECT_PARTICLES and with_subject), None)
                if subject or not with_subject:
                    rest = tuple(role for role in roles if role is not subject)
                    is_only = any(role.particle == "しか" for role in roles)  # Its negation is in "only".
                    own = replace(grammar, negative=False) if is_only else grammar
                    phrases = self.verbs.glosses(predicates, rest)[:16] + self._having(predicates, rest)
                    yield subject, own, phrases
                    if own.negative:
                        yield subject, replace(own, negative=False), self._negated(predicates, rest, phrases)
        for inner, ending, grammar in wrappers.readings(run):
            cut = (
                next((at + 1 for at, m in enumerate(inner[:-1]) if at and m.surface in SUBJECT_PARTICLES), 0)
                * with_subject
            )
            if cut or not with_subject:
                subject = Role(inner[cut - 1].surface, inner[: cut - 1]) if cut else None
                yield subject, grammar, wrappers.wrapped(inner[cut:], ending, self.glosses, self._weigher)
        if not with_subject:
            yield None, *wrappers.caused(run, self.nouns, self.glosses, self._weigher)

    def _all_predicates(self, run: Run) -> Iterator[tuple[int, Grammar, list[Gloss]]]:
        """Where each starts, its grammar and its English."""
        starts = chunk_starts(run)
        # 画像処理する has its object in its own chunk.
        inner = (
            at
            for at in range(1, len(run))
            if run[at].tags[0] in ("名詞", "形状詞", "接頭辞") and run[at - 1].tags[0] in ("名詞", "接尾辞")
        )
        for start in sorted({*starts, *inner}):
            if not is_helping_verb(run, start):
                for grammar, predicates in self._predicates.by_grammar(run[start:]).items():
                    yield start, grammar, predicates
        yield from self._noun_predicates(run, starts)

    def _noun_predicates(self, run: Run, starts: Sequence[int]) -> Iterator[tuple[int, Grammar, list[Gloss]]]:
        for cut in range(1, len(run)):
            noun, ending = run[:cut], run[cut:]
            if noun[-1].conjugates or noun[-1].is_function_word:
                continue
            grammar = read_grammar(noun[-1], ending)
            if grammar and grammar.copula and not grammar.unread and grammar.word_class != "verb":
                for start in (start for start in starts if start < cut):
                    nouns = self.nouns.determined(noun[start:], "complement")
                    heads = (self._weigher.join([each], Head("complement", "be a"), "noun predicate") for each in nouns)
                    if found := list(heads):
                        yield start, replace(grammar, word_class="verb", copula=False), found

    def _negated(self, predicates: Sequence[Gloss], roles: Roles, phrases: Sequence[Gloss]) -> list[Gloss]:
        """Those that say the negation themselves: "never lie", "have no time", "know nothing"."""
        with_never = tuple(Role(NEGATION, role.filler) if surface(role.filler) in NEVER else role for role in roles)
        found = self.verbs.glosses(predicates, with_never)[:8] if with_never != roles else []
        for phrase in phrases:
            if (words := _with_no(phrase.words)) != phrase.words:
                found.append(
                    self._weigher.respell(phrase, words, phrase.head, f"says no {phrase.head.lemma == 'have'}")
                )
        return found

    def _having(self, predicates: Sequence[Gloss], roles: Roles) -> list[Gloss]:
        """髪が長い is also "have long hair"."""
        if [role.particle for role in roles] != ["が"]:
            return []
        adjectives = [each for each in predicates if each.head.kind == "complement" and len(each.words) == 1]
        bare = [noun for noun in self.nouns.bare(roles[0].filler) if not noun.head.is_determined]
        nouns = (self._weigher.join(pair, pair[1].head) for pair in likely_pairs(adjectives, bare, 12))
        determined = (each for noun in nouns for each in self.nouns.with_determiners(noun, "had"))
        return best((self._weigher.join(["have", each], Head("verb", "have"), "having") for each in determined), 8)


def _with_no(words: tuple[str, ...]) -> tuple[str, ...]:
    if at := next((at for at, word in enumerate(words) if word in _NO), 0):
        return (*words[:at], *_NO[words[at]].split(), *words[at + 1 :])
    rest = words[2:] if words[1:2] in (("a",), ("an",), ("any",)) else words[1:]
    can_take_no = words[:1] == ("have",) and rest and rest[0] not in _HAS_ITS_DETERMINER | {"lot", "little", "few"}
    return ("have", "no", *rest) if can_take_no else words


def _pronoun(noun: Gloss) -> str:
    return "they" if noun.head.kind in ("plural", "number") else "it"
