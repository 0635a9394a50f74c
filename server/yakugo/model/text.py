"""A gap's text as the model's tokens."""

from typing import TYPE_CHECKING

from yakugo.gap import OTHER_GAP

if TYPE_CHECKING:
    from yakugo.model.masked import MaskedModel


def tokens_of(model: MaskedModel, text: str) -> list[int]:
    """Other Japanese is a mask. A space at the end belongs to the next token, and is left out."""
    first, *others = text.split(OTHER_GAP)
    tokens = model.encode(first.rstrip(" "))
    for piece in others:
        tokens += [model.mask, *model.encode(piece.rstrip(" "))]
    return tokens
