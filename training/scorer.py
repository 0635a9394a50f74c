"""Fit the scorer's weights to examples, and tell how well they rank others."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from training.examples import Example
from yakugo.ranking.features import MODEL_PREFIX
from yakugo.ranking.ranker import best_forms
from yakugo.ranking.scorer import Scorer, matrix

HIDDEN_UNITS = 96
EPOCHS = 14
BATCH = 48
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.05
DROPOUT = 0.1


def fit(examples: Sequence[Example], with_model: bool) -> dict[str, NDArray[Any]]:
    """Raise the probability of the translator's word, and within that of their very form."""
    names = {name for example in examples for option in example.options for name in option.features}
    features = sorted(name for name in names if with_model or not name.startswith(MODEL_PREFIX))
    columns = {name: column for column, name in enumerate(features)}
    tensors = [_tensors(example, columns) for example in examples]
    torch.manual_seed(0)
    weights = {
        "hidden": torch.randn(len(features), HIDDEN_UNITS) * 0.1,
        "bias": torch.zeros(HIDDEN_UNITS),
        "output": torch.randn(HIDDEN_UNITS) * 0.1,
        "direct": torch.zeros(len(features)),
    }
    optimizer = torch.optim.AdamW([w.requires_grad_() for w in weights.values()], weight_decay=WEIGHT_DECAY)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(tensors)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=len(batches))
    for batch in batches:
        rows, right_word, right_form = map(torch.cat, zip(*(tensors[at] for at in batch), strict=True))
        owner = torch.repeat_interleave(torch.tensor([len(tensors[at][0]) for at in batch]))
        hidden = torch.dropout(torch.relu(rows @ weights["hidden"] + weights["bias"]), DROPOUT, train=True)
        odds = (hidden @ weights["output"] + rows @ weights["direct"]).double().exp()
        total, word, form = (
            odds.new_zeros(len(batch)).index_add(0, owner, odds * wanted) for wanted in (1, right_word, right_form)
        )
        loss = (2 * total.log() - word.log() - form.log()).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return {"features": np.array(features), **{name: w.detach().numpy() for name, w in weights.items()}}


def _tensors(example: Example, columns: dict[str, int]) -> tuple[Any, Any, Any]:
    texts = [option.text.lower() for option in example.options]
    right_word = [text in example.accepted for text in texts]
    right_form = [text == example.problem.answer.lower() for text in texts]
    rows = torch.from_numpy(matrix([option.features for option in example.options], columns))
    return rows, torch.tensor(right_word), torch.tensor(right_form if any(right_form) else right_word)


def report(scorer: Scorer, examples: Sequence[Example]) -> str:
    """The share of first offers that are the translator's word, and their very form."""
    outcomes = defaultdict(list)
    for problem, options, accepted in examples:
        first = best_forms(options, scorer.probabilities([option.features for option in options]))[0].text.lower()
        for kind in ("all", problem.kind):
            outcomes[kind].append((first in accepted, first == problem.answer.lower()))
    return "  ".join(
        "{} {:.1f}/{:.1f} (n={})".format(kind, *100 * np.mean(rows, axis=0), len(rows))
        for kind, rows in sorted(outcomes.items())
    )
