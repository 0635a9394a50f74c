"""Read a clause as a predicate and its roles, from the case particles."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from yakugo.japanese.morphemes import morphemes
from yakugo.ranking.glosser.chunks import chunk_starts, endings
from yakugo.ranking.glosser.tables import ADVERBS, INDEFINITES, QUANTIFIERS, ROLES
from yakugo.ranking.glosser.words import Run, surface

MAX_ROLES = 5
MAX_READINGS = 4
ADVERB, NEGATION, UNMARKED, QUOTED = "adverb", "never", "unmarked", "quoted"


class Role(NamedTuple):
    particle: str  # Or one of the names above.
    filler: Run

    @property
    def is_adverb(self) -> bool:
        return self.particle in (ADVERB, NEGATION)


Roles = tuple[Role, ...]


def role_reader(can_fill: Callable[[Role], bool]) -> Callable[[Run], list[Roles]]:
    """The ways to read all of what goes before a predicate as roles."""

    @cache
    def read(run: Run) -> list[Roles]:
        if not run:
            return [()]
        found = [
            (*earlier, role)
            for start in _role_starts(run)
            if (readings := read(run[:start]))
            for role in filter(can_fill, _roles(run[start:]))
            for earlier in readings
            if len(earlier) < MAX_ROLES
        ]
        # With few roles, a noun has taken in what goes before it; with many, the predicate has. Both happen.
        least = min(map(_awkwardness, found), default=0)
        likely = sorted((roles for roles in found if _awkwardness(roles) == least), key=len)
        others = sorted((roles for roles in found if _awkwardness(roles) > least), key=_awkwardness)
        return list(dict.fromkeys([*likely[:2], *likely[::-1], *others]))[:MAX_READINGS]

    return read


def is_adverbial(run: Run) -> bool:
    """It can stand in a clause with no particle."""
    last = run[-1]
    if last.tags[0] == "副詞" or last.tags[2] == "副詞可能" or surface(run) in ADVERBS:
        return True
    return last.tags[0] != "助詞" and not last.conjugates and any(morpheme.is_numeral for morpheme in run[-3:])


def _role_starts(run: Run) -> list[int]:
    """毎日学校へ is one chunk to Sudachi's tags, but two roles."""
    after_adverbs = (at for at in range(1, len(run)) if is_adverbial(run[:at]) and not run[at].is_function_word)
    return sorted({*chunk_starts(run), *(at for at in after_adverbs if run[at].tags[0] != "接尾辞")})


def _roles(run: Run) -> Iterator[Role]:
    text, last = surface(run), run[-1]
    if text in ADVERBS or text in INDEFINITES:
        yield Role(ADVERB if text in ADVERBS else "を", run)
        return
    if last.surface.endswith(("に", "く", "と", "て", "で", "ず", "ら", "も")) or not (
        last.is_function_word or last.conjugates
    ):
        yield Role(ADVERB, run)
    for particle, filler in endings(run, ROLES):
        if particle in ("は", "も") and is_adverbial(filler):
            yield Role(ADVERB, filler)
        else:
            yield Role(QUOTED if particle == "と" and filler[-1].conjugates else particle, filler)
    for at in range(1, len(run) - 1):
        amount = run[at + 1 :]
        if run[at].surface in ("を", "が") and (surface(amount) in QUANTIFIERS or amount[0].is_numeral):
            yield Role(run[at].surface, (*amount, morphemes("私の")[1], *run[:at]))  # 本を3冊 is 3冊の本を.
    if not (last.is_function_word or last.conjugates or is_adverbial(run)):
        yield Role(UNMARKED, run)


def _awkwardness(roles: Roles) -> int:
    """A role that holds a は has most likely swallowed its neighbour, and few roles lack their particle."""
    swallowed = sum(m.surface == "は" and m.is_function_word for role in roles for m in role.filler)
    return swallowed + sum(role.particle == UNMARKED for role in roles)
