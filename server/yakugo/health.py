"""What is set up, what is missing, and how to mend it. It opens each part, and changes nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from yakugo import cache, installation
from yakugo.corpora.store import HOW_TO_ADD, Store
from yakugo.errors import YakugoError
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.source import MODERNBERT, TAGGER
from yakugo.settings import GLOSSARY_FILE, load_settings, project_file, user_file, user_settings
from yakugo.vocabulary import glossary
from yakugo.vocabulary.dictionaries import list_dictionaries
from yakugo.web import open_service
from yakugo.web_settings import WebSettings
from yakugo_corpus.errors import CorpusError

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


def _is_damaged(folder: Path) -> bool:
    return folder.exists() and not cache.is_whole(folder, reads_all=True)


def _dictionary() -> Check:
    if _is_damaged(lexicon_folder()):
        return Check("dictionary", "broken", DAMAGED)
    if not installation.has_lexicon():
        return Check("dictionary", "missing", "It is indexed on first use, or now with `yakugo setup`.")
    from yakugo.lexicon.database import Lexicon

    try:
        Lexicon(lexicon_folder())
    except YakugoError as error:
        return Check("dictionary", "broken", str(error))
    return Check("dictionary", "ok", f"JMdict, in {lexicon_folder()}")


def _model() -> Check:
    if not user_settings().model:
        return Check("model", "ok", f"switched off in {user_file()}")
    if _is_damaged(MODERNBERT.folder):
        return Check("model", "broken", DAMAGED)
    if not installation.has_model():
        remedy = "It is downloaded on first use, or now with `yakugo setup`."
        return Check("model", "missing", f"{MODERNBERT.name}, {MODERNBERT.megabytes} MB. {remedy}")
    try:
        installation.open_model()
    except YakugoError as error:
        return Check("model", "broken", str(error))
    return Check("model", "ok", f"{MODERNBERT.name}, in {MODERNBERT.folder}")


def _tagger() -> Check:
    if _is_damaged(TAGGER.folder):
        return Check("tagger", "broken", DAMAGED)
    if not installation.has_tagger():
        remedy = "It is downloaded for your first corpus, or now with `yakugo setup`."
        return Check("tagger", "missing", f"{TAGGER.name}, {TAGGER.megabytes} MB. {remedy}")
    from yakugo_corpus.tagger import Tagger

    try:
        Tagger(TAGGER.pipeline)
    except CorpusError as error:
        return Check("tagger", "broken", f"{error} Run `yakugo setup`.")
    return Check("tagger", "ok", f"{TAGGER.name}, in {TAGGER.folder}")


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
