"""Train the small context model: `python -m training.small_model DATA`.

It learns to tell each content word from the others of its batch. So its scores leave out how common a word is.
"""

import argparse
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional
from tqdm import tqdm

from training import quantised
from training.links import read_pairs
from training.splitter import paragraphs
from yakugo import installation
from yakugo.progress import silent
from yakugo.ranking.small_model import EDGE, FAR, NEAR, STOPS, UNKNOWN, WEIGHTS, parts
from yakugo_corpus import tokens

SPOKEN_CORPORA = ("tatoeba", "ami", "talpco")  # The running text has few questions, and little "I" and "you".
SPOKEN_REPEATS = 3
LEMMAS, ENDINGS = 9000, 120
WIDTH, HIDDEN = 64, 384
BATCH, STEPS = 1024, 22_000
LEARNING_RATE = 4e-3
LEVELS = 10  # Of a stored weight, in each standard deviation.


def texts(data: Path) -> Iterator[str]:
    yield from paragraphs(data)
    for corpus in SPOKEN_CORPORA:
        yield from [pair.english for pair in read_pairs(data, corpus)] * SPOKEN_REPEATS


class Text:
    """All tokens as rows of lemmas and endings, with the places of those to predict."""

    def __init__(self, lines: Iterable[str]) -> None:
        numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
        stream = array("i", [numbers[""]] * FAR)
        for line in lines:
            stream.extend(map(numbers.__getitem__, [*tokens.split(line), ""]))
        stream.extend([0] * FAR)
        self.tokens = np.frombuffer(stream, np.int32)
        lexicon = installation.open_lexicon(silent)
        analyses = [parts(tokens.fold(token), lexicon) for token in numbers]
        hits = np.bincount(self.tokens).tolist()
        self.lemmas, lemma_rows = _rows([each.lemma for each in analyses], hits, LEMMAS)
        self.endings, ending_rows = _rows([each.ending for each in analyses], hits, ENDINGS)
        self._rows = torch.tensor([lemma_rows, ending_rows]).T.contiguous()
        self._rows[0] = EDGE
        self._stops = torch.tensor([token in ("", *STOPS) for token in numbers])
        is_content = [
            t.islower() and a.ending not in ("closed", "number") for t, a in zip(numbers, analyses, strict=True)
        ]
        self.places = np.flatnonzero(np.array(is_content)[self.tokens])

    def batch(self, places: NDArray[np.int64]) -> tuple[Any, Any]:
        """The rows of the two sides, each running outwards to the end of its sentence, and those of the words."""
        steps = np.arange(1, FAR + 1) * np.array([[-1], [1]])
        sides = torch.from_numpy(self.tokens[places[:, None, None] + steps]).long()
        is_stop = self._stops[sides]
        passed = is_stop.cumsum(dim=2)
        passed[:, 1] -= is_stop[:, 1].long()
        return self._rows[sides * (passed == 0)], self._rows[torch.from_numpy(self.tokens[places]).long()]


def _rows(names: Sequence[str], hits: Sequence[int], size: int) -> tuple[list[str], list[int]]:
    totals: Counter[str] = Counter()
    for name, count in zip(names, hits, strict=True):
        totals[name] += count
    kept = ["<edge>", "<unknown>", *(name for name, _ in totals.most_common(size - 2))]
    rows = {name: row for row, name in enumerate(kept)}
    return kept, [rows.get(name, UNKNOWN) for name in names]


def train(text: Text) -> dict[str, Any]:
    torch.manual_seed(0)
    shapes = {
        **dict.fromkeys(("lemma in", "lemma out"), (LEMMAS, WIDTH)),
        **dict.fromkeys(("ending in", "ending out"), (ENDINGS, WIDTH)),
        "first": (HIDDEN, 2 * (NEAR + 1) * WIDTH),
        "second": (HIDDEN, HIDDEN),
        **dict.fromkeys(("first bias", "second bias"), (HIDDEN,)),
        "output": (WIDTH, HIDDEN),
    }
    weights = {name: (torch.randn(shape) * 0.05).requires_grad_() for name, shape in shapes.items()}
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=STEPS, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    order = np.resize(np.random.default_rng(0).permutation(text.places), (STEPS, BATCH))
    for places in (steps := tqdm(order, "Small model", mininterval=30)):
        loss = _loss(weights, *text.batch(places))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        steps.set_postfix(loss=loss.item(), refresh=False)
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _loss(weights: dict[str, Any], sides: Any, words: Any) -> Any:
    def embedded(rows: Any, way: str) -> Any:
        lemmas, endings = (weights[f"{kind} {way}"] for kind in ("lemma", "ending"))
        bags = (rows + torch.tensor([0, LEMMAS])).flatten(1)
        return functional.embedding_bag(bags, torch.cat([lemmas, endings]), mode="sum")

    near = embedded(sides[:, :, :NEAR].reshape(-1, 1, 2), "in").view(len(words), -1)
    far = embedded(sides[:, :, NEAR:].reshape(-1, FAR - NEAR, 2), "in").view(len(words), -1) / (FAR - NEAR)
    with torch.autocast("cpu", torch.bfloat16):
        hidden = functional.linear(torch.cat([near, far], dim=1), weights["first"], weights["first bias"]).relu()
        hidden = hidden + functional.linear(hidden, weights["second"], weights["second bias"]).relu()
        scores = functional.linear(hidden, weights["output"]) @ embedded(words[:, None], "out").T
    return functional.cross_entropy(scores.float(), torch.arange(len(words)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds english/ and parallel/")
    text = Text(texts(parser.parse_args().data))
    stored = {"lemmas": text.lemmas, "endings": text.endings} | quantised.stored(train(text), LEVELS)
    np.savez_compressed(WEIGHTS, allow_pickle=False, **stored)


if __name__ == "__main__":
    main()
