"""The errors that a user can cause or mend."""


class CorpusError(Exception):
    """A corpus cannot be read, written or searched as asked."""


class QueryError(CorpusError):
    """A query is malformed. The message says where."""


class ClusterError(CorpusError):
    """A cluster gave no answer."""

    def __init__(self, address: str, cause: str) -> None:
        super().__init__(f"the cluster at {address}: {cause}.")
        self.cause = cause
