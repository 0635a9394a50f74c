"""A file of any length as text, in pieces that end with a line."""

import codecs
import io
from collections.abc import Iterator
from typing import IO

from yakugo import files
from yakugo.errors import InputError
from yakugo.readers.request import Request

PIECE_BYTES = 8_000_000
LONGEST_LINE = 16_000_000


def pieces(stream: IO[bytes], request: Request) -> Iterator[str]:
    piece = stream.read(PIECE_BYTES)
    if len(piece) == PIECE_BYTES and piece[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        stream.seek(0)  # There, the bytes do not show where a line ends.
        yield from _wide_pieces(io.TextIOWrapper(stream, "utf-16", newline=""), request)
        return
    while piece:
        piece += (rest_of_line := stream.readline(LONGEST_LINE))
        _check(len(rest_of_line), request)
        yield files.decode(piece, request.name, request.encoding).text
        piece = stream.read(PIECE_BYTES)


def _wide_pieces(stream: IO[str], request: Request) -> Iterator[str]:
    try:
        while piece := stream.read(PIECE_BYTES // 2):
            piece += (rest_of_line := stream.readline(LONGEST_LINE))
            _check(len(rest_of_line), request)
            yield piece
    except UnicodeError as error:
        raise InputError(f"{request.name}: this is not text in UTF-16.") from error


def _check(line_length: int, request: Request) -> None:
    if line_length == LONGEST_LINE:
        raise InputError(f"{request.name}: a line is over the limit of {LONGEST_LINE // 10**6} MB.")
