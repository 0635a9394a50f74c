"""Read the one object that a command takes. A key that is missing or of the wrong type counts as left out."""

from typing import Any

from lsprotocol import types

from yakugo import InputError
from yakugo.lsp.buffers import Buffer
from yakugo.lsp.server import Server


def text_key(arguments: tuple[Any, ...], name: str) -> str:
    return value if isinstance(value := _key(arguments, name), str) else ""


def texts_key(arguments: tuple[Any, ...], name: str) -> list[str]:
    return (
        [each for each in values if isinstance(each, str)] if isinstance(values := _key(arguments, name), list) else []
    )


def number_key(arguments: tuple[Any, ...], name: str, signed: bool = False) -> int | None:
    return value if type(value := _key(arguments, name)) is int and (signed or value >= 0) else None


def is_set(arguments: tuple[Any, ...], name: str) -> bool:
    return _key(arguments, name) is True


def uri_key(server: Server, arguments: tuple[Any, ...]) -> str:
    """By default, the document last changed."""
    return text_key(arguments, "uri") or next(reversed(server.buffers), "")


def buffer_key(server: Server, arguments: tuple[Any, ...]) -> Buffer:
    if (buffer := server.buffers.get(uri_key(server, arguments))) is None:
        raise InputError("there is no such open document.")
    return buffer


def range_key(
    server: Server, buffer: Buffer, arguments: tuple[Any, ...], default: tuple[int, int] | None = None
) -> tuple[int, int]:
    """From `range`, or from `line` and `character`. By default, where the writer last typed or asked."""
    given = (_key(arguments, "range"),)
    start = _position((_key(given, "start"),)) or _position(arguments)
    if start is None:
        return default or (buffer.cursor, buffer.cursor)
    return buffer.offsets(types.Range(start, _position((_key(given, "end"),)) or start), server.convert.positions)


def _position(arguments: tuple[Any, ...]) -> types.Position | None:
    line = number_key(arguments, "line")
    return None if line is None else types.Position(line, number_key(arguments, "character") or 0)


def _key(arguments: tuple[Any, ...], name: str) -> Any:
    return arguments[0].get(name) if arguments and isinstance(arguments[0], dict) else None
