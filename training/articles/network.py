"""ModernBERT's lower layers in PyTorch, with the adapter and the head that are learned. It mirrors `model.graph`."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn import functional

from yakugo.articles.slots import KINDS
from yakugo.model.source import ADAPTED_LAYERS, ADAPTED_PARTS, CONFIG_FILE, LOWER_LAYERS, WEIGHTS_FILE

RANK = 16
HEAD_WIDTH = 256
UNSEEN = -1e4


class Network:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8"))
        weights = load_file(folder / WEIGHTS_FILE)
        self._weights = {name: weight.bfloat16() if weight.dim() > 1 else weight for name, weight in weights.items()}
        self._layer = torch.compile(_layer, dynamic=False)
        width = self._config["hidden_size"]
        self.learned = {
            "head.in": torch.randn(2 * width, HEAD_WIDTH) * 0.02,
            "head.in bias": torch.zeros(HEAD_WIDTH),
            "head.out": torch.randn(HEAD_WIDTH, len(KINDS) + 1) * 0.02,
            "head.out bias": torch.tensor([2.0, -1, 0, 1]),
        }
        for name in (f"{layer}.{part}" for layer in ADAPTED_LAYERS for part in ADAPTED_PARTS):
            outputs, inputs = weights[f"model.layers.{name}.weight"].shape
            self.learned[f"{name}.down"] = torch.randn(inputs, RANK) / inputs**0.5
            self.learned[f"{name}.up"] = torch.zeros(RANK, outputs)
        for weight in self.learned.values():
            weight.requires_grad_()

    def logits(self, tokens: Any, positions: Any, firsts: Any) -> Any:
        """Several drafts share each row of `tokens`. `firsts` index all rows as one."""
        config, weights = self._config, self._weights
        drafts = (positions == 0).cumsum(1)
        visible = (drafts[:, :, None] == drafts[:, None])[:, None]
        near = (positions[:, :, None] - positions[:, None]).abs()[:, None] <= config["local_attention"] // 2
        size = config["hidden_size"] // config["num_attention_heads"]
        views = {}
        for kind, seen in (("global", visible), ("local", visible & near)):
            angles = positions[:, None, :, None] * config[f"{kind}_rope_theta"] ** (-torch.arange(0, size, 2) / size)
            views[kind] = (angles.cos(), angles.sin(), torch.where(seen, 0, UNSEEN))
        embedded = weights["model.embeddings.tok_embeddings.weight"][tokens].float()
        hidden = _norm(embedded, weights["model.embeddings.norm.weight"])
        for number in range(LOWER_LAYERS):
            name = f"model.layers.{number}"
            adapters = [
                [self.learned[f"{number}.{part}.{side}"] for side in ("down", "up") if number in ADAPTED_LAYERS]
                for part in ADAPTED_PARTS
            ]
            linears = [
                (weights[f"{name}.{part}.weight"], *own) for part, own in zip(ADAPTED_PARTS, adapters, strict=True)
            ]
            norms = weights.get(f"{name}.attn_norm.weight"), weights[f"{name}.mlp_norm.weight"]
            view = views["local" if number % config["global_attn_every_n_layers"] else "global"]
            hidden = self._layer(hidden, norms, linears, *view)
        rows = hidden.flatten(0, 1)
        read = _norm(torch.stack([rows[firsts - 1], rows[firsts]], 1), None).flatten(1)
        inner = functional.relu(read @ self.learned["head.in"] + self.learned["head.in bias"])
        return inner @ self.learned["head.out"] + self.learned["head.out bias"]


def _layer(hidden: Any, norms: Any, linears: Any, cos: Any, sin: Any, bias: Any) -> Any:
    def rotated(x: Any) -> Any:
        first, second = x.chunk(2, -1)
        return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).bfloat16()

    size = 2 * cos.shape[-1]
    normed = hidden if norms[0] is None else _norm(hidden, norms[0])
    query, key, value = _linear(normed, *linears[0]).unflatten(2, (3, -1, size)).permute(2, 0, 3, 1, 4)
    shares = ((rotated(query) @ rotated(key).mT).float() / size**0.5 + bias).softmax(-1)
    hidden = hidden + _linear((shares.bfloat16() @ value).transpose(1, 2).flatten(2), *linears[1])
    signal, gate = _linear(_norm(hidden, norms[1]), *linears[2]).chunk(2, -1)
    return hidden + _linear(functional.gelu(signal) * gate, *linears[3])


def _linear(x: Any, weight: Any, down: Any = None, up: Any = None) -> Any:
    x = x.bfloat16()
    plain = functional.linear(x, weight)
    return plain if down is None else plain + x @ down.bfloat16() @ up.bfloat16()


def _norm(x: Any, scale: Any) -> Any:
    return functional.layer_norm(x, x.shape[-1:], scale)
