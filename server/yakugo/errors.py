"""The errors that a user can cause or mend. Each message names the cause and the remedy."""


class YakugoError(Exception):
    """The base of every error that is meant to be shown as it is, with no traceback."""


class InputError(YakugoError):
    """A file or text cannot be read or written as asked."""


class SettingsError(YakugoError):
    """A setting is malformed."""


class SetupError(YakugoError):
    """The dictionary, the model or the tagger cannot be fetched, built or opened."""


class CorpusError(YakugoError):
    """A query is malformed, or a corpus is missing, damaged or not ready for it."""


class VocabularyError(YakugoError):
    """A dictionary or a glossary is missing, damaged or from a later release."""


class WebError(YakugoError):
    """No service gave an answer."""


class GaveWayError(Exception):
    """Work was stopped for something more urgent, and can be run again. No user meets this one."""
