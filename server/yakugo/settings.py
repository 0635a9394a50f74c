"""Settings, from the user's `yakugo.toml`, the editor and the project's `yakugo.toml`, in rising priority."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from yakugo import files, folders, method, saving
from yakugo.errors import InputError, SettingsError, YakugoError
from yakugo.japanese.script import has_japanese, normalize
from yakugo.web_settings import WebSettings, read_web_settings

FILE_NAME = "yakugo.toml"
GLOSSARY_FILE = "yakugo-glossary.tsv"
FORMAT = 1
MAX_SUGGESTIONS = 20
LANGUAGES = ("auto", "en", "ja")
MACRO_KINDS = ("prose", "key", "note")


@dataclass(frozen=True)
class Settings:
    keep: frozenset[str] = frozenset()  # Words that stay Japanese, in normal form. All sources add to it.
    suggestions: int = 8
    model: bool = True
    method: str = "auto"
    web: WebSettings = field(default_factory=WebSettings)
    ignored: tuple[str, ...] = ()  # A message for each source that tried to set `web`.
    remember: bool = True
    inline: bool = True
    article_hints: str = "auto"
    language: str = "auto"
    latex_macros: tuple[tuple[str, str], ...] = ()  # Each name with what its arguments are. All sources add to it.
    glossary: Path | None = None  # The project's. It is found, not set.


_RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "version": (f"{FORMAT} (a higher one needs a newer yakugo)", lambda value: value == FORMAT),
    "keep": (
        'a list of words, such as ["柔道"]',
        lambda value: isinstance(value, list) and all(isinstance(word, str) for word in value),
    ),
    "suggestions": (
        f"a whole number from 1 to {MAX_SUGGESTIONS}",
        lambda value: type(value) is int and 1 <= value <= MAX_SUGGESTIONS,
    ),
    "model": ("true or false", lambda value: isinstance(value, bool)),
    "remember": ("true or false", lambda value: isinstance(value, bool)),
    "inline": ("true or false", lambda value: isinstance(value, bool)),
    "article_hints": ('"auto", "always" or "off"', lambda value: value in ("auto", "always", "off")),
    "language": ('"auto", "en" or "ja"', lambda value: value in LANGUAGES),
    "latex_macros": (
        'a table that gives each macro "prose", "key" or "note", such as { figref = "key" }',
        lambda value: isinstance(value, dict) and all(kind in MACRO_KINDS for kind in value.values()),
    ),
    "method": (method.WANTED, method.is_method),
    "web": ("a table, which starts with the line [web]", lambda value: isinstance(value, dict)),
}
_USER_ONLY = ("model", "remember")  # A cloned project must not be able to start a download, or a record.


def user_file() -> Path:
    return folders.home() / FILE_NAME


def project_file(folder: Path, name: str = FILE_NAME) -> Path | None:
    """The nearest one in a folder or above it."""
    paths = (parent / name for parent in (folder.absolute(), *folder.absolute().parents))
    return next((path for path in paths if path != user_file() and path.is_file()), None)


def project_folder(folder: Path, root: Path | None = None) -> Path:
    """Where a project's glossary is, or else goes: beside its settings, or at the top of its repository or `root`."""
    folder = folder.absolute()
    file = project_file(folder, GLOSSARY_FILE) or project_file(folder)
    tops = (parent for parent in (folder, *folder.parents) if parent == root or (parent / ".git").exists())
    return file.parent if file else next(tops, folder)


