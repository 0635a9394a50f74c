"""Run the converted model: what would stand in the blanks of a text?"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from yakugo.errors import GaveWayError, SetupError
from yakugo.model.source import LOWER_FILE, TOKENIZER_FILE, UPPER_FILE

MAX_THREADS = 4  # A sentence is too little work to share among more.

Rows = NDArray[np.float32]


class Cloze(NamedTuple):
    """Token ids, and the indexes of the masks among them that are to be predicted."""

    tokens: Sequence[int]
    blanks: Sequence[int]


class MaskedModel:
    def __init__(self, folder: Path) -> None:
        # ONNX Runtime reports its use to its makers unless this is set before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, MAX_THREADS)
        # Threads that spin while they wait keep the cores from the editor, and gain nothing here.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # It finds nothing.
        options.enable_mem_pattern = False  # It would keep a plan for each length of input.
        options.log_severity_level = 4  # Errors are raised; this only stops them being printed too.
        try:
            self._lower, self._upper = (
                onnxruntime.InferenceSession(
                    folder / name, options, providers=["CPUExecutionProvider"], enable_fallback=False
                )
                for name in (LOWER_FILE, UPPER_FILE)
            )
            self._tokenizer = Tokenizer.from_file(folder / TOKENIZER_FILE).compile()
        except Exception as error:  # Neither library has a base class of its own.
            raise SetupError(f"the model in {folder} is damaged. Run `yakugo setup`.") from error
        self.opening, self.mask, self.closing = self._tokenizer.encode("[MASK]").ids
        self._running = onnxruntime.RunOptions()
        self._running.log_severity_level = 4
        # Otherwise the 100 MB that one large pass takes would be kept for good.
        self._running.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")

    def encode(self, text: str) -> list[int]:
        """The text's token ids. A "[MASK]" in it is only text."""
        return list(self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)

    def decode(self, token: int) -> str:
        return self._tokenizer.decode([token])

    def predict(self, clozes: Sequence[Cloze]) -> list[Rows]:
        """For each cloze, the log-probabilities of all tokens, in a row for each of its blanks."""
        return by_cloze(self.run(*self._packed(clozes)), clozes)

    def adapted(self, clozes: Sequence[Cloze], adapter: Mapping[str, Rows]) -> list[Rows]:
        """For each cloze, what the lower layers make of its "blanks" with an adapter."""
        tokens, positions, visible, blanks = self._packed(clozes)
        inputs = {"tokens": _ids(tokens), "positions": _ids(positions), "visible": visible, **adapter}
        return by_cloze(self._call(self._lower, inputs)[0, blanks], clozes)

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: NDArray[np.bool], masks: Sequence[int]
    ) -> Rows:
        """The graphs themselves, as `graph.py` describes them."""
        shared = {"positions": _ids(positions), "visible": visible}
        hidden = self._call(self._lower, shared | {"tokens": _ids(tokens)})
        return self._call(self._upper, shared | {"hidden": hidden, "masks": _ids(masks)})

    def give_way(self, gives_way: bool) -> None:
        """From any thread. While it is set, each pass raises `GaveWayError` within a millisecond or two."""
        self._running.terminate = gives_way

    def _call(self, session: Any, inputs: Mapping[str, NDArray[Any]]) -> Rows:
        try:
            rows: Rows = session.run(None, inputs, self._running)[0]
        except Exception:  # ONNX Runtime has no class for it.
            if self._running.terminate:
                raise GaveWayError from None
            raise
        return rows

    def _packed(self, clozes: Sequence[Cloze]) -> tuple[list[int], list[int], NDArray[np.bool], list[int]]:
        tokens: list[int] = []
        positions: list[int] = []
        blanks: list[int] = []
        for cloze in clozes:
            blanks += (len(tokens) + 1 + blank for blank in cloze.blanks)
            tokens += (self.opening, *cloze.tokens, self.closing)
            positions += range(len(cloze.tokens) + 2)
        sequences = np.cumsum(np.array(positions) == 0)
        return tokens, positions, sequences[:, None] == sequences, blanks


def _ids(numbers: Sequence[int]) -> NDArray[np.int64]:
    return np.array(numbers, np.int64)


def by_cloze(rows: Rows, clozes: Sequence[Cloze]) -> list[Rows]:
    return np.split(rows, np.cumsum([len(cloze.blanks) for cloze in clozes[:-1]], dtype=int))
