"""Which models we use, and where they lie once they are set up. Light enough to import anywhere."""

from pathlib import Path
from typing import NamedTuple

from yakugo import folders

GRAPH_FORMAT = 4  # Raise it when `graph.py` changes what it writes.
LOWER_FILE, UPPER_FILE = "lower.onnx", "upper.onnx"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "model.safetensors"
CONFIG_FILE = "config.json"

# The lower layers can run alone, and with an adapter: a pair of thin matrices beside each of these parts.
LOWER_LAYERS = 16
ADAPTED_LAYERS = range(4, LOWER_LAYERS)
ADAPTED_PARTS = ("attn.Wqkv", "attn.Wo", "mlp.Wi", "mlp.Wo")
ARTICLE_ADAPTER = folders.SHIPPED_DATA / "articles.npz"


class ModelFile(NamedTuple):
    name: str
    size: int
    sha256: str


class ModelSource(NamedTuple):
    """A pinned revision on the Hugging Face hub."""

    repository: str
    revision: str
    files: tuple[ModelFile, ...]

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / 1e6)

    @property
    def folder(self) -> Path:
        """Where the converted model lies. It exists only once it is whole."""
        return folders.cache() / f"model-{GRAPH_FORMAT}-{self.revision[:8]}"


MODERNBERT = ModelSource(
    "answerdotai/ModernBERT-base",
    "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    (
        ModelFile(CONFIG_FILE, 1193, "1609d59e627c33eaed524b4f01e546d42e84190a079a5a5ded84b212c41c324f"),
        ModelFile(TOKENIZER_FILE, 2132967, "9fd55248d51d33976b324fc11592e28071da7d41e0e9401dfb7082e30574b7b1"),
        ModelFile(WEIGHTS_FILE, 598635032, "340ac08b74eef0d7bdec2d7981a6a3d4249bf0e6aab60634b72ad02c2b8023a9"),
    ),
)


class TaggerSource(NamedTuple):
    """A pinned spaCy pipeline in a conda channel."""

    channel: str
    name: str
    version: str
    file: ModelFile

    @property
    def megabytes(self) -> int:
        return round(self.file.size / 1e6)

    @property
    def folder(self) -> Path:
        """It exists only once it is whole."""
        return folders.cache() / f"tagger-{self.name}-{self.version}"

    @property
    def pipeline(self) -> Path:
        return self.folder / "package" / "site-packages" / self.name / f"{self.name}-{self.version}"


TAGGER = TaggerSource(
    "conda-forge",
    "en_core_web_sm",
    "3.8.0",
    ModelFile(
        "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
        12733133,
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    ),
)
