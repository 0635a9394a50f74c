"""What is set up, what is missing, and how to mend it. It opens each part, and changes nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from yakugo import cache, installation
from yakugo.corpora.store import HOW_TO_ADD, Store
from yakugo.errors import YakugoError
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.source import MODERNBERT, TAGGER
from yakugo.progress import silent
from yakugo.settings import GLOSSARY_FILE, load_settings, project_file, user_file, user_settings
from yakugo.vocabulary import glossary
from yakugo.vocabulary.dictionaries import list_dictionaries
from yakugo.web import open_service
from yakugo.web_settings import WebSettings

DAMAGED = "it is damaged. `yakugo setup` builds it again."
TEST_PHRASE = ("one", "of", "the")


class Check(NamedTuple):
    part: str
    state: Literal["ok", "missing", "broken"]
    detail: str


def check_health(folder: Path | None = None, *, online: bool = False) -> list[Check]:
    """`folder` is where to look for a project's settings. Only with `online` is any service asked anything."""
    return [
        _settings(folder or Path()),
        _dictionary(),
        _model(),
        _tagger(),
        _corpora(),
        _terms(folder or Path()),
        *_web(online),
    ]


def _settings(folder: Path) -> Check:
    try:
        ignored = load_settings(folder).ignored
    except YakugoError as error:
        return Check("settings", "broken", str(error))
    found = [str(path) for path in (user_file(), project_file(folder)) if path and path.exists()]
    detail = ", ".join(found) or f"the defaults; yours would go in {user_file()}"
    return Check("settings", "ok", ". ".join([detail, *ignored]))


def _cached(part: str, name: str, folder: Path, open_it: Callable[[], object], if_missing: str) -> Check:
    if not folder.exists():
        return Check(part, "missing", f"{if_missing}, or now with `yakugo setup`.")
    if not cache.is_whole(folder, reads_all=True):
        return Check(part, "broken", DAMAGED)
    try:
        open_it()
    except YakugoError as error:
        return Check(part, "broken", str(error))
    return Check(part, "ok", f"{name}, in {folder}")


def _dictionary() -> Check:
    open_it = partial(installation.open_lexicon, silent)
    return _cached("dictionary", "JMdict", lexicon_folder(), open_it, "It is indexed on first use")


def _model() -> Check:
    if not user_settings().model:
        return Check("model", "ok", f"switched off in {user_file()}")
    if_missing = f"{MODERNBERT.name}, {MODERNBERT.megabytes} MB. It is downloaded on first use"
    return _cached("model", MODERNBERT.name, MODERNBERT.folder, installation.open_model, if_missing)


def _tagger() -> Check:
    if_missing = f"{TAGGER.name}, {TAGGER.megabytes} MB. It is downloaded for your first corpus"
    return _cached("tagger", TAGGER.name, TAGGER.folder, partial(installation.open_tagger, silent), if_missing)


def _corpora() -> Check:
    try:
        index = Store().index()
    except YakugoError as error:
        return Check("corpora", "broken", str(error))
    if index and index.untagged:
        remedy = "If no command is adding to it, run the last one again."
        return Check("corpora", "missing", f'"{index.untagged[0]}" is not yet tagged to its end. {remedy}')
    return Check("corpora", "ok", index.name if index else f"none but the built-in counts. {HOW_TO_ADD}")


def _terms(folder: Path) -> Check:
    try:
        names = [each.name for each in list_dictionaries()]
        names += ["your glossary"] * bool(next(glossary.glossary_terms(), None))
        if project := project_file(folder, GLOSSARY_FILE):
            names.append(f"{project} ({len(glossary.project_terms(project)):,})")
    except YakugoError as error:
        return Check("terms", "broken", str(error))
    return Check("terms", "ok", ", ".join(names) or "no glossary, and no imported dictionary")


def _web(online: bool) -> Iterator[Check]:
    web = user_settings().web
    yield Check(
        "web", "ok", "on: asked where there is no local hit" if web.enabled else "off: asked only if you choose"
    )
    for name in dict.fromkeys([*web.services, *(["opensearch"] if web.opensearch.urls else [])]):
        try:
            yield _service(web, name, online)
        except YakugoError as error:
            yield Check(name, "broken", str(error))


def _service(web: WebSettings, name: str, online: bool) -> Check:
    source = open_service(web, name)
    if not online:
        return Check(name, "ok", f"set up, at {source.address}. `yakugo doctor --online` tries it.")
    (hits,) = source.counts([TEST_PHRASE])
    if hits is None:
        return Check(name, "broken", f"no answer from {source.address}: {source.failure}.")
    return Check(name, "ok", f'{source.address} answers: {hits:,} for "{" ".join(TEST_PHRASE)}".')
