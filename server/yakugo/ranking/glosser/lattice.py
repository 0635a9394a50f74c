"""All the paths for a span in its sentence, weighed without the model."""

import json
import math
from collections.abc import Iterator
from functools import cache

from yakugo import folders
from yakugo.english.articles import with_article_for
from yakugo.english.surroundings import Surroundings
from yakugo.english.words import PREPOSITIONS, plain_words
from yakugo.gap import Gap
from yakugo.japanese.script import has_japanese, has_kanji
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import links, names, shapes
from yakugo.ranking.glosser.chunks import chunk_starts, endings, is_affix, plain
from yakugo.ranking.glosser.clauses import Clauses
from yakugo.ranking.glosser.compounds import Compounds
from yakugo.ranking.glosser.frames import ADVERB, Role
from yakugo.ranking.glosser.tables import CLAUSE_LINKS, NOUN_LINKS, OBJECT_PARTICLES, ROLES
from yakugo.ranking.glosser.weighing import Gloss, Head, Mark, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run, surface
from yakugo.ranking.helpers import verb_slot
from yakugo_corpus import tokens
from yakugo_corpus.query import phrase
from yakugo_corpus.source import CountSource

WEIGHTS = folders.SHIPPED_DATA / "glosser.json"
PATHS = 96
LINK_REACH = 4  # In words: how far back the English may already have the "if" or "because" of an ending.
GUESSED_READING = -7  # Against the best path, where only one lone kanji speaks for it.


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights


@cache
def shipped_weigher(counts: CountSource) -> Weigher:
    return Weigher(shipped_weights()["paths"], counts)


