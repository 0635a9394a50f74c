"""The log-probability of many fillers for one gap, token by token, in a single pass of the model.

A pass for each token of each filler would take seconds. Here the context is read once, with masks in the gap, and the
fillers hang on it as a tree. Each branch sees the context and its own way from the root, and nothing else.
"""

from collections.abc import Sequence

from yakugo.model.masked import MaskedModel
from yakugo.model.sheet import Sheet, Tokens

MAX_TOKENS = 230  # Time grows with it. The fillers that do not fit get no answer.
NEAR_TOKENS = 3  # After a gap of another length, so many are read again in their new places.
OPEN_MASKS = 2


def log_probabilities(
    model: MaskedModel, left: Tokens, right: Tokens, fillers: Sequence[Tokens], is_open: bool = False
) -> list[list[float]]:
    """Those of each token after the ones before it, for as many of the fillers as fit.

    The model is told each filler's length unless the gap `is_open`. Then it sees nothing after it.
    """
    sheet, start = Sheet(), len(left) + 1
    size = max(map(len, fillers)) + OPEN_MASKS if is_open else len(fillers[0])
    following = [model.closing] if is_open else [*right, model.closing]
    rows = sheet.add([model.opening, *left, *[model.mask] * size, *following], 0, [])
    before, far = rows[:start], rows[start + size + NEAR_TOKENS :]
    trunks = {size: rows[start:]}  # By length, the masks and all that follows them.
    nodes: dict[tuple[int, ...], tuple[list[int], int]] = {}  # The rows of a filler's start, and of the mask after it.
    asked: list[list[int]] = []
    for filler in fillers:
        if asked and len(sheet) + 3 * len(filler) > MAX_TOKENS:
            break
        length = size if is_open else len(filler)
        if length not in trunks:
            trunks[length] = sheet.add([*[model.mask] * length, *following[:NEAR_TOKENS]], start, before + far) + far
        trunk, way, masks = trunks[length], list[int](), [trunks[length][0]]
        for at in range(1, len(filler)):
            if (key := (length, *filler[:at])) not in nodes:
                own = way + sheet.add(filler[at - 1 : at], start + at - 1, before + way + trunk[at:])
                nodes[key] = own, sheet.add([model.mask], start + at, before + own + trunk[at + 1 :])[0]
            way, mask = nodes[key]
            masks.append(mask)
        asked.append(masks)
    wanted = sorted({mask for masks in asked for mask in masks})
    predicted = dict(zip(wanted, sheet.predict(model, wanted), strict=True))
    return [
        [float(predicted[mask][token]) for mask, token in zip(masks, filler, strict=True)]
        for masks, filler in zip(asked, fillers, strict=False)
    ]
