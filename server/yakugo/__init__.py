"""yakugo turns the Japanese words in English prose into the English that fits. See docs/python.md."""

from yakugo.aligning import align, align_texts, format_alignment, save_alignment
from yakugo.alignment.results import Alignment, Link
from yakugo.choices import Choice, forget_choices, list_choices
from yakugo.corpora.changes import Changes
from yakugo.corpora.cluster import ClusterCorpora
from yakugo.corpora.library import Corpora
from yakugo.edits import Edit, apply_edits
from yakugo.engine import Engine, Flag, Result, Suggestion
from yakugo.errors import CorpusError, InputError, SettingsError, SetupError, VocabularyError, YakugoError
from yakugo.evaluation import Score, evaluate, read_problems
from yakugo.health import Check, check_health
from yakugo.installation import set_up
from yakugo.settings import Settings, keep_word, load_settings
from yakugo.term import Term
from yakugo.terminology import format_terms, import_glossary, look_up, mine, read_pairs, stored_terms
from yakugo.version import VERSION
from yakugo.vocabulary.dictionaries import Dictionary, Imported, import_dictionary, list_dictionaries, remove_dictionary
from yakugo.vocabulary.glossary import add_term, remove_term, save_terms
from yakugo.vocabulary.jmdict import update_jmdict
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
