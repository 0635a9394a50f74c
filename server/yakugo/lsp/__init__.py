"""The language server. Only this package knows LSP; elsewhere a position is a code-point offset."""

import gc
import logging
import sys

from yakugo.lsp.handlers import create_server

SWITCH_INTERVAL_S = 0.0005
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def serve_stdio(use_model: bool) -> None:
    # A keystroke needs the GIL several times, and would each time wait up to 5 ms for the ranking thread.
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    # Each keystroke makes a finding for every span. By default they would set off, every few
    # keystrokes, a search for cycles through all open documents.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # pygls logs whole messages when one fails, and they hold the draft.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = create_server(use_model)
    try:
        server.start_io()
    finally:
        server.ranker.close()
