"""Set up and open the dictionary, the model and the tagger. Importing this loads nothing heavy."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from yakugo import cache
from yakugo.errors import SetupError
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.source import MODERNBERT, TAGGER
from yakugo.progress import Progress, log_warning, silent
from yakugo_corpus.errors import CorpusError

if TYPE_CHECKING:
    from yakugo.lexicon.database import Lexicon
    from yakugo.model.masked import MaskedModel
    from yakugo_corpus.tagger import Tagger


def set_up(
    progress: Progress = silent, model_files: Path | None = None, warn: Callable[[str], None] = log_warning
) -> None:
    """Do now what the first suggestion would otherwise wait for, and build again what is damaged.

    `model_files` is a folder to take the model and the tagger from instead of the network. Only a corpus
    needs the tagger, so `warn` is told if it cannot be had.
    """
    for folder in (lexicon_folder(), MODERNBERT.folder, TAGGER.folder):
        if folder.is_dir() and not cache.is_whole(folder, reads_all=True):
            cache.condemn(folder)
    open_lexicon(progress)
    set_up_model(progress, model_files)
    open_model()
    try:
        open_tagger(progress, model_files)
    except SetupError as error:
        warn(f"a corpus cannot be tagged yet: {error}")


def has_lexicon() -> bool:
    return cache.is_whole(lexicon_folder())


def set_up_lexicon(progress: Progress) -> None:
    if not has_lexicon():
        from yakugo.lexicon.build import install

        install(progress)


def open_lexicon(progress: Progress) -> Lexicon:
    """It needs no network, so a missing or damaged one is simply built."""
    set_up_lexicon(progress)
    from yakugo.lexicon.database import Lexicon

    return Lexicon(lexicon_folder())


def has_model() -> bool:
    return cache.is_whole(MODERNBERT.folder)


def set_up_model(progress: Progress, files: Path | None = None) -> None:
    if not has_model():
        from yakugo.model.install import install

        install(MODERNBERT, progress, files)


def open_model() -> MaskedModel:
    from yakugo.model.masked import MaskedModel

    return MaskedModel(MODERNBERT.folder)


def has_tagger() -> bool:
    return cache.is_whole(TAGGER.folder)


def open_tagger(progress: Progress, files: Path | None = None) -> Tagger:
    """A missing or damaged one is fetched."""
    from yakugo_corpus.tagger import Tagger

    if not has_tagger():
        from yakugo.model.install import install_tagger

        install_tagger(progress, files)
    try:
        return Tagger(TAGGER.pipeline)
    except CorpusError as error:
        raise SetupError(f"{error} Run `yakugo setup`.") from error
