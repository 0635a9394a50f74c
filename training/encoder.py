"""LaBSE, which puts a text and its translations near each other. It only serves to make the word vectors."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional
from tqdm import tqdm

from yakugo.model.download import download
from yakugo.model.install import hub_url
from yakugo.model.source import TOKENIZER_FILE, WEIGHTS_FILE, ModelFile, ModelSource

HEAD_FILE = "2_Dense/model.safetensors"
LABSE = ModelSource(
    "sentence-transformers/LaBSE",
    "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    (
        ModelFile(TOKENIZER_FILE, 9621556, "d09046654dc5151fc313613f16768b6ecc1e5e3bddbc9c8aca209a5f23fe3cd3"),
        ModelFile(WEIGHTS_FILE, 1883734344, "77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f"),
        ModelFile(HEAD_FILE, 2362528, "f866c945fa2147ce4940c8ead0b4b20af4217e0f4664bd35f41c2a0967c4fe77"),
    ),
)
LAYERS, HEADS, WIDTH = 12, 12, 768
BATCH_TOKENS = 1024


class Encoder:
    def __init__(self, folder: Path) -> None:
        for file in LABSE.files:
            download(LABSE.name, hub_url(LABSE, file), file, folder / file.name, lambda _: None)
        weights = load_file(folder / WEIGHTS_FILE) | load_file(folder / HEAD_FILE)
        self._weights = {name: weight.bfloat16() for name, weight in weights.items()}
        self._tokenizer = Tokenizer.from_file(folder / TOKENIZER_FILE).compile()

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text."""
        tokens = [list(self._tokenizer.encode(text).ids) for text in texts]
        by_length = defaultdict(list)
        for at, ids in enumerate(tokens):
            by_length[len(ids)].append(at)
        batches = [batch for n, rows in by_length.items() for batch in torch.tensor(rows).split(BATCH_TOKENS // n)]
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        for batch in tqdm(batches, LABSE.name, mininterval=10):
            vectors[batch.numpy()] = self._encode(torch.tensor([tokens[at] for at in batch])).numpy()
        return vectors

    def _encode(self, tokens: Any) -> Any:
        word, position, kind = (
            self._weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        hidden = self._norm(word[tokens] + position[: tokens.shape[1]] + kind[0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            heads = (
                self._linear(hidden, f"{layer}.attention.self.{name}").unflatten(2, (HEADS, -1)).transpose(1, 2).float()
                for name in ("query", "key", "value")
            )
            attended = functional.scaled_dot_product_attention(*heads).bfloat16().transpose(1, 2).flatten(2)
            hidden = self._added(hidden, attended, f"{layer}.attention.output")
            widened = functional.gelu(self._linear(hidden, f"{layer}.intermediate.dense"))
            hidden = self._added(hidden, widened, f"{layer}.output")
        pooled = self._linear(hidden[:, 0], "pooler.dense").tanh()
        return functional.normalize(self._linear(pooled, "linear").tanh().float())

    def _added(self, hidden: Any, more: Any, name: str) -> Any:
        return self._norm(hidden + self._linear(more, f"{name}.dense"), name)

    def _linear(self, x: Any, name: str) -> Any:
        return functional.linear(x, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, x: Any, name: str) -> Any:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, (WIDTH,), scale, shift, 1e-12)
