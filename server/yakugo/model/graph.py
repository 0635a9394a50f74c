"""Convert ModernBERT's safetensors into two ONNX graphs with 8-bit weights, without PyTorch.

They read several sequences packed into one row, so that these share one sweep over the weights:

    tokens     [n]            the token ids, for the lower graph
    hidden     [1, n, width]  what that gives, for the upper graph
    positions  [n]            each token's place in its own sequence
    visible    [n, n]         for each token, those that it attends to
    masks      [m]            the indexes of the tokens to predict, for the upper graph

and the upper one gives `log_probabilities` [m, vocabulary]. The lower one may also be given an adapter's matrices, such
as "4.attn.Wo.down" [inputs, rank] and "4.attn.Wo.up" [rank, outputs].

Products run on 8-bit integers, with a scale for each token and each output. A few features are hundreds of times the
rest, and would leave those no precision. So inputs and weights are both rotated first, which keeps their product.
"""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from scipy.linalg import hadamard

from yakugo.model.source import ADAPTED_LAYERS, CONFIG_FILE, LOWER_FILE, LOWER_LAYERS, UPPER_FILE, WEIGHTS_FILE
from yakugo.progress import Progress

MAX_POSITIONS = 512
MIXED = 128
LEAST_SCALE = 1e-12
RUNTIME = "com.microsoft"  # The domain of ONNX Runtime's own operators.
EMBEDDINGS = "model.embeddings.tok_embeddings.weight"


def convert(files: Path, folder: Path, progress: Progress) -> None:
    config = json.loads((files / CONFIG_FILE).read_text(encoding="utf-8"))
    layers = range(config["num_hidden_layers"])

    def through(graph: _Graph, hidden: str, numbers: range) -> str:
        for number in numbers:
            progress("Converting the model", number / len(layers))
            hidden = graph.layer(hidden, number)
        return hidden

    with safe_open(files / WEIGHTS_FILE, "numpy") as weights:
        lower, upper = _Graph(config, weights.get_tensor), _Graph(config, weights.get_tensor)
        lower.save(through(lower, lower.embed(), layers[:LOWER_LAYERS]), "hidden", folder / LOWER_FILE)
        hidden = upper.input("hidden", TensorProto.FLOAT, 1, "n", config["hidden_size"])
        upper.save(
            upper.predict(through(upper, hidden, layers[LOWER_LAYERS:])), "log_probabilities", folder / UPPER_FILE
        )


