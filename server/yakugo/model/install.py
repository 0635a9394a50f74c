"""Fetch the model's files, check them and convert them. Nothing but the files' names leaves the machine."""

import hashlib
import os
import shutil
from pathlib import Path

import httpx2

from yakugo.cache import build_once
from yakugo.errors import SetupError
from yakugo.model.source import GRAPH_FILE, TOKENIZER_FILE, ModelFile, ModelSource
from yakugo.progress import Progress

HUB = "https://huggingface.co"
TIMEOUT = httpx2.Timeout(120, connect=5)
CHUNK_BYTES = 1 << 20


def install(source: ModelSource, progress: Progress, files: Path | None = None) -> None:
    """Set the model up, from the hub or from a folder of its `files`."""

    def build(draft: Path) -> None:
        downloads = draft / "downloads"
        for file in source.files:
            if files:
                _check_given(source, file, files / file.name)
            else:
                _download(source, file, downloads / file.name, progress)
        from yakugo.model.graph import convert

        convert(files or downloads, draft / GRAPH_FILE, progress)
        shutil.copyfile((files or downloads) / TOKENIZER_FILE, draft / TOKENIZER_FILE)
        shutil.rmtree(downloads, ignore_errors=True)

    build_once(source.folder, build, progress)


def _check_given(source: ModelSource, file: ModelFile, path: Path) -> None:
    if not path.is_file() or not _is_intact(file, path):
        fault = "is not the file that yakugo needs" if path.exists() else "is missing"
        raise SetupError(f"{path} {fault}. Get it from {_url(source, file)}")


def _download(source: ModelSource, file: ModelFile, path: Path, progress: Progress) -> None:
    """Add to `path` what an earlier try did not get."""
    remedy = "Run `yakugo setup` when you are online, or `yakugo setup --from FOLDER`."
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise SetupError(f"the model is not set up, and HF_HUB_OFFLINE forbids its download. {remedy}")
    step = f"Downloading {source.name} ({source.megabytes} MB, once)"
    earlier = sum(other.size for other in source.files[: source.files.index(file)])
    total = sum(other.size for other in source.files)
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as output:
        progress(step, (earlier + output.tell()) / total)
        try:
            if output.tell() < file.size:
                rest = {"Range": f"bytes={output.tell()}-"} if output.tell() else {}
                # httpx2 takes proxies from the environment and certificates from the system.
                with httpx2.stream(
                    "GET", _url(source, file), headers=rest, follow_redirects=True, timeout=TIMEOUT
                ) as response:
                    if response.raise_for_status().status_code != httpx2.codes.PARTIAL_CONTENT:
                        output.truncate(output.seek(0))
                    for chunk in response.iter_bytes(CHUNK_BYTES):
                        output.write(chunk)
                        progress(step, min((earlier + output.tell()) / total, 1))
        # A proxy that httpx2 cannot use, such as a SOCKS one, raises one of the last two.
        except (httpx2.HTTPError, httpx2.InvalidURL, ImportError, ValueError) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise SetupError(f"cannot download the model ({cause}). {remedy}") from error
    if not _is_intact(file, path):
        path.unlink()
        raise SetupError(f"the download of {file.name} was damaged on its way. Run `yakugo setup` again.")


def _url(source: ModelSource, file: ModelFile) -> str:
    hub = (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
    return f"{hub}/{source.repository}/resolve/{source.revision}/{file.name}"


def _is_intact(file: ModelFile, path: Path) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256
