"""Run the converted model: what would stand in the blanks of a text?"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from yakugo.errors import SetupError
from yakugo.model.source import GRAPH_FILE, TOKENIZER_FILE

MAX_THREADS = 4  # A sentence is too little work to share among more.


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
        options.log_severity_level = 4  # Errors are raised; this only stops them being printed too.
        try:
            self._session = onnxruntime.InferenceSession(
                folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"], enable_fallback=False
            )
            self._tokenizer = Tokenizer.from_file(folder / TOKENIZER_FILE).compile()
        except Exception as error:  # Neither library has a base class of its own.
            raise SetupError(f"the model in {folder} is damaged. Run `yakugo setup`.") from error
        self.opening, self.mask, self.closing = self._tokenizer.encode("[MASK]").ids

    def encode(self, text: str) -> list[int]:
        """The text's token ids. A "[MASK]" in it is only text."""
        return list(self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)

    def decode(self, token: int) -> str:
        return self._tokenizer.decode([token])

    def predict(self, clozes: Sequence[Cloze]) -> list[NDArray[np.float32]]:
        """For each cloze, the log-probabilities of all tokens, in a row for each of its blanks."""
        tokens: list[int] = []
        positions: list[int] = []
        masks: list[int] = []
        for cloze in clozes:
            masks += (len(tokens) + 1 + blank for blank in cloze.blanks)
            tokens += (self.opening, *cloze.tokens, self.closing)
            positions += range(len(cloze.tokens) + 2)
        sequences = np.cumsum(np.array(positions) == 0)
        rows = self.run(tokens, positions, sequences[:, None] == sequences, masks)
        return np.split(rows, np.cumsum([len(cloze.blanks) for cloze in clozes[:-1]], dtype=int))

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: NDArray[np.bool], masks: Sequence[int]
    ) -> NDArray[np.float32]:
        """The graph itself, as `graph.py` describes it."""
        ids = {"tokens": tokens, "positions": positions, "masks": masks}
        inputs = {name: np.array(numbers, np.int64) for name, numbers in ids.items()}
        rows: NDArray[np.float32] = self._session.run(None, inputs | {"visible": visible})[0]
        return rows
