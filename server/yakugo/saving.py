"""Write files whole or not at all, and never over what they were made from."""

import os
import shutil
import uuid
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path

from yakugo.errors import InputError


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, through any symbolic link, and keep its permissions."""
    target = path.resolve()
    # Not from `tempfile`, whose access rights Windows would keep: a file in a shared folder would become private.
    draft = target.with_name(f".yakugo-{uuid.uuid4().hex[:12]}.tmp")
    try:
        try:
            with open(draft, "xb", opener=partial(os.open, mode=0o600 if target.exists() else 0o666)) as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write ({error.strerror}). The file is as it was.") from error


def format_of(path: Path, formats: Sequence[str]) -> str:
    """The one that the suffix names, or else the first."""
    suffix = path.suffix.lower().lstrip(".")
    return next((name for name in formats if name == {"jsonl": "json", "htm": "html"}.get(suffix, suffix)), formats[0])


def save_results(texts: Mapping[Path, str], inputs: Iterable[str]) -> None:
    """Write them in UTF-8, unless one would replace what they were made from."""
    read = [Path(name) for name in inputs if Path(name).exists()]
    for path in texts:
        if path.exists() and any(map(path.samefile, read)):
            raise InputError(f"{path}: this is one of the inputs, so nothing was written. Choose another name.")
    for path, text in texts.items():
        replace_file(path, text.encode())


def create_file(path: Path, data: bytes) -> Path:
    """Under that name or, if it is taken, with the first free number before its suffix."""
    for free in chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2))):
        try:
            free.touch(exist_ok=False)
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"{free}: cannot write ({error.strerror}).") from error
    try:
        replace_file(free, data)
    except InputError:
        free.unlink()
        raise
    return free
