"""Glosses for a noun with all that modifies it: 温度の変化, 新しい手法, 昨日買った本."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from yakugo.english.articles import indefinite_article
from yakugo.ranking.glosser import shapes
from yakugo.ranking.glosser.chunks import chunk_starts, endings, plain
from yakugo.ranking.glosser.compounds import Compounds, can_count
from yakugo.ranking.glosser.tables import ADVERBS, CONJUNCTIONS, DETERMINERS, INDEFINITES, NOUN_LINKS, PRONOUNS, SELF
from yakugo.ranking.glosser.weighing import COMMON_NOUNS, NOUNS, Gloss, Head, Mark, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run, surface

_NUMBER = {"mass": "0", "singular": "1", "name": "1", "plural": "2", "ordinal": "1"}
_NOMINALISERS = ("こと", "事", "の")


class NounPhrases:
    def __init__(
        self, compounds: Compounds, weigher: Weigher, clauses: shapes.Clauses, owners: Sequence[shapes.Owner]
    ) -> None:
        """`owners` are those whom the subject of the English sentence may be."""
        self._compounds, self._weigher, self._clauses, self._owners = compounds, weigher, clauses, owners
        self.bare = cache(self._bare)
        self.determined = cache(self._determined)

    def with_determiners(self, noun: Gloss, role: str) -> Iterator[Gloss]:
        head = noun.head
        if head.is_determined or head.kind not in _NUMBER:
            yield noun
            return
        options = {"": "none", "the": "the"}
        if head.kind in ("singular", "mass"):
            options[indefinite_article(noun.text)] = "a"
        if head.kind in COMMON_NOUNS and role != "link":
            options |= {owner.possessive: "own" for owner in self._owners}
        if head.kind in ("plural", "mass") and role == "object":
            options |= {"some": "some", "any": "any"}
        shape = f"{head.kind} {role} {'with more' if noun.words[-1] != head.lemma and len(noun.words) > 1 else ''}"
        hits, last = self._weigher.hits, noun.words[-1]
        # How often the noun has each article tells more than the word list does.
        rates = [
            math.log((sum(hits(each, last) for each in kind) + 1) / (hits(last) + 10)) + 3
            for kind in (("a", "an"), ("the",))
        ]
        for word, name in options.items():
            marks: list[str | Mark] = [f"determiner {name} {each}" for each in (head.kind, shape, head.lemma)]
            marks += ((f"determiner {name} {head.kind == 'plural'} rate {at}", rate) for at, rate in enumerate(rates))
            yield self._weigher.join([word, noun], head._replace(is_determined=True), *marks)

    def _determined(self, run: Run, role: str) -> list[Gloss]:
        return best(each for noun in self.bare(run) for each in self.with_determiners(noun, role))

    def _bare(self, run: Run) -> list[Gloss]:
        """With no article, unless the Japanese has a word for one."""
        text, weigher = surface(run), self._weigher
        pronouns = [*PRONOUNS.get(text, ())[1:2], *INDEFINITES.get(text, ())]
        pronouns += [owner.reflexive for owner in self._owners] if text in SELF else []
        if pronouns:
            return [weigher.word(word, Head("pronoun", word, True), f"{text} {word}") for word in pronouns]
        if len(run) > 1 and run[-1].surface in _NOMINALISERS and run[-2].conjugates:
            return best(self._nominalised(run[:-1]))
        if len(run) > 2 and text.endswith("のこと"):
            return self.bare(run[:-2])
        if run[-1].is_function_word or run[0].is_function_word:
            return []
        starts = chunk_starts(run)
        is_one_chunk = len(starts) == 1 or any(morpheme.is_numeral for morpheme in run)
        found = self._compounds.glosses(run) if is_one_chunk else self._compounds.leaves.glosses(run)
        found = list(self._compounds.as_nouns(found, "noun"))
        for cut in sorted({*starts[1:], *([1] if len(run) > 1 and run[0].surface in DETERMINERS else [])}):
            if heads := self.bare(run[cut:]):
                found += self._modified(run[:cut], heads)
        return best(found)

    def _nominalised(self, clause: Run) -> Iterator[Gloss]:
        for lead, around in (("", shapes.GERUND), ("to", shapes.BASE), ("that", shapes.WITH_SUBJECT)):
            for gloss in self._clauses(clause, around)[:12]:
                head, marks = Head("clause", lead, True), [f"nominalised {lead}"]
                marks += ["nominalised loses its subject"] * (lead != "that" and "が" in surface(clause))
                yield self._weigher.join([lead, gloss], head, *marks)
                if lead == "that":
                    yield self._weigher.join([gloss], head, *marks, "that left out")

    def _modified(self, modifier: Run, heads: list[Gloss]) -> Iterator[Gloss]:
        text, weigher = surface(modifier), self._weigher
        open_heads = [head for head in heads if not head.head.is_determined and head.head.kind in _NUMBER]
        owner = text.removesuffix("の")
        if text in DETERMINERS:
            for word, _, numbers in (each.rpartition(" ") for each in DETERMINERS[text]):
                for noun in (noun for noun in open_heads if _NUMBER[noun.head.kind] in numbers):
                    fitted = word.removesuffix(" a") + f" {indefinite_article(noun.text)}" * word.endswith(" a")
                    yield weigher.join(
                        [fitted, noun], noun.head._replace(is_determined=True), f"{text} {word}", "determiner"
                    )
        elif text != owner and (owner in PRONOUNS or owner in SELF):
            own = [f"{each.possessive}{more}" for each in self._owners or [shapes.ANYONE] for more in ("", " own")]
            for word in own if owner in SELF else [PRONOUNS[owner][2]]:
                mark = f"possessive {' own' in word}"
                yield from (
                    weigher.join([word, noun], noun.head._replace(is_determined=True), mark) for noun in open_heads
                )
        else:
            for link, rest in endings(modifier, NOUN_LINKS):
                yield from self._linked(rest, link, open_heads)
            for link, rest in endings(modifier, CONJUNCTIONS):
                for first, second in likely_pairs(self.bare(rest), heads):
                    head = Head("plural", second.head.lemma, first.head.is_determined)
                    mark = f"conjunction {first.head.kind == second.head.kind}"
                    yield weigher.join([first, CONJUNCTIONS[link][0], second], head, mark)
            if (
                len(modifier) == 2
                and modifier[1].surface in ("て", "で")
                and modifier[0].tags[0] in ("形容詞", "形状詞")
            ):
                yield from self._described(plain(modifier[:1]), open_heads)  # 大きくて重い箱
            elif modifier[-1].tags[5].startswith(("連体形", "終止形")) or modifier[-1].tags[0] == "連体詞":
                yield from self._described(modifier, open_heads)

    def _linked(self, run: Run, link: str, heads: list[Gloss]) -> Iterator[Gloss]:
        weigher = self._weigher
        things = [each for each in self.determined(run, "link") if each.head.kind not in ("number", "one")]
        for noun in heads[:10]:
            ahead = (
                weigher.join([noun, word], noun.head, f"link {link} {word}", f"link {link}")
                for word in NOUN_LINKS[link]
            )
            for first, thing in likely_pairs(best(ahead, 3), things, 8):
                yield weigher.join([first, thing], noun.head, f"link {first.words[-1]} {thing.head.kind}")
        if link != "の":
            return
        is_word = len(chunk_starts(run)) == 1
        modifiers = best(self._compounds.as_modifiers(self._compounds.glosses(run) if is_word else self.bare(run)))
        for modifier, noun in likely_pairs(modifiers, heads):
            kind = modifier.head.kind
            if not can_count(modifier, noun):
                continue
            order = [noun, modifier] if kind == "phrase" else [modifier, noun]
            is_determined = modifier.head.is_determined and kind not in ("adjective", "year", "day", "amount")
            yield weigher.join(order, noun.head._replace(is_determined=is_determined), f"の as modifier {kind}")
        for amount, noun in product([each for each in self.bare(run) if each.head.kind == "amount"][:2], heads):
            yield weigher.join(
                [amount, "of", noun], noun.head._replace(is_determined=True), f"amount of {noun.head.kind}"
            )
        for owner, noun in likely_pairs(self.determined(run, "link"), heads, 16):
            if owner.head.kind in NOUNS:
                words = [*owner.words[:-1], owner.words[-1] + ("'" if owner.head.kind == "plural" else "'s")]
                owned = weigher.respell(owner, words, owner.head)
                yield weigher.join([owned, noun], noun.head._replace(is_determined=True), f"'s {owner.head.kind}")

    def _described(self, modifier: Run, heads: list[Gloss]) -> Iterator[Gloss]:
        weigher = self._weigher
        before = [each for each in self._compounds.leaves.glosses(modifier) if each.head.kind in ("adjective", "other")]
        if not before and modifier[-1].surface == "な":
            before = [each for each in self._compounds.glosses(modifier[:-1]) if each.head.kind == "adjective"]
        if not before and modifier[0].surface in ADVERBS and len(modifier) > 1:
            before = best(self._graded(modifier[0].surface, modifier[1:]))
        for adjective, noun in likely_pairs(before, heads, 150):
            yield weigher.join([adjective, noun], noun.head, "adjective before")
        if before or not modifier[-1].conjugates:
            return
        for after, noun in likely_pairs(self._clauses(modifier, shapes.PARTICIPLE), heads, 40):
            stays_before = after.head.at == len(after.words) - 1 <= 1
            order = [after, noun] if stays_before else [noun, after]
            yield weigher.join(order, noun.head, f"participle {after.head.kind} {stays_before}")
        for lead, around in (
            ("that", None),
            ("that", shapes.WITH_SUBJECT),
            ("to", shapes.BASE),
            ("for", shapes.GERUND),
        ):
            for noun in heads[:6]:
                own = around or (shapes.PLURAL if noun.head.kind == "plural" else shapes.SINGULAR)
                for clause in self._clauses(modifier if lead == "that" else plain(modifier), own)[:6]:
                    lost = ["relative loses its tense"] if lead != "that" and modifier[-1].standard == "た" else []
                    yield weigher.join([noun, lead, clause], noun.head, f"relative {lead} {around is None}", *lost)

    def _graded(self, adverb: str, run: Run) -> Iterator[Gloss]:
        adjectives = (each for each in self._compounds.leaves.glosses(run) if each.head.kind == "adjective")
        for adjective, word in product(adjectives, (word for word in ADVERBS[adverb] if " " not in word)):
            texts = self._compounds.leaves.compared(adjective.text, word) or [f"{word} {adjective.text}"]
            yield self._weigher.respell(adjective, texts[0].split(), adjective.head, f"{adverb} {word}")
