"""Read the one object that a command takes. A key that is missing or of the wrong type counts as left out."""

from typing import Any

from yakugo.lsp.server import Server


def text_key(arguments: tuple[Any, ...], name: str) -> str:
    return value if isinstance(value := _key(arguments, name), str) else ""


def number_key(arguments: tuple[Any, ...], name: str) -> int | None:
    return value if type(value := _key(arguments, name)) is int and value >= 0 else None


def uri_key(server: Server, arguments: tuple[Any, ...]) -> str:
    """By default, the document last changed."""
    return text_key(arguments, "uri") or next(reversed(server.buffers), "")


def _key(arguments: tuple[Any, ...], name: str) -> Any:
    return arguments[0].get(name) if arguments and isinstance(arguments[0], dict) else None
