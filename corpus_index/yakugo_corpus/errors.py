"""The errors that a user can cause or mend."""


class CorpusError(Exception):
    """A corpus cannot be read, written or searched as asked."""


class QueryError(CorpusError):
    """A query is malformed. The message says where."""