class Lattice:
    def __init__(self, gap: Gap, around: Surroundings, lexicon: Lexicon, weigher: Weigher, is_person: bool) -> None:
        self._gap, self._around, self._lexicon, self._weigher = gap, around, lexicon, weigher
        self._is_person = is_person
        self.compounds = Compounds(lexicon, weigher, is_person)
        self._clauses = Clauses(self.compounds, lexicon, weigher, shapes.owners(gap.left))

    def paths(self, run: Run, corpus: CountSource | None = None) -> list[Gloss]:
        """The best first, each with all its marks."""
        found = ([] if _hangs_on_english(run) else list(self._whole(run))) or self._in_pieces(run)
        paths = best((self._placed(gloss, run, corpus) for gloss in best(found, 2 * PATHS) if gloss.words), PATHS)
        return best([*paths, *self._read_aloud(run, paths)], PATHS)

    def _read_aloud(self, run: Run, paths: list[Gloss]) -> Iterator[Gloss]:
        """Kanji that hold a name, an unknown word or lone characters may be one name, with no English at all."""
        oddness = sum(2 if m.is_name or not m.known else len(m.surface) == 1 and not is_affix(m) for m in run)
        is_whole = bool(paths) and not has_japanese(paths[0].text)
        if (oddness or not is_whole) and all(has_kanji(morpheme.surface) for morpheme in run):
            score = (paths[0].score if paths else 0) + (GUESSED_READING / oddness**2 if is_whole else 2)
            for later, reading in enumerate(names.guessed_readings(run, self._lexicon)):
                gloss = self._weigher.word(reading, Head("name", reading), "guessed reading", doubt=names.GUESSED)
                yield gloss._replace(score=score - later)

    def _placed(self, gloss: Gloss, run: Run, corpus: CountSource | None) -> Gloss:
        weigher, words = self._weigher, gloss.words
        left = tokens.split(with_article_for(self._gap.left[-40:], gloss.text).lower())[-1:]
        right = [self._around.following]
        marks: list[Mark] = weigher.fluency_marks(words)
        seams = [*weigher.fluency_marks([*left, *words[:1]]), *weigher.fluency_marks([*words[-1:], *right])]
        marks += ((f"seam {name}", value) for name, value in seams)
        marks += [("hits", math.log1p(weigher.hits(*words)) / 3)] if 1 < len(words) <= 4 else []
        marks += [("words", len(words)), ("repeats neighbour", words[0] in left or words[-1] in right)]
        if gloss.head.kind == "clause":
            # What no rule knows: 会う is often "saw", and もう goes with "has".
            marks += ((f"{morpheme.standard}>{word}", 1) for morpheme in run for word in words)
        if corpus:
            own, the = (count or 0 for count in corpus.counts([phrase(gloss.text), ("the",)]))
            expected = weigher.hits(*words) * the / weigher.hits("the")
            marks.append(("field hits", max(math.log((own + 0.1) / (expected + 0.1)), 0)))
        weight = gloss.weight + weigher.weigh(marks)
        return gloss._replace(marks=(*gloss.marks, *marks), weight=weight, score=weight)

    def _whole(self, run: Run) -> Iterator[Gloss]:
        last = run[-1]
        if not (last.is_function_word or last.conjugates) or last.tags[5].startswith("語幹"):
            yield from self._noun_phrases(run)
            yield from self._other_classes(run)
        elif last.surface in ("な", "に") and len(run) > 1:
            yield from self._other_classes(run)
        yield from self._with_particle(run)
        if last.surface == "な" and last.conjugates and self._around.determined:
            return  # It can only modify the writer's noun.
        has_role = any(morpheme.surface in ("が", "を", "は") for morpheme in run)
        may_be_predicate = last.tags[2] == "サ変可能" or last.tags[0] == "形状詞"
        if last.conjugates or last.is_function_word or may_be_predicate or has_role:
            yield from self._predicates(run)

    def _noun_phrases(self, run: Run) -> Iterator[Gloss]:
        around, nouns = self._around, self._clauses.nouns
        is_compound = len(chunk_starts(run)) == 1
        found = nouns.bare(run)
        if is_compound and not any(each.head.kind == "pronoun" for each in found):
            # The whole span keeps more paths than a part does.
            found = [*found, *self.compounds.as_nouns(self.compounds.glosses(run, 2 * PATHS), "noun")]
        for bare in found:
            # A compound is left without its article, as a word is.
            for noun in [bare] if is_compound or around.determined else nouns.with_determiners(bare, "link"):
                kind, weigher = noun.head.kind, self._weigher
                marks = [f"{kind} after {around.previous_class}", f"{kind} before {around.following_class}"]
                marks += [f"{kind} determined {around.determined}", f"{kind} earlier {around.earlier_class}"]
                marks += [f"{kind} of a person"] * self._is_person
                marks += [f"{kind} beside capital {self._is_beside_capital}"]
                if around.determined and noun.head.is_determined and kind not in ("day", "year", "time", "amount"):
                    marks.append("second determiner")
                if self._gap.suffix.endswith("s") and kind != "plural":
                    marks.append("second determiner")
                yield weigher.join([noun], noun.head, *marks)

    @property
    def _is_beside_capital(self) -> bool:
        before, after = self._gap.left.split(" ")[1:][-2:-1], self._gap.right.split(" ")[1:2]
        return any(word[:1].isupper() and word != "I" for word in (*before, *after))

    def _other_classes(self, run: Run) -> Iterator[Gloss]:
        ending = run[-1].surface if run[-1].is_function_word else ""
        word = run[:-1] if ending else run
        found = self._clauses.verbs.fillers(Role(ADVERB, run)) if ending == "に" else []
        if ending != "に" and len(chunk_starts(word)) == 1:
            found = [each for each in self.compounds.glosses(word) if each.head.kind in ("adjective", "phrase")]
        if ending == "な" and (cut := next((at for at in range(1, len(word) - 1) if word[at].surface == "で"), 0)):
            ones, others = (
                best(self.compounds.as_modifiers(self.compounds.glosses(side)))
                for side in (word[:cut], word[cut + 1 :])
            )
            found = [
                self._weigher.join([one, "and", other], Head("adjective")) for one, other in likely_pairs(ones, others)
            ]
        for gloss in found:
            yield self._weigher.join(
                [gloss], gloss.head, f"{gloss.head.kind} for {ending} before {self._around.following_class}"
            )

    def _with_particle(self, run: Run) -> Iterator[Gloss]:
        around, weigher = self._around, self._weigher
        has_preposition = around.previous_class in ("preposition", "to", "of")
        for particle, filler in endings(run, ROLES.keys() | NOUN_LINKS.keys()):
            if particle in (*OBJECT_PARTICLES[:3], "の") or has_preposition or around.after_determiner:
                if len(particle) == 1 or has_preposition:
                    yield from (weigher.join([each], each.head, "particle said") for each in self._noun_phrases(filler))
                continue
            for noun in self._clauses.nouns.determined(filler, "role"):
                for word in filter(None, ROLES.get(particle) or NOUN_LINKS[particle]):
                    marks = (
                        f"role {particle} {word}",
                        f"filler {word} {noun.head.kind} after False",
                        f"filler {word} {noun.head.lemma}",
                    )
                    yield weigher.join([word, noun], Head("phrase"), *marks)._replace(lemmas=(word, *noun.lemmas))
        said = set(plain_words(self._gap.left)[-LINK_REACH:]) - PREPOSITIONS | {around.previous}
        for link, rest in endings(run, CLAUSE_LINKS):
            if rest[-1].conjugates and any(frame.split()[-2] in said for frame in CLAUSE_LINKS[link]):
                # "If you 設定を変えれば". A lone word is better left to the dictionary.
                yield from self._predicates(plain(rest)) if len(chunk_starts(rest)) > 1 else ()
                return
        yield from links.dependent(run, self._clauses.glosses, weigher)

    def _predicates(self, run: Run) -> Iterator[Gloss]:
        around, slot = self._around, verb_slot(self._around)
        place = slot or ("subject" if shapes.knows_subject(around) else f"{around.previous_class} {around.has_verb}")
        ways = {"own": ("", around)}
        if not (slot or shapes.knows_subject(around)):
            ways |= {"gerund": ("", shapes.GERUND), "to": ("to", shapes.BASE), "bare": ("", shapes.BASE)}
            ways["subject"] = "", shapes.WITH_SUBJECT
        elif slot == "be":
            ways["to"] = "to", shapes.BASE
        elif around.previous == "to":
            ways["gerund"] = "", shapes.GERUND
        opens_clause = around.previous in ("", ",", "that") or around.previous_class == "conjunction"
        is_bare_noun = not (run[-1].conjugates or run[-1].is_function_word)
        for name, (lead, own) in ways.items():
            marks = [f"{name} clause at {place}", *[f"{name} clause of a noun"] * is_bare_noun]
            marks += [f"{name} clause past"] * any(m.standard == "た" for m in run[-2:])
            marks += (f"{name} clause with {m.surface} {opens_clause}" for m in run if m.surface in ("が", "は"))
            for clause in self._clauses.glosses(run, own):
                yield self._weigher.join([lead, clause], clause.head._replace(kind="clause"), *marks)

    def _in_pieces(self, run: Run) -> list[Gloss]:
        """The longest end that can be analysed, after the rest as it was typed; or the like for the start."""
        starts = chunk_starts(run)
        cuts = [(start, len(run)) for start in sorted({1, *starts[1:]})] + [(0, end) for end in range(1, len(run))]
        for start, end in sorted(cuts, key=lambda cut: cut[0] - cut[1]):
            if start < end and not _hangs_on_english(run[start:]) and (found := best(self._whole(run[start:end]))):
                before, after = surface(run[:start]), surface(run[end:])
                return [self._weigher.join([before, each, after], each.head) for each in found]
        return []


def _hangs_on_english(run: Run) -> bool:
    """As in Adamで学習する. But できる may open できるだけ."""
    return run[0].needs_word_before and run[0].standard != "出来る"
