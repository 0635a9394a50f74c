"""What a reader is asked for."""

from typing import NamedTuple


class Request(NamedTuple):
    name: str  # The file's, for messages.
    encoding: str | None = None  # If the user gave one.
    # Code, math and addresses come as they are written, not as stand-ins, and a blank line as an empty passage.
    is_whole: bool = False
