"""Reach a cluster, and say what went wrong without quoting text or credentials."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from yakugo_corpus import tokens
from yakugo_corpus.cluster.records import FORMAT
from yakugo_corpus.errors import ClusterError, CorpusError

if TYPE_CHECKING:
    from opensearchpy import OpenSearch


@dataclass(frozen=True)
class ClusterOptions:
    urls: tuple[str, ...] = ()
    username: str = ""
    password: str = field(default="", repr=False)
    ca_certs: str = ""
    client_cert: str = ""
    client_key: str = ""
    prefix: str = "yakugo"  # Of its indexes' names.
    shards: int = 2  # Of a new corpus.


class Connection:
    def __init__(self, options: ClusterOptions, timeout_s: float) -> None:
        self.options = options
        self.timeout_s = timeout_s
        self.address = ", ".join(options.urls)
        self.all_indexes = f"{options.prefix}.corpus-*"
        for file in filter(None, (options.ca_certs, options.client_cert, options.client_key)):
            if not Path(file).is_file():
                raise CorpusError(f"{file}, which the cluster's settings name, is missing.")
        with self.explained():
            self.client = _client(options, timeout_s)

    def index_of(self, corpus: str) -> str:
        """Named by a hash, since OpenSearch forbids capitals and many marks."""
        return self.all_indexes.replace("*", sha256(corpus.encode()).hexdigest()[:16])

    def corpora(self) -> dict[str, str]:
        """The name of the corpus in each index."""
        with self.explained():
            mappings = self.client.indices.get_mapping(index=self.all_indexes)
            metas = {index: entry["mappings"]["_meta"] for index, entry in mappings.items()}
            if any((meta["format"], meta["tokenizer"]) != (FORMAT, tokens.VERSION) for meta in metas.values()):
                raise CorpusError(f"the corpora at {self.address} are from a newer yakugo. Upgrade to use them.")
            return {index: meta["corpus"] for index, meta in metas.items()}

    @contextmanager
    def explained(self) -> Iterator[None]:
        from opensearchpy import exceptions

        causes = {
            exceptions.SSLError: "its certificate is not trusted, or TLS failed. Set ca_certs",
            exceptions.ConnectionTimeout: "it did not reply in time",
            exceptions.ConnectionError: "it cannot be reached",
            exceptions.AuthenticationException: "it refused the username or the password",
            exceptions.AuthorizationException: "this user may not do that",
        }
        try:
            yield
        except (exceptions.OpenSearchException, LookupError, TypeError, AttributeError) as error:
            status = f"it answered with status {error.args[0]}" if isinstance(error, exceptions.TransportError) else ""
            cause = next((cause for kind, cause in causes.items() if isinstance(error, kind)), status)
            # The original may hold the request.
            raise ClusterError(self.address, cause or "its reply is not understood") from None


def _client(options: ClusterOptions, timeout_s: float) -> OpenSearch:
    from opensearchpy import OpenSearch, Urllib3HttpConnection

    class Unlogged(Urllib3HttpConnection):
        """The client would log each request with its body."""

        def log_request_success(self, *arguments: Any, **options: Any) -> None: ...

        def log_request_fail(self, *arguments: Any, **options: Any) -> None: ...

    return OpenSearch(
        list(options.urls),
        connection_class=Unlogged,
        http_auth=(options.username, options.password) if options.username else None,
        ca_certs=options.ca_certs or None,
        client_cert=options.client_cert or None,
        client_key=options.client_key or None,
        timeout=timeout_s,
        max_retries=len(options.urls),  # So that each node gets a try.
    )
