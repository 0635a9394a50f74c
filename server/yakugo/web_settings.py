"""The table `[web]` of the user's own `yakugo.toml`: whether, and where, short queries may be sent."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from yakugo.errors import SettingsError
from yakugo_corpus.cluster.connection import ClusterOptions

SERVICES = ("infini-gram", "netspeak", "wikipedia", "opensearch")
PASSWORD_VARIABLE = "YAKUGO_OPENSEARCH_PASSWORD"


@dataclass(frozen=True)
class WebSettings:
    enabled: bool | None = None  # None until the user has decided.
    services: tuple[str, ...] = ("infini-gram",)  # The first that answers is used.
    timeout_s: float = 10
    cache_days: float = 30
    infini_gram_url: str = "https://api.infini-gram.io/"
    infini_gram_index: str = "v4_dolma-v1_7_llama"
    netspeak_url: str = "https://ngram.api.netspeak.org/netspeak.service.NetspeakService/Search"
    wikipedia_url: str = "https://en.wikipedia.org/w/api.php"
    wikipedia_contact: str = ""
    opensearch: ClusterOptions = field(default_factory=ClusterOptions)


def _is_url(value: object) -> bool:
    try:
        parts = urlsplit(value if isinstance(value, str) and value.isprintable() else "")
        return (
            parts.scheme in ("http", "https") and bool(parts.hostname) and "@" not in parts.netloc and parts.port != 0
        )
    except ValueError:
        return False


def _is_list(value: object, is_item: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_item, value))


def _matches(pattern: str) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value) is not None


_Rule = tuple[str, Callable[[Any], bool]]
_URL: _Rule = ("an http or https address with no password in it", _is_url)
_TEXT: _Rule = ("a text", _matches(".+"))
_RULES: dict[str, _Rule] = {
    "enabled": ("true or false", lambda value: isinstance(value, bool)),
    "services": (f"a list of some of {', '.join(SERVICES)}", lambda value: _is_list(value, SERVICES.__contains__)),
    "timeout_s": ("a number above 0, up to 120", lambda value: type(value) in (int, float) and 0 < value <= 120),
    "cache_days": ("a number from 0 to 3650", lambda value: type(value) in (int, float) and 0 <= value <= 3650),
    "infini-gram.url": _URL,
    "infini-gram.index": _TEXT,
    "netspeak.url": _URL,
    "wikipedia.url": _URL,
    "wikipedia.contact": ("your e-mail address or web page, in ASCII", _matches("[!-~][ -~]*")),
    "opensearch.url": (f"{_URL[0]}, or a list of them", lambda value: _is_url(value) or _is_list(value, _is_url)),
    **{f"opensearch.{key}": _TEXT for key in ("username", "password", "ca_certs", "client_cert", "client_key")},
    "opensearch.prefix": ("small letters, digits and hyphens", _matches("[a-z][a-z0-9-]{0,50}")),
    "opensearch.shards": ("a whole number from 1 to 1000", lambda value: type(value) is int and 1 <= value <= 1000),
}


def read_web_settings(table: Mapping[str, Any], path: Path) -> WebSettings:
    """A message never repeats a value, which may be a secret."""
    values = {key: value for key, value in table.items() if not isinstance(value, dict)}
    values |= {f"{name}.{k}": v for name, inner in table.items() if isinstance(inner, dict) for k, v in inner.items()}
    for key, value in values.items():
        if key not in _RULES:
            raise SettingsError(f'{path}: there is no setting "web.{key}". There are: {", ".join(_RULES)}.')
        if not _RULES[key][1](value):
            raise SettingsError(f'{path}: "web.{key}" must be {_RULES[key][0]}.')
    services = tuple(dict.fromkeys(values.get("services", WebSettings.services)))
    for service, needed in (("wikipedia", "wikipedia.contact"), ("opensearch", "opensearch.url")):
        if service in services and needed not in values:
            raise SettingsError(f'{path}: {service} needs "web.{needed}": {_RULES[needed][0]}.')
    fields = {re.sub("[.-]", "_", key): value for key, value in values.items() if not key.startswith("opensearch.")}
    fields.update(services=services, opensearch=_cluster(table.get("opensearch", {}), path))
    return WebSettings(**fields)


def _cluster(table: Mapping[str, Any], path: Path) -> ClusterOptions:
    values = {"password": os.environ.get(PASSWORD_VARIABLE, ""), **table}
    urls = tuple([url] if isinstance(url := values.pop("url", []), str) else url)
    if "username" in values and not all(map(_is_private, urls)):
        raise SettingsError(f'{path}: "web.opensearch.url" must be https, or the password would travel in the clear.')
    for key in {"ca_certs", "client_cert", "client_key"} & set(values):
        values[key] = str(path.parent / Path(values[key]).expanduser())
    return ClusterOptions(urls, **values)


def _is_private(url: str) -> bool:
    parts = urlsplit(url)
    try:
        return (
            parts.scheme == "https"
            or parts.hostname == "localhost"
            or ipaddress.ip_address(parts.hostname or "").is_loopback
        )
    except ValueError:
        return False
