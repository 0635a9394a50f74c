"""Tune the model to find the articles that a draft lacks. A run that was stopped goes on from its last checkpoint."""

import argparse
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from training.articles.drafts import NO_LABEL, Draft, Drafter, mixed_paragraphs
from training.articles.network import Network
from training.quantised import stored
from yakugo import installation
from yakugo.articles.slots import KINDS, MAX_TOKENS
from yakugo.model.download import download
from yakugo.model.install import hub_url
from yakugo.model.masked import MaskedModel
from yakugo.model.source import ARTICLE_ADAPTER, MODERNBERT
from yakugo.model.text import tokens_of

STEPS = 6000
ROWS, ROW_TOKENS = 8, MAX_TOKENS + 2
WORDS_PER_STEP = 900  # More than a step takes.
SAMPLE_PARAGRAPHS = 8000
POOL = 64  # The drafts among which one is found to fill a row.
LEARNING_RATE = 1e-3
WARM_UP = 60
DECAY = 0.6  # The last share of the steps.
SAVED_EVERY = 100
LEVELS = 12


def rows_of(drafts: Iterable[Draft]) -> Iterator[list[Draft]]:
    pool: list[Draft] = []
    source = iter(drafts)
    while pool := [*pool, *islice(source, POOL - len(pool))]:
        row = [pool.pop(0)]
        while fitting := [each for each in pool if sum(len(d.tokens) + 2 for d in (*row, each)) <= ROW_TOKENS]:
            row.append(max(fitting, key=lambda draft: len(draft.tokens)))
            pool.remove(row[-1])
        yield row


def loss_of(rows: Sequence[list[Draft]], network: Network, model: MaskedModel) -> Any:
    tokens, positions = torch.zeros(2, len(rows), ROW_TOKENS, dtype=torch.long)
    firsts: list[int] = []
    for number, row in enumerate(rows):
        at = 0
        for draft in row:
            size = len(draft.tokens) + 2
            tokens[number, at : at + size] = torch.tensor([model.opening, *draft.tokens, model.closing])
            positions[number, at : at + size] = torch.arange(size)
            firsts += (number * ROW_TOKENS + at + 1 + first for first in draft.firsts)
            at += size
    kinds, offsets, is_common = (
        torch.tensor([value for draft in chain(*rows) for value in getattr(draft, name)])
        for name in ("kinds", "offsets", "is_common")
    )
    logits = network.logits(tokens, positions, torch.tensor(firsts))
    # The share that was dropped is given, so that the network learns the odds in a text that has lost them all.
    odds = logits[:, : len(KINDS)] + offsets[:, None] * torch.tensor([0, 1, 1])
    known = is_common != NO_LABEL
    capitals = functional.binary_cross_entropy_with_logits(logits[known, -1], is_common[known].float(), reduction="sum")
    return functional.cross_entropy(odds, kinds) + capitals / len(firsts)


def train(data: Path, work: Path, steps: int) -> dict[str, Any]:
    for file in MODERNBERT.files:
        download(MODERNBERT.name, hub_url(MODERNBERT, file), file, work / file.name, lambda _: None)
    torch.manual_seed(0)
    network, model = Network(work), installation.open_model()
    optimiser = torch.optim.AdamW(network.learned.values(), betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    checkpoint, done = work / "articles.pt", 0
    if checkpoint.exists():
        done, learned, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for name, weight in network.learned.items():
            weight.data.copy_(learned[name])
    text = mixed_paragraphs(data, steps * WORDS_PER_STEP)
    drafter = Drafter(text[:SAMPLE_PARAGRAPHS], lru_cache(1 << 18)(partial(tokens_of, model)))
    rows = islice(rows_of(chain.from_iterable(map(drafter.drafts, text))), done * ROWS, None)
    losses, started = [], time.monotonic()
    for step in range(done + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(step / WARM_UP, 1, (steps + 1 - step) / (DECAY * steps))
        (loss := loss_of(list(islice(rows, ROWS)), network, model)).backward()
        torch.nn.utils.clip_grad_norm_(network.learned.values(), 1)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % SAVED_EVERY == 0:
            torch.save((step, network.learned, optimiser.state_dict()), draft := checkpoint.with_suffix(".draft"))
            draft.replace(checkpoint)
            print(
                f"step {step}: loss {np.mean(losses[-SAVED_EVERY:]):.4f}, {time.monotonic() - started:.0f} s",
                flush=True,
            )
    return {name: weight.detach().numpy() for name, weight in network.learned.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds english/")
    parser.add_argument("work", type=Path, help="a folder for the model's files and the checkpoint")
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    learned = train(arguments.data, arguments.work, arguments.steps)
    np.savez_compressed(ARTICLE_ADAPTER, allow_pickle=False, **stored(learned, LEVELS))


if __name__ == "__main__":
    main()
