"""Train the networks that spell katakana back: `python -m training.sounds`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from training import quantised
from training.sound_pairs import JUDGED_FOLD, TUNING_FOLD, SoundPair, sound_pairs
from yakugo import installation
from yakugo.progress import silent
from yakugo.ranking.glosser.sounds import STEPS, UNKNOWN, WEIGHTS, Step, beats

UNITS = {"forward": 448, "backward": 448, "heard": 320, "spelled": 320}
EMBEDDING, NARROW = 24, 80
LEAST_USES = 3
EPOCHS = 16
BATCH = 1024
LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.25
DROPOUT = 0.15


def steps_for(name: str, pairs: Sequence[SoundPair], vocabulary: Sequence[str]) -> list[Step]:
    if name == "spelled":
        words = sorted({*vocabulary, *(word for pair in pairs for word in pair.english.lower().split())})
        return [step for word in words for step in STEPS[name]((), [word])]
    return [step for pair in pairs for step in STEPS[name](beats(pair.katakana), pair.chunks)]


def train(name: str, steps: Sequence[Step]) -> dict[str, Any]:
    symbols = _numbered(Counter(symbol for row, _ in steps for symbol in row))
    outcomes = _numbered(Counter(outcome for _, outcome in steps))
    rows = torch.tensor([[symbols.get(symbol, 0) for symbol in row] for row, _ in steps])
    answers = torch.tensor([outcomes.get(outcome, 0) for _, outcome in steps])
    torch.manual_seed(0)
    units = UNITS[name]
    shapes = {
        "first": (rows.shape[1] * EMBEDDING, units),
        "second": (units, units),
        "narrow": (units, NARROW),
        "output": (NARROW, len(outcomes)),
    }
    weights = {layer: torch.randn(shape) / shape[0] ** 0.5 for layer, shape in shapes.items()}
    weights |= {f"{layer} bias": torch.zeros(shapes[layer][1]) for layer in ("first", "second", "output")}
    weights["embedding"] = torch.randn(len(symbols), EMBEDDING) / 2
    optimizer = torch.optim.AdamW([w.requires_grad_() for w in weights.values()], weight_decay=WEIGHT_DECAY, fused=True)
    batches = torch.cat([torch.randperm(len(steps)) for _ in range(EPOCHS)]).split(BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=len(batches), pct_start=0.05, anneal_strategy="linear"
    )
    for batch in tqdm(batches, name, mininterval=30):
        loss = functional.cross_entropy(_scores(weights, rows[batch]), answers[batch])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    stored = quantised.stored({layer: weight.detach().numpy() for layer, weight in weights.items()})
    return stored | {"symbols": list(symbols), "outcomes": list(outcomes)}


def _numbered(uses: Counter[str]) -> dict[str, int]:
    return {name: n for n, name in enumerate([UNKNOWN, *sorted(name for name in uses if uses[name] >= LEAST_USES)])}


def _scores(weights: dict[str, Any], rows: Any) -> Any:
    """`sounds.Network`, with dropout. A few rows of chance, repeated, are much quicker to draw than all."""

    def dropped(x: Any) -> Any:
        return (
            x * functional.dropout(torch.ones(32, x.shape[1], dtype=x.dtype), DROPOUT).repeat(BATCH // 32, 1)[: len(x)]
        )

    with torch.autocast("cpu", torch.bfloat16):
        read = dropped(functional.embedding(rows, weights["embedding"]).flatten(1))
        hidden = torch.addmm(weights["first bias"], read, weights["first"]).relu()
        hidden = hidden + torch.addmm(weights["second bias"], dropped(hidden), weights["second"]).relu()
        return torch.addmm(weights["output bias"], dropped(hidden) @ weights["narrow"], weights["output"]).float()


def main() -> None:
    pairs = [pair for pair in sound_pairs() if pair.fold not in (JUDGED_FOLD, TUNING_FOLD)]
    vocabulary = installation.open_lexicon(silent).vocabulary
    trained = {name: train(name, steps_for(name, pairs, vocabulary)) for name in STEPS}
    stored = {f"{name} {key}": array for name, arrays in trained.items() for key, array in arrays.items()}
    np.savez_compressed(WEIGHTS, allow_pickle=False, **stored)


if __name__ == "__main__":
    main()
