"""yakugo turns the Japanese words in English prose into the English that fits. See docs/python.md."""

from yakugo.choices import Choice, forget_choices, list_choices
from yakugo.corpora.changes import Changes
from yakugo.corpora.cluster import ClusterCorpora
from yakugo.corpora.library import Corpora
from yakugo.edits import Edit, apply_edits
from yakugo.engine import Engine, Flag, Result, Suggestion
from yakugo.errors import CorpusError, InputError, SettingsError, SetupError, YakugoError
from yakugo.evaluation import Score, evaluate, read_problems
from yakugo.health import Check, check_health
from yakugo.installation import set_up
from yakugo.settings import Settings, keep_word, load_settings
from yakugo.version import VERSION
from yakugo_corpus.results import Hits

__version__ = VERSION

__all__ = [
    "Changes",
    "Check",
    "Choice",
    "ClusterCorpora",
    "Corpora",
    "CorpusError",
    "Edit",
    "Engine",
    "Flag",
    "Hits",
    "InputError",
    "Result",
    "Score",
    "Settings",
    "SettingsError",
    "SetupError",
    "Suggestion",
    "YakugoError",
    "apply_edits",
    "check_health",
    "evaluate",
    "forget_choices",
    "keep_word",
    "list_choices",
    "load_settings",
    "read_problems",
    "set_up",
]
