"""Set up the context model and spaCy's English tagger, from the network or from a folder of their files."""

import os
import shutil
from functools import partial
from pathlib import Path

from yakugo.cache import build_once
from yakugo.model.download import check_given, download
from yakugo.model.source import TAGGER, TOKENIZER_FILE, ModelFile, ModelSource
from yakugo.progress import Progress

HUB = "https://huggingface.co"


def hub_url(source: ModelSource, file: ModelFile) -> str:
    hub = (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
    return f"{hub}/{source.repository}/resolve/{source.revision}/{file.name}"


def install(source: ModelSource, progress: Progress, files: Path | None = None) -> None:
    def report(earlier: int, own: int) -> None:
        share = (earlier + own) / sum(file.size for file in source.files)
        progress(f"Downloading {source.name} ({source.megabytes} MB, once)", share)

    def build(draft: Path) -> None:
        downloads = draft / "downloads"
        for number, file in enumerate(source.files):
            url = hub_url(source, file)
            if files:
                check_given(url, file, files / file.name)
            else:
                earlier = sum(other.size for other in source.files[:number])
                download("the model", url, file, downloads / file.name, partial(report, earlier))
        from yakugo.model.graph import convert

        convert(files or downloads, draft, progress)
        shutil.copyfile((files or downloads) / TOKENIZER_FILE, draft / TOKENIZER_FILE)
        shutil.rmtree(downloads, ignore_errors=True)

    build_once(source.folder, build, progress)


def install_tagger(progress: Progress, files: Path | None = None) -> None:
    """It is not on PyPI. conda-forge has it, and its archive only needs extracting."""
    from rattler import Channel
    from rattler.package_streaming import extract

    alias, file = os.environ.get("CONDA_CHANNEL_ALIAS", "").rstrip("/"), TAGGER.file
    url = f"{Channel(f'{alias}/{TAGGER.channel}' if alias else TAGGER.channel).base_url}noarch/{file.name}"
    step = f"Downloading the English tagger ({TAGGER.megabytes} MB, once)"

    def build(draft: Path) -> None:
        archive = (files or draft) / file.name
        if files:
            check_given(url, file, archive)
        else:
            download("the tagger", url, file, archive, lambda done: progress(step, done / file.size))
        shutil.rmtree(draft / "package", ignore_errors=True)
        extract(archive, draft / "package")
        (draft / file.name).unlink(missing_ok=True)

    build_once(TAGGER.folder, build, progress)
