"""Fit the scorer's weights to examples. `_scores` is `yakugo.ranking.scorer`'s network, for a batch."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from training.examples import Example
from yakugo.ranking.scorer import TINY, Scorer, same_word

NETWORKS = 4
OWN_UNITS, BESIDE_UNITS = 128, 48
EPOCHS = 9
BATCH = 48
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 0.3
DROPOUT = 0.15
FIRST_SCORE_WEIGHT = 0.3
RIVALS = 28  # Only so many options of each example are trained on, which saves two thirds of the time.


def fit(examples: Sequence[Example], networks: int = NETWORKS) -> dict[str, NDArray[Any]]:
    trusted = list(filter(_is_trusted, examples))
    rough = Scorer(_fit(trusted[::4], networks=1, epochs=2))

    def with_likeliest(example: Example) -> Example:
        probabilities = np.array(rough.probabilities(example.matrix(rough.columns), example.lemmas))
        return example.only(probabilities >= np.sort(probabilities)[-RIVALS:][0])

    return _fit([e for e in map(with_likeliest, trusted) if e.right_word.any()], networks, EPOCHS)


def _is_trusted(example: Example) -> bool:
    """An answer that is not offered is mostly a wrong link. One that the dictionary lacks may be half of a phrase."""
    is_sure = example.problem.stands_alone | example.has("in dictionary")
    return bool((example.right_word & is_sure).any())


def _fit(examples: Sequence[Example], networks: int, epochs: int) -> dict[str, NDArray[Any]]:
    # Shuffled, so that a batch is not of one corpus, and then sorted, so that it needs little padding.
    by_size = sorted(random.Random(0).sample(examples, len(examples)), key=lambda example: len(example.texts))
    features = sorted({name for example in by_size for name in example.names})
    columns = {name: column for column, name in enumerate(features)}
    batches = [_batch(by_size[at : at + BATCH], columns) for at in range(0, len(by_size), BATCH)]
    fitted = [_fit_one(batches, len(features), epochs, seed) for seed in range(networks)]
    weights = {name: np.array([each[name] for each in fitted], np.float16) for name in fitted[0]}
    return {"features": np.array(features), **weights}


def _fit_one(batches: Sequence[list[Any]], features: int, epochs: int, seed: int) -> dict[str, NDArray[Any]]:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)  # Tiny shares would slow it down several times.
    shapes = {
        "own": (features, OWN_UNITS),
        "own_bias": (1, OWN_UNITS),
        "first": (OWN_UNITS, 1),
        "direct": (features, 1),
        **dict.fromkeys(("self", "word", "rivals"), (OWN_UNITS, BESIDE_UNITS)),
        **dict.fromkeys(("word_share", "beside_bias"), (1, BESIDE_UNITS)),
        "second": (BESIDE_UNITS, 1),
    }
    weights = {name: (torch.randn(shape) * 0.05).requires_grad_() for name, shape in shapes.items()}
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=WEIGHT_DECAY, fused=True)
    order = torch.cat([torch.randperm(len(batches)) for _ in range(epochs)])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=len(order), pct_start=0.15)
    for at in order:
        rows, same, is_option, *answers = batches[at]
        first, second = _scores(weights, rows, same, is_option)
        loss: Any = sum(_loss(second, right) + FIRST_SCORE_WEIGHT * _loss(first, right) for right in answers)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _scores(weights: dict[str, Any], rows: Any, same: Any, is_option: Any) -> tuple[Any, Any]:
    rows = rows.float()
    own = torch.relu(rows @ weights["own"] + weights["own_bias"])
    own = own * torch.dropout(torch.ones(len(own), 1, OWN_UNITS), DROPOUT, train=True)  # The same for all rivals.
    first = (own @ weights["first"] + rows @ weights["direct"]).masked_fill(~is_option[..., None], -1e4)
    shares = first.softmax(dim=1).transpose(1, 2)
    in_word = same * shares + TINY
    word_shares = in_word.sum(dim=2, keepdim=True)
    word = (in_word / word_shares) @ own
    beside = own @ weights["self"] + word @ weights["word"] + (shares @ own) @ weights["rivals"]
    beside = beside + word_shares.log() * weights["word_share"] + weights["beside_bias"]
    return first[..., 0], (first + torch.relu(beside) @ weights["second"])[..., 0]


def _loss(scores: Any, right: Any) -> Any:
    return (scores.logsumexp(dim=1) - scores.masked_fill(~right, -1e4).logsumexp(dim=1)).mean()


def _batch(examples: Sequence[Example], columns: dict[str, int]) -> list[Any]:
    """The answers are the translator's word, and within that their very form."""
    longest = max(len(example.texts) for example in examples)
    parts = [
        (
            e.matrix(columns).astype(np.float16),
            np.pad(same_word(e.lemmas), ((0, 0), (0, longest - len(e.texts)))),
            np.ones(len(e.texts), bool),
            e.right_word,
            e.right_form if e.right_form.any() else e.right_word,
        )
        for e in examples
    ]
    return [pad_sequence(list(map(torch.from_numpy, part)), batch_first=True) for part in zip(*parts, strict=True)]
