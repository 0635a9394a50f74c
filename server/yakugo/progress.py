"""How long work tells its caller where it stands, and what went wrong on the way."""

import logging
from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Called with the current step and, where it is known, the share of that step that is done."""


def silent(step: str, share: float | None) -> None:
    """A `Progress` that tells nobody."""


def log_warning(message: str) -> None:
    """Where a warning goes unless the caller takes it."""
    logging.getLogger("yakugo").warning(message)


def logged_fault(error: BaseException) -> str:
    """Log where it happened, but not its message, which may quote a draft. Returns what to tell the user."""
    import traceback

    logging.getLogger("yakugo").error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return f"An internal error occurred ({type(error).__name__}). The server's log tells where."
