"""The glosser's answer for a span: by rule where it is a name or a quantity, and else from the lattice."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from yakugo.english.surroundings import Surroundings
from yakugo.gap import Gap
from yakugo.japanese.morphemes import morphemes
from yakugo.japanese.script import has_kanji, normalize
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import names
from yakugo.ranking.glosser.lattice import Lattice, shipped_weigher, shipped_weights
from yakugo.ranking.glosser.reranking import model_marks
from yakugo.ranking.glosser.weighing import Gloss, Head, Weigher
from yakugo.ranking.glosser.words import surface
from yakugo_corpus.source import CountSource

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel

CONTENDERS = {"sound": 64, "noun": 32, "clause": 40, "word": 10}  # The paths that the model is asked about.
LEAST_ODDS = -11  # Against the best path.
LATER_WORDING = -1.5  # Of each wording of a quantity against the one before.
_TITLE = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Prof|Professor)\.? $")
_AFTER_NAME = re.compile(r" et al\b|-(?:san|sensei|sama|kun|chan)\b")


class Contest(NamedTuple):
    kind: str  # A key of `CONTENDERS`.
    glosses: list[Gloss]


class Glosser:
    def __init__(
        self,
        gap: Gap,
        around: Surroundings,
        lexicon: Lexicon,
        corpus: CountSource | None,
        weigher: Weigher | None = None,
    ) -> None:
        self._gap, self._around, self._lexicon, self._corpus = gap, around, lexicon, corpus
        self._weigher = weigher or shipped_weigher(lexicon.phrases)
        self._text = normalize(gap.japanese).replace(" ", "")
        self._run = morphemes(self._text, short=True)
        self._is_person = bool(_TITLE.search(gap.left) or _AFTER_NAME.match(gap.right))
        self._lattice = Lattice(gap, around, lexicon, self._weigher, self._is_person)

    def by_rule(self, is_word: bool) -> list[Gloss]:
        """Context cannot tell how a person reads their name, and has no say in a number."""
        run, weigher = self._run, self._weigher
        is_quantity = not is_word or any(map(str.isdigit, self._text))
        if is_quantity and (figures := self._lattice.compounds.leaves.figures(run)):
            return [self._counting(each._replace(score=LATER_WORDING * at)) for at, each in enumerate(figures)]
        name = run[:-1] if len(run) > 1 and run[-1].surface in names.HONORIFICS else run
        is_tagged = all(morpheme.is_name for morpheme in name) or name[0].tags[2] == "人名"
        is_person = self._is_person or (is_tagged and name != run)
        if not (has_kanji(name[0].surface) and (is_person or (is_tagged and not is_word))):
            return []
        glosses = []
        for english, _, log_odds, doubt in names.readings(name, self._lexicon, is_person):
            gloss = weigher.word(english, Head("name", english, japanese=surface(name)), "reading", doubt=doubt)
            glosses.append(gloss._replace(score=log_odds))
        return glosses

    @property
    def is_foreign(self) -> bool:
        return self._lattice.compounds.leaves.is_foreign(self._run)

    @property
    def has_parts(self) -> bool:
        """It is a row of nouns, whether or not the dictionary has it whole."""
        return len(self._run) > 1 and all(m.tags[0] in ("名詞", "形状詞") and not m.is_numeral for m in self._run)

    def paths(self) -> list[Gloss]:
        return self._lattice.paths(self._run, self._corpus)

    def contest(self, words: Sequence[Gloss] = ()) -> Contest:
        """`words` are the dictionary's offers for the whole span, which its paths then only join."""
        paths = self.paths() if self.has_parts or not words else []
        if not paths:
            return Contest("word", list(words))
        kind = "sound" if self.is_foreign else "clause" if paths[0].head.kind == "clause" else "noun"
        distinct = {path.text: path._replace(score=path.score - paths[0].score) for path in reversed(paths)}
        likely = sorted((path for path in distinct.values() if path.score > LEAST_ODDS), key=lambda path: -path.score)
        if not words:
            return Contest(kind, likely[: CONTENDERS[kind]])
        listed = {word.text for word in words}
        made = (path for path in likely if len(path.lemmas) > 1 and path.text.isascii() and not path.doubt)
        return Contest("word", [*words, *[path for path in made if path.text not in listed][: CONTENDERS["word"]]])

    def reranked(self, contest: Contest, model: MaskedModel | None) -> list[Gloss]:
        if not (model and contest.glosses):
            return contest.glosses
        weights, rows = shipped_weights()["model"], model_marks(self._gap, *contest, model)
        scores = (sum(weights.get(name, 0) * value for name, value in row) for row in rows)
        return [gloss._replace(score=score) for gloss, score in zip(contest.glosses, scores, strict=False)]

    def _counting(self, quantity: Gloss) -> Gloss:
        """Before the writer's own noun, 3人 is only "3"; and after "a", 3日 is "3-day"."""
        around = self._around
        if around.following_class not in ("word", "-s") or quantity.head.kind not in ("amount", "number", "one"):
            return quantity
        if around.previous_class in ("a", "determiner", "singular determiner") and around.following_class == "word":
            return next(self._lattice.compounds.as_modifiers([quantity]), quantity)._replace(score=quantity.score)
        is_bare = quantity.head.kind != "amount" and around.following_class == "-s"
        return quantity._replace(score=quantity.score + 3 * is_bare)


def probabilities(glosses: Sequence[Gloss]) -> list[float]:
    best = max((gloss.score for gloss in glosses), default=0)
    odds = [math.exp(gloss.score - best) for gloss in glosses]
    return [own / sum(odds) for own in odds]
