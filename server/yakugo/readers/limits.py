"""Take in a file that cannot be read in pieces."""

from typing import IO

from yakugo.errors import InputError


def read_whole(stream: IO[bytes], name: str, limit: int) -> bytes:
    if len(data := stream.read(limit + 1)) > limit:
        raise InputError(f"{name}: it is over the limit of {limit // 10**6} MB for its kind. Split it up.")
    return data
