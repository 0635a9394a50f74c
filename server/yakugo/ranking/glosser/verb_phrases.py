"""A predicate with its roles in English order, and the prepositions that they may take."""

from collections.abc import Iterator, Sequence
from functools import cache

from yakugo.english.morphology import derive
from yakugo.english.words import PREPOSITIONS
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import shapes
from yakugo.ranking.glosser.compounds import Compounds
from yakugo.ranking.glosser.frames import ADVERB, NEGATION, QUOTED, Role, Roles, is_adverbial
from yakugo.ranking.glosser.noun_phrases import NounPhrases
from yakugo.ranking.glosser.tables import ADVERBS, OBJECT_PARTICLES, ROLES, UNMARKED_ROLE
from yakugo.ranking.glosser.weighing import Gloss, Head, Weigher, best, likely_pairs
from yakugo.ranking.glosser.words import Run, surface

PARTICLES = ("up", "out", "off", "down", "over")  # A verb may end in one and need no object.
_TWO_OBJECTS = (("に", "を"), ("に", "が"), ("を", "と"), ("は", "が"), ("には", "が"))
_COMPARED = {"より": "JJR", "よりも": "JJR"}


class VerbPhrases:
    def __init__(
        self, compounds: Compounds, nouns: NounPhrases, clauses: shapes.Clauses, lexicon: Lexicon, weigher: Weigher
    ) -> None:
        self._compounds, self._nouns, self._clauses = compounds, nouns, clauses
        self._lexicon, self._weigher = lexicon, weigher
        self.fillers = cache(self._fillers)

    def glosses(self, predicates: Sequence[Gloss], roles: Roles) -> list[Gloss]:
        """English has the object first, and then the rest in the reverse of the Japanese order, as a rule."""
        if any(role.particle in _COMPARED for role in roles):
            predicates = [each for predicate in predicates for each in self._compared(predicate)]
        usual = sorted(roles, key=lambda role: (role.particle in OBJECT_PARTICLES, not role.is_adverb))[::-1]
        orders = [
            usual,
            *([*usual[:at], usual[at + 1], usual[at], *usual[at + 2 :]] for at in range(min(len(usual) - 1, 2))),
        ]
        found: list[Gloss] = []
        for order in orders:
            phrases, earlier = list(predicates), ""
            for role in order:
                phrases = best(
                    self._with_adverb(phrases, role) if role.is_adverb else self._with(phrases, role, earlier)
                )
                earlier = earlier if role.is_adverb else role.particle
            found += (self._closed(phrase, order is usual) for phrase in phrases)
        return best(found)

    def _fillers(self, role: Role) -> list[Gloss]:
        if role.particle == ADVERB:
            return best(self._adverbs(role.filler), 12)
        if role.particle == NEGATION:
            return [self._weigher.word(NEGATION, Head("adverb", NEGATION), f"{surface(role.filler)} never")]
        if role.particle == QUOTED:
            return best(self._quoted(role.filler))
        return self._nouns.determined(role.filler, "object" if role.particle in OBJECT_PARTICLES else "role")

    def _adverbs(self, run: Run) -> Iterator[Gloss]:
        weigher, text = self._weigher, surface(run)
        if text in ADVERBS:
            yield from (weigher.word(word, Head("adverb", word), f"{text} {word}") for word in ADVERBS[text])
            return
        for noun in self._nouns.determined(run, "role")[:8] if is_adverbial(run) and run[-1].tags[0] != "副詞" else ():
            for word in UNMARKED_ROLE if noun.head.kind not in ("number", "one") else ():
                marks = (
                    f"time {word}",
                    f"filler {word} {noun.head.lemma}",
                    f"time {word} {noun.head.kind}",
                    f"time {word} {noun.words[0]}",
                )
                yield weigher.join([word, noun], Head("phrase", noun.head.lemma), *marks)
        is_derived = run[-1].surface.endswith(("く", "に", "で"))
        found = self._compounds.leaves.glosses(run)
        if is_derived and not found and len(run) > 1 and not any(m.is_function_word for m in run[:-1]):
            found = self._compounds.glosses(run[:-1])
        for gloss in found:
            kind = gloss.head.kind
            if kind in ("adverb", "phrase") or (kind == "adjective" and is_derived and run[-1].surface != "で"):
                yield gloss  # 赤くなる is "become red".
            if kind == "adjective" and is_derived and len(gloss.words) == 1:
                for word in derive(gloss.text, "adverb", self._lexicon):
                    yield weigher.respell(gloss, [word], Head("adverb", word), "derived adverb")

    def _quoted(self, run: Run) -> Iterator[Gloss]:
        for lead, around in (("", shapes.WITH_SUBJECT), ("it", shapes.SINGULAR)):
            for clause in self._clauses(run, around)[:10]:
                for that in ("", "that"):
                    marks = (
                        f"quoted {that} {lead}",
                        *["quoted loses its subject"] * bool(lead and {"は", "が"} & set(surface(run))),
                    )
                    yield self._weigher.join([that, lead, clause], Head("clause", "that", True), *marks)

    def _with(self, phrases: Sequence[Gloss], role: Role, earlier: str) -> Iterator[Gloss]:
        weigher, particle = self._weigher, role.particle
        prepositions = ROLES.get(particle) or ([""] if particle == QUOTED else ROLES["を"][:4])
        ahead = []
        for phrase in phrases[:14]:
            head, last = phrase.head, phrase.words[-1] if phrase.words else "be"
            is_open = last in PREPOSITIONS and last not in PARTICLES and not earlier
            for word in [""] if is_open else prepositions:
                if earlier and not word and particle != QUOTED and (earlier, particle) not in _TWO_OBJECTS:
                    continue
                link = "own" if is_open else word
                marks = [f"role {particle} {link}", f"role {particle} {link} {head.kind} after {bool(earlier)}"]
                marks += (f"role {particle} {link} of {head.lemma}", f"{head.lemma} takes {link} after {bool(earlier)}")
                joined = weigher.join([phrase, word], head, *marks)
                ahead.append(joined._replace(lemmas=(*joined.lemmas, word)) if word else joined)
        for phrase, filler in likely_pairs(best(ahead, 30), self.fillers(role), 120):
            last = phrase.words[-1] if phrase.words else "be"
            link = last if last in PREPOSITIONS else phrase.head.lemma if filler.head.kind == "clause" else ""
            head = (
                phrase.head._replace(has_object=True)
                if particle in OBJECT_PARTICLES or last not in PREPOSITIONS
                else phrase.head
            )
            kind = filler.head.lemma if filler.head.kind == "clause" else filler.head.kind
            marks = [f"filler {link} {kind} after {bool(earlier)}", f"{phrase.head.lemma} with {filler.head.lemma}"]
            marks += (f"filler {link} {filler.head.lemma}", f"{particle} as {link} {kind}")
            yield weigher.join([phrase, filler], head, *marks)

    def _with_adverb(self, phrases: Sequence[Gloss], role: Role) -> Iterator[Gloss]:
        weigher = self._weigher
        for phrase, adverb in likely_pairs(phrases, self.fillers(role), 70):
            head, kinds = phrase.head, f"{adverb.head.kind} {phrase.head.kind}"
            marks = f"after {kinds}", f"{adverb.text} after {head.kind}", f"{adverb.head.kind} after {head.lemma}"
            yield weigher.join([phrase, adverb], head, *marks)
            if adverb.head.kind == "adverb":
                moved = head._replace(at=head.at + len(adverb.words))
                yield weigher.join(
                    [adverb, phrase],
                    moved,
                    f"before {kinds}",
                    ("words before a verb", len(adverb.words) - 1),
                    f"{adverb.text} before {head.kind}",
                )

    def _compared(self, predicate: Gloss) -> Iterator[Gloss]:
        if predicate.head.kind != "complement" or len(predicate.words) != 1:
            yield self._weigher.join([predicate], predicate.head, "compares a verb")
            return
        forms = self._compounds.leaves.compared(predicate.text, "more")
        for text in [*forms, f"more {predicate.text}"]:
            yield self._weigher.respell(
                predicate, text.split(), predicate.head, f"comparative {' ' in text} {bool(forms)}"
            )

    def _closed(self, phrase: Gloss, in_usual_order: bool) -> Gloss:
        marks = [] if in_usual_order else ["roles swapped"]
        marks += ["dangling preposition"] if PREPOSITIONS.difference(PARTICLES).intersection(phrase.words[-1:]) else []
        return self._weigher.join([phrase], phrase.head, *marks) if marks else phrase
