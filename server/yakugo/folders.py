"""Where yakugo keeps things."""

import os
from pathlib import Path

import platformdirs

SHIPPED_DATA = Path(__file__).parent / "data"


def home() -> Path:
    """The folder for what the user made. Nothing in it can be built again."""
    return _folder("YAKUGO_HOME") or platformdirs.user_data_path("yakugo", appauthor=False)


def cache() -> Path:
    """The folder for what can be fetched or built again."""
    return _folder("YAKUGO_CACHE") or platformdirs.user_cache_path("yakugo", appauthor=False)


def _folder(variable: str) -> Path | None:
    return Path(value).expanduser().absolute() if (value := os.environ.get(variable)) else None