class _Graph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, config: dict[str, Any], tensor: Callable[[str], NDArray[np.float32]]) -> None:
        self._config = config
        self._tensor = tensor
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self.input("positions", TensorProto.INT64, "n")
        self.input("visible", TensorProto.BOOL, "n", "n")
        self._first_axis = self._constant(np.array([0]))
        self._row_of_positions = self._node("Unsqueeze", "positions", self._first_axis)
        self._biases = self._attention_biases()
        self._rotations = {kind: self._rotation(config[f"{kind}_rope_theta"]) for kind in self._biases}

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def embed(self) -> str:
        tokens = self.input("tokens", TensorProto.INT64, "n")
        table = self._constant(self._tensor(EMBEDDINGS).astype(np.float16))
        rows = self._node("Cast", self._node("Gather", table, tokens), to=TensorProto.FLOAT)
        return self._norm(self._node("Unsqueeze", rows, self._first_axis), "model.embeddings.norm")

    def layer(self, hidden: str, number: int) -> str:
        name = f"model.layers.{number}"
        kind = "local" if number % self._config["global_attn_every_n_layers"] else "global"
        normed = self._norm(hidden, f"{name}.attn_norm") if number else hidden
        query, key, value = self._split(self._adapted(normed, number, "attn.Wqkv"), 3)
        heads = self._config["num_attention_heads"]
        query, key = (
            self._node("RotaryEmbedding", x, self._row_of_positions, *self._rotations[kind], domain=RUNTIME)
            for x in (query, key)
        )
        attended = self._node(
            "MultiHeadAttention",
            query,
            key,
            value,
            "",
            "",
            self._biases[kind],
            domain=RUNTIME,
            num_heads=heads,
        )
        hidden = self._node("Add", hidden, self._adapted(attended, number, "attn.Wo"))
        normed = self._norm(hidden, f"{name}.mlp_norm")
        signal, gate = self._split(self._adapted(normed, number, "mlp.Wi"), 2)
        gated = self._node("Mul", self._node("Gelu", signal), gate)
        return self._node("Add", hidden, self._adapted(gated, number, "mlp.Wo"))

    def predict(self, hidden: str) -> str:
        masks = self.input("masks", TensorProto.INT64, "m")
        masked = self._node("Gather", hidden, masks, axis=1)
        dense = self._linear(self._norm(masked, "model.final_norm"), "head.dense.weight")
        logits = self._linear(self._norm(self._node("Gelu", dense), "head.norm"), EMBEDDINGS)
        logits = self._node("Squeeze", logits, self._first_axis)
        bias = self._constant(self._tensor("decoder.bias"))
        return self._node("LogSoftmax", self._node("Add", logits, bias))

    def save(self, output: str, name: str, path: Path) -> None:
        self._nodes.append(helper.make_node("Identity", [output], [name]))
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=10)
        self._constants.clear()
        # ONNX Runtime maps weights that lie outside the graph's file, and so loads faster and in less memory.
        weights_file = path.with_suffix(".weights")
        weights_file.unlink(missing_ok=True)  # onnx would append to that of a killed run.
        onnx.save_model(model, path, save_as_external_data=True, location=weights_file.name)

    def _attention_biases(self) -> dict[str, str]:
        """In local layers, a token sees only a window of what is visible to it."""
        together = self._node("Unsqueeze", "visible", self._constant(np.array([0, 1])))
        as_column = self._constant(np.array([1, 1, -1, 1]))
        distance = self._node("Sub", self._node("Reshape", "positions", as_column), "positions")
        reach = self._constant(np.array(self._config["local_attention"] // 2 + 1))
        near = self._node("And", together, self._node("Less", self._node("Abs", distance), reach))
        seen, unseen = (self._constant(np.array(bias, np.float32)) for bias in (0, -1e4))
        return {
            "global": self._node("Where", together, seen, unseen),
            "local": self._node("Where", near, seen, unseen),
        }

    def _rotation(self, base: float) -> list[str]:
        size = self._config["hidden_size"] // self._config["num_attention_heads"]
        angles = np.outer(np.arange(MAX_POSITIONS), base ** (-np.arange(0, size, 2) / size))
        return [self._constant(table.astype(np.float32)) for table in (np.cos(angles), np.sin(angles))]

    def _adapted(self, x: str, layer: int, part: str) -> str:
        """Unless an adapter is given, its matrices have rank 0 and add nothing."""
        name = f"model.layers.{layer}.{part}.weight"
        plain = self._linear(x, name)
        if layer not in ADAPTED_LAYERS:
            return plain
        outputs, inputs = self._tensor(name).shape
        for side, shape in (("down", (inputs, 0)), ("up", (0, outputs))):
            matrix = self.input(f"{layer}.{part}.{side}", TensorProto.FLOAT, *(size or "rank" for size in shape))
            self._constants.append(numpy_helper.from_array(np.zeros(shape, np.float32), matrix))
            x = self._node("MatMul", x, matrix)
        return self._node("Add", plain, x)

    def _linear(self, x: str, name: str) -> str:
        weight = self._tensor(name)
        outputs, inputs = weight.shape
        mixer = _mixer(math.gcd(inputs, MIXED))
        weight = (weight.reshape(-1, len(mixer)) @ mixer).reshape(outputs, inputs)
        scales = np.maximum(np.abs(weight).max(axis=1), LEAST_SCALE) / 127
        groups = self._node("Reshape", x, self._constant(np.array([-1, len(mixer)])))
        mixed = self._node("MatMul", groups, self._constant(mixer))
        mixed = self._node("Reshape", mixed, self._constant(np.array([1, -1, inputs])))
        largest = self._node("ReduceMax", self._node("Abs", mixed), self._constant(np.array([-1])))
        step, zero = self._constant(np.array(1 / 127, np.float32)), self._constant(np.array(128, np.uint8))
        product = self._node(
            "MatMulIntegerToFloat",
            self._node("QuantizeLinear", self._node("Div", mixed, largest), step, zero),
            # Unsigned, since signed weights overflow on a processor without VNNI.
            self._constant((np.rint(weight.T / scales) + 128).astype(np.uint8)),
            *(step, self._constant(scales), zero, zero),
            domain=RUNTIME,
        )
        return self._node("Mul", product, largest)

    def _norm(self, x: str, name: str) -> str:
        scale = self._constant(self._tensor(f"{name}.weight"))
        return self._node("LayerNormalization", x, scale, epsilon=self._config["norm_eps"])

    def _split(self, x: str, parts: int) -> list[str]:
        names = [f"{x}_{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [x], names, axis=-1, num_outputs=parts))
        return names

    def _node(self, operator: str, *inputs: str, domain: str = "", **attributes: float) -> str:
        name = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], None, None, domain, None, **attributes))
        return name

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name


def _mixer(size: int) -> NDArray[np.float32]:
    """A rotation that spreads each feature evenly over its group."""
    signs = np.random.default_rng(0).choice([-1, 1], (size, 1))
    return np.asarray(hadamard(size) * signs / math.sqrt(size), np.float32)
