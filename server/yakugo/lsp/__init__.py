"""The language server. Only this package knows LSP; elsewhere a position is a code-point offset."""

import logging
import os
import sys
from typing import BinaryIO

from yakugo.lsp.handlers import create_server

SWITCH_INTERVAL_S = 0.0005


def serve_stdio(use_model: bool) -> None:
    # A keystroke needs the GIL several times, and would each time wait up to 5 ms for the ranking thread.
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    # pygls logs whole messages when one fails, and they hold the draft.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = create_server(use_model)
    try:
        server.start_io(*_own_streams())
    finally:
        server.ranker.close()


def _own_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, where no library and no worker can reach them.

    One that printed would break the protocol. On Windows, one that starts would wait for our read to end.
    """
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams
