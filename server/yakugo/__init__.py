"""yakugo turns the Japanese words in English prose into the English that fits. See docs/python.md."""

from yakugo.edits import Edit, apply_edits
from yakugo.engine import Engine, Flag, Result, Suggestion
from yakugo.errors import InputError, SettingsError, SetupError, YakugoError
from yakugo.health import Check, check_health
from yakugo.installation import set_up
from yakugo.settings import Settings, keep_word, load_settings

__version__ = "0.1.0"

__all__ = [
    "Check",
    "Edit",
    "Engine",
    "Flag",
    "InputError",
    "Result",
    "Settings",
    "SettingsError",
    "SetupError",
    "Suggestion",
    "YakugoError",
    "apply_edits",
    "check_health",
    "keep_word",
    "load_settings",
    "set_up",
]
