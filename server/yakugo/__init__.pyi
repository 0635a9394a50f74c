from .aligning import align, align_texts, format_alignment, save_alignment
from .alignment.results import Alignment, Link
from .choices import Choice, forget_choices, list_choices
from .corpora.changes import Changes
from .corpora.cluster import ClusterCorpora
from .corpora.library import Corpora, Hits
from .edits import Edit, apply_edits
from .engine import Engine
from .errors import CorpusError, InputError, SettingsError, SetupError, VocabularyError, YakugoError
from .evaluation import Score, evaluate, read_problems
from .health import Check, check_health
from .installation import set_up
from .results import Flag, Result, Suggestion
from .settings import Settings, keep_word, load_settings
from .term import Term
from .terminology import format_terms, import_glossary, look_up, mine, read_pairs, stored_terms
from .vocabulary.dictionaries import Dictionary, Imported, import_dictionary, list_dictionaries, remove_dictionary
from .vocabulary.glossary import add_term, remove_term, save_terms
from .vocabulary.jmdict import update_jmdict

__version__: str
__all__ = [
    "Alignment",
    "Changes",
    "Check",
    "Choice",
    "ClusterCorpora",
    "Corpora",
    "CorpusError",
    "Dictionary",
    "Edit",
    "Engine",
    "Flag",
    "Hits",
    "Imported",
    "InputError",
    "Link",
    "Result",
    "Score",
    "Settings",
    "SettingsError",
    "SetupError",
    "Suggestion",
    "Term",
    "VocabularyError",
    "YakugoError",
    "add_term",
    "align",
    "align_texts",
    "apply_edits",
    "check_health",
    "evaluate",
    "forget_choices",
    "format_alignment",
    "format_terms",
    "import_dictionary",
    "import_glossary",
    "keep_word",
    "list_choices",
    "list_dictionaries",
    "load_settings",
    "look_up",
    "mine",
    "read_pairs",
    "read_problems",
    "remove_dictionary",
    "remove_term",
    "save_alignment",
    "save_terms",
    "set_up",
    "stored_terms",
    "update_jmdict",
]
