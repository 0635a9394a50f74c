"""Put the best English of a sentence's other spans into a gap's context."""

from collections.abc import Callable, Sequence

from yakugo.gap import OTHER_GAP, Equivalent, Gap

FILLED_ON_EACH_SIDE = 2  # Those further off say little, and stay blank.


def with_others_filled(gap: Gap, rank: Callable[[Gap], Sequence[Equivalent]]) -> Gap:
    """`rank` is asked about each near span, with the rest blank."""
    if not gap.others:
        return gap
    own = gap.left.count(OTHER_GAP)
    pieces = [*gap.left.split(OTHER_GAP), *gap.right.split(OTHER_GAP)]
    japanese = [*gap.others[:own], gap.japanese, *gap.others[own:]]
    english = [OTHER_GAP] * len(japanese)
    for at in range(max(own - FILLED_ON_EACH_SIDE, 0), min(own + FILLED_ON_EACH_SIDE + 1, len(japanese))):
        if at != own:
            other = Gap(OTHER_GAP.join(pieces[: at + 1]), japanese[at], OTHER_GAP.join(pieces[at + 1 :]))
            english[at] = next((best.text for best in rank(other)[:1] if not best.doubt), OTHER_GAP)
    parts = [part for pair in zip(pieces, [*english, ""], strict=True) for part in pair]
    return gap._replace(left="".join(parts[: 2 * own + 1]), right="".join(parts[2 * own + 2 :]), others=())