def load_settings(
    folder: Path | None = None,
    editor: Mapping[str, Any] | None = None,
    on_error: Callable[[YakugoError], None] | None = None,
) -> Settings:
    """The settings for the documents of a folder. Cheap to call again: files are re-read when they change.

    A bad source raises `SettingsError`; with `on_error`, it is reported and the others still count.
    """

    def sources() -> Iterator[Callable[[], Mapping[str, Any]]]:
        yield partial(_read, user_file(), is_users=True)
        yield partial(_checked, editor or {}, "the editor's settings", is_users=False)
        if folder and (path := project_file(folder)):
            yield partial(_read, path, is_users=False)

    settings = Settings(glossary=project_file(folder, GLOSSARY_FILE) if folder else None)
    for source in sources():
        try:
            values = source()
        except YakugoError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            summed = {key: getattr(settings, key) + values.get(key, ()) for key in ("ignored", "latex_macros")}
            settings = replace(settings, **{**values, **summed, "keep": settings.keep.union(values.get("keep", ()))})
    return settings


def user_settings() -> Settings:
    """Those of the user's own file, or the defaults if that is bad. `load_settings` is what reports the fault."""
    return load_settings(on_error=lambda error: None)


def keep_word(word: str, keep: bool = True) -> None:
    """Add a word to `keep` in the user's file, or take it out. The rest of the file stays as it is."""
    if keep and not has_japanese(word):
        raise InputError(f'"{word}" holds no Japanese, so it is never flagged.')
    word = normalize(word.strip())
    with _editing() as document:
        same = [each for each in document.get("keep", ()) if normalize(each) == word]
        if keep and not same:
            document.setdefault("keep", []).append(word)
        for each in () if keep else same:
            document["keep"].remove(each)


def enable_web(enabled: bool) -> None:
    """Write the user's decision into their file."""
    with _editing() as document:
        document.setdefault("web", {})["enabled"] = enabled


@contextmanager
def _editing() -> Iterator[Any]:
    """Change the user's file. Its comments and layout stay as they are."""
    import tomlkit

    path = user_file()
    with folders.taking_turns(path.stem):
        _read_file(path, is_users=True)  # A bad file, or a later release's, is left alone.
        text = files.read(path).text if path.exists() else f"version = {FORMAT}\n"
        yield (document := tomlkit.parse(text))
        if document.as_string() != text:
            saving.replace_file(path, document.as_string().encode())


def _read(path: Path, is_users: bool) -> Mapping[str, Any]:
    return _read_version(path, is_users, folders.version_of(path)) if path.is_file() else {}


@lru_cache(maxsize=64)
def _read_version(path: Path, is_users: bool, version: object) -> Mapping[str, Any]:
    return _read_file(path, is_users)


def _read_file(path: Path, is_users: bool) -> Mapping[str, Any]:
    try:
        return _checked(tomllib.loads(files.read(path).text) if path.exists() else {}, str(path), is_users)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path}: this is not valid TOML: {error}.") from error


def _checked(values: Mapping[str, Any], source: str, is_users: bool) -> Mapping[str, Any]:
    if "web" in values and not is_users:
        # A cloned project can write its own file and the editor's settings, and must not make a draft leave.
        rest = _checked({key: value for key, value in values.items() if key != "web"}, source, is_users)
        return {**rest, "ignored": (f'{source}: "web" is ignored. It is read only from {user_file()}.',)}
    for key, value in sorted(values.items(), key=lambda item: item[0] != "version"):
        if key not in _RULES:
            raise SettingsError(f'{source}: there is no setting "{key}". There are: {", ".join(_RULES)}.')
        if key in _USER_ONLY and not is_users:
            raise SettingsError(f'{source}: "{key}" can only be set in {user_file()}.')
        wanted, is_valid = _RULES[key]
        if not is_valid(value):
            raise SettingsError(f'{source}: "{key}" must be {wanted}{"" if key == "web" else f", not {value!r}"}.')
    checked = {key: value for key, value in values.items() if key != "version"}
    if "web" in values:
        checked["web"] = read_web_settings(values["web"], Path(source))
    macros = tuple((name.lstrip("\\"), kind) for name, kind in values.get("latex_macros", {}).items())
    return checked | {"keep": frozenset(map(normalize, values.get("keep", ()))), "latex_macros": macros}
