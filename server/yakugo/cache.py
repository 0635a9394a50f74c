"""Build a folder of the cache once, even if processes race for it or die halfway."""

from collections.abc import Callable
from pathlib import Path

from yakugo.errors import SetupError
from yakugo.progress import Progress
from yakugo_corpus.locks import locked


def build_once(folder: Path, build: Callable[[Path], None], progress: Progress) -> None:
    """Have `build` fill a draft folder, which then becomes `folder` in one step.

    So `folder` is whole if it exists.
    The draft of a killed build is handed to the next one, which can reuse its downloads.
    """
    draft = folder.with_name(f"{folder.name}.draft")
    lock = folder.with_name(f"{folder.name}.lock")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(lock, lambda: progress("Waiting for another yakugo process that is setting up", None)):
            if not folder.exists():
                draft.mkdir(exist_ok=True)
                build(draft)
                draft.rename(folder)
    except OSError as error:
        raise SetupError(
            f"cannot write to {folder.parent}: {error.strerror or error}. "
            "Make room there, or set YAKUGO_CACHE to another folder."
        ) from error
