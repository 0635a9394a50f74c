"""Fetch a file. A pinned one is resumed and checked. Nothing but its name leaves the machine."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import IO

import httpx2

from yakugo.errors import SetupError
from yakugo.model.source import ModelFile

TIMEOUT = httpx2.Timeout(120, connect=5)
CHUNK_BYTES = 1 << 20
REMEDY = "Run `yakugo setup` when you are online, or `yakugo setup --from FOLDER`."


def download(what: str, url: str, file: ModelFile, path: Path, on_bytes: Callable[[int], None]) -> None:
    """Add to `path` what an earlier try did not get."""
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise SetupError(f"{what} is not set up, and HF_HUB_OFFLINE forbids its download. {REMEDY}")
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as output:
        on_bytes(output.tell())
        if output.tell() < file.size:
            _fetch(what, url, output, lambda: on_bytes(min(output.tell(), file.size)), REMEDY)
    if not _is_intact(file, path):
        path.unlink()
        raise SetupError(f"the download of {file.name} was damaged on its way. Run `yakugo setup` again.")


def download_latest(what: str, url: str, path: Path, most_bytes: int) -> None:
    """A file that is not pinned, so the caller must check it."""

    def on_chunk() -> None:
        if output.tell() > most_bytes:
            raise SetupError(f"the download of {what} is over the limit of {most_bytes // 10**6} MB.")

    with path.open("wb") as output:
        _fetch(what, url, output, on_chunk, "Fetch it yourself, and give the file.")


def _fetch(what: str, url: str, output: IO[bytes], on_chunk: Callable[[], None], remedy: str) -> None:
    rest = {"Range": f"bytes={output.tell()}-"} if output.tell() else {}
    try:
        # httpx2 takes proxies from the environment and certificates from the system.
        with httpx2.stream("GET", url, headers=rest, follow_redirects=True, timeout=TIMEOUT) as response:
            if response.raise_for_status().status_code != httpx2.codes.PARTIAL_CONTENT:
                output.truncate(output.seek(0))
            for chunk in response.iter_bytes(CHUNK_BYTES):
                output.write(chunk)
                on_chunk()
    # A proxy that httpx2 cannot use, such as a SOCKS one, raises one of the last two.
    except (httpx2.HTTPError, httpx2.InvalidURL, ImportError, ValueError) as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise SetupError(f"cannot download {what} ({cause}). {remedy}") from error


def check_given(url: str, file: ModelFile, path: Path) -> None:
    """Check a file that the user brought instead."""
    if not path.is_file() or not _is_intact(file, path):
        fault = "is not the file that yakugo needs" if path.exists() else "is missing"
        raise SetupError(f"{path} {fault}. Get it from {url}")


def _is_intact(file: ModelFile, path: Path) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256
