"""What to ask the web about a ranked gap, and what its counts change. Nothing here sends anything."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from yakugo.english.articles import with_article_for
from yakugo.gap import (
    OTHER_GAP,
    PARTS_SOURCE,
    READING_SOURCE,
    RULE_SOURCE,
    SOUND_SOURCE,
    STAND_IN_WORD,
    Equivalent,
    Gap,
)
from yakugo.method import AUTO, Method
from yakugo.ranking.by_hits.choice import scored_by_hits
from yakugo.ranking.preferences import reweighted, web_features
from yakugo_corpus import tokens
from yakugo_corpus.query import Query, phrase, spell

# The words on the left and on the right, for `auto` from the longest, and for the paper's methods.
AUTO_WINDOWS = ((1, 1), (1, 0), (0, 1))
PAPER_WINDOW = (0, 3)
AUTO_EQUIVALENTS = 5
LONGEST_WORD = 30
MAX_MADE_WORDS = 3

Plan = list[dict[str, Query]]  # For each window, the query of each equivalent.
Counts = Mapping[Query, int | None]


def lacks_hits(method: Method, local: Sequence[Equivalent]) -> bool:
    """Whether the method turns to the web by itself, where the user has switched that on."""
    if not local:
        return False
    if method == AUTO:
        return not local[0].hits or phrase(local[0].query) == phrase(local[0].text)
    return method.name == "integrated" and not local[0].hits


def plan(gap: Gap, method: Method, local: Sequence[Equivalent]) -> Plan:
    first = local[: AUTO_EQUIVALENTS if method == AUTO else None]
    asked = [each.text for each in first if _may_be_asked(each)]
    windows = AUTO_WINDOWS if method == AUTO else [PAPER_WINDOW]
    rows = [{text: _query(gap, text, *window) for text in asked} for window in windows]
    if method == AUTO:
        # Beside punctuation, a window shrinks to another one or to the word alone, which says nothing of the place.
        in_context = [row for row in rows if any(len(row[text]) > len(phrase(text)) for text in row)]
        rows = in_context or rows[:1]
    return [row for at, row in enumerate(rows) if row and row not in rows[:at]]


def refined(
    method: Method, local: Sequence[Equivalent], asked: Plan, counts: Counts, source: str
) -> tuple[Equivalent, ...]:
    """All the counts are of one source."""

    def backed(each: Equivalent) -> Equivalent:
        answered = [row[each.text] for row in asked if each.text in row and counts[row[each.text]] is not None]
        query = next((query for query in answered if counts[query]), None)
        if query is None and (not answered or (method == AUTO and each.hits)):
            return each if method == AUTO else each._replace(hits=None, query="", corpus="")
        query = query or answered[-1]
        return each._replace(hits=counts[query], query=spell(query), corpus=source)

    if method != AUTO and local[0].hits and not any(counts.values()):
        return tuple(local)
    equivalents = list(map(backed, local))
    scored = _blended(equivalents, asked, counts) if method == AUTO else scored_by_hits(equivalents)
    return tuple(sorted(scored, key=lambda each: -each.score))


def _blended(equivalents: list[Equivalent], asked: Plan, counts: Counts) -> list[Equivalent]:
    """Those that were counted share out their own scores anew, by the longest window that has a hit."""
    row = next((row for row in asked if any(map(counts.get, row.values()))), {})
    hits = {text: count for text, query in row.items() if (count := counts[query]) is not None}
    counted = [each for each in equivalents if each.text in hits]
    rest = [each for each in equivalents if each.text not in hits]
    return reweighted(counted, [web_features(hits[each.text]) for each in counted]) + rest


def _query(gap: Gap, text: str, left: int, right: int) -> Query:
    """With the writer's capitals. It stops before a number, which may be a result, and is never the whole sentence."""
    sides = tokens.split(with_article_for(gap.left, text))[::-1], tokens.split(gap.right)
    before, after = (list(takewhile(_may_leave, side))[:size] for side, size in zip(sides, (left, right), strict=True))
    if before + after and len(before + after) == sum(tokens.is_word(token) for side in sides for token in side):
        (after or before).pop()
    return tuple(token.replace("’", "'") for token in (*before[::-1], *tokens.split(text), *after))


def _may_be_asked(equivalent: Equivalent) -> bool:
    """Not a name, a quantity, a clause, Japanese or an offer that changes the context."""
    text, source = equivalent.text, equivalent.source
    if source == PARTS_SOURCE and not (text.isascii() and text[1:].islower() and text.count(" ") < MAX_MADE_WORDS):
        return False
    is_private = source in (READING_SOURCE, SOUND_SOURCE, RULE_SOURCE) or any(map(str.isdigit, text))
    return not (is_private or equivalent.replaces)


def _may_leave(token: str) -> bool:
    is_plain = token.replace("’", "'").isascii() and not any(map(str.isdigit, token)) and len(token) <= LONGEST_WORD
    return is_plain and tokens.is_word(token) and token not in (OTHER_GAP, STAND_IN_WORD)
