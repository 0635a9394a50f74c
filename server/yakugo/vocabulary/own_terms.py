"""Look a word up in all that is the user's own, as it is now."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path

from yakugo.errors import YakugoError
from yakugo.term import DICTIONARY, Term
from yakugo.vocabulary import glossary, places, table

CACHED_QUESTIONS = 4096


class OwnTerms:
    """It serves one `places.version`. What cannot be read is left out, and `warn` is told."""

    def __init__(self, project: Path | None, warn: Callable[[str], None]) -> None:
        self._warn, self._project = warn, defaultdict[str, list[Term]](list)
        self._stores = [path for path in (places.glossary(), *places.dictionaries()) if path.exists()]
        self._found = lru_cache(CACHED_QUESTIONS)(self._find)
        try:
            for term in glossary.project_terms(project) if project else ():
                self._project[table.key_of(term.japanese)].append(term)
        except YakugoError as error:
            warn(f"Its terms are left out: {error}")

    def __call__(self, spellings: Collection[str]) -> list[Term]:
        """The project's come first, then the glossary's, then the dictionaries'."""
        return self._found(tuple(dict.fromkeys(map(table.key_of, spellings))))

    def _find(self, keys: tuple[str, ...]) -> list[Term]:
        found = [term for key in keys for term in self._project.get(key, ())]
        for path in list(self._stores):
            try:
                with table.opened(path) as stored:
                    terms = stored.find(keys)
                    name = terms and stored.about.get("name")
            except YakugoError as error:
                self._stores.remove(path)
                self._warn(f"Its terms are left out: {error}")
            else:
                found += (
                    term._replace(source=f"{DICTIONARY}{name}") if name else glossary.with_source(term)
                    for term in terms
                )
        return found
