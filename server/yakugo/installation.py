"""Set up and open the dictionary and the model. Importing this loads nothing heavy."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from yakugo.errors import SetupError
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.source import MODERNBERT
from yakugo.progress import Progress, silent

if TYPE_CHECKING:
    from yakugo.lexicon.database import Lexicon
    from yakugo.model.masked import MaskedModel


def set_up(progress: Progress = silent, model_files: Path | None = None) -> None:
    """Do now what the first suggestion would otherwise wait for, and build again what is damaged.

    `model_files` is a folder to take the model from instead of the network.
    """
    open_lexicon(progress)
    set_up_model(progress, model_files)
    try:
        open_model()
    except SetupError:
        _discard(MODERNBERT.folder)
        set_up_model(progress, model_files)
        open_model()


def has_lexicon() -> bool:
    return lexicon_folder().exists()


def set_up_lexicon(progress: Progress) -> None:
    if not has_lexicon():
        from yakugo.lexicon.build import install

        install(progress)


def open_lexicon(progress: Progress) -> "Lexicon":
    """It needs no network, so a missing or damaged one is simply built."""
    set_up_lexicon(progress)
    from yakugo.lexicon.database import Lexicon

    try:
        return Lexicon(lexicon_folder())
    except SetupError:
        _discard(lexicon_folder())
        set_up_lexicon(progress)
        return Lexicon(lexicon_folder())


def has_model() -> bool:
    return MODERNBERT.folder.exists()


def set_up_model(progress: Progress, files: Path | None = None) -> None:
    if not has_model():
        from yakugo.model.install import install

        install(MODERNBERT, progress, files)


def open_model() -> "MaskedModel":
    from yakugo.model.masked import MaskedModel

    return MaskedModel(MODERNBERT.folder)


def _discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
