"""yakugo turns the Japanese words in English prose into the English that fits. See docs/python.md."""

from yakugo.aligning import align, align_texts, format_alignment, save_alignment
from yakugo.alignment.results import Alignment, Link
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
    "Alignment",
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
    "Link",
    "Result",
    "Score",
    "Settings",
    "SettingsError",
    "SetupError",
    "Suggestion",
    "YakugoError",
    "align",
    "align_texts",
    "apply_edits",
    "check_health",
    "evaluate",
    "forget_choices",
    "format_alignment",
    "keep_word",
    "list_choices",
    "load_settings",
    "read_problems",
    "save_alignment",
    "set_up",
]
