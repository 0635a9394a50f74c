"""Fill a cluster's corpus in bulk.

A sentence's id follows from its file and its place there, so sending it twice stores it once. A file's record is
written before its sentences and deleted after them, and says how many have arrived.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from opensearchpy import helpers

from yakugo_corpus import tokens
from yakugo_corpus.catalogue import Summary
from yakugo_corpus.cluster.connection import Connection
from yakugo_corpus.cluster.records import Json, index_body, sentence_record
from yakugo_corpus.errors import CorpusError

BULK_SENTENCES = 5000
RETRIES = 6
FIRST_BACK_OFF_S = 0.5
WRITE_TIMEOUT_S = 600


class FileRecord(NamedTuple):
    file: str
    version: str
    sentences: int
    words: int
    is_whole: bool

    @property
    def digest(self) -> str:
        """Empty until it is whole, so that it counts as changed."""
        return self.version if self.is_whole else ""


def file_records(connection: Connection, index: str) -> list[FileRecord]:
    with connection.explained():
        connection.client.indices.refresh(index=index)
        found = helpers.scan(connection.client, {"query": {"exists": {"field": "is_whole"}}}, index=index)
        return [FileRecord(**hit["_source"]) for hit in found]


def summary(connection: Connection, corpus: str) -> Summary:
    records = file_records(connection, index := connection.index_of(corpus))
    with connection.explained():
        size = connection.client.indices.stats(index=index, metric="store")["_all"]["total"]["store"]["size_in_bytes"]
    sentences, words = sum(each.sentences for each in records), sum(each.words for each in records)
    return Summary(corpus, len(records), sentences, words, is_tagged=False, bytes=size)


class ClusterWriter:
    def __init__(self, connection: Connection, corpus: str) -> None:
        self._connection = connection
        self._corpus = corpus
        self._index = connection.index_of(corpus)
        self._exists = self._index in connection.corpora()
        self.documents = {each.file: each for each in file_records(connection, self._index)} if self._exists else {}
        self._stored = set(self.documents)
        self._sentences: list[Json] = []
        self._touched: dict[str, FileRecord] = {}

    def add(self, name: str, digest: str, sentences: Iterable[str]) -> int:
        """Replace any file of that name, or go on with it. If `sentences` raises or is empty, none is left."""
        earlier = self.documents.get(name)
        arrived = earlier.sentences if earlier and earlier.version == digest else 0
        if not arrived:
            self.forget(name)
        key, count, words = _key(name + digest), 0, 0
        try:
            for count, sentence in enumerate(tokens.storable(sentences), 1):
                words += sentence.count(" ") + 1
                if count > arrived:
                    self._sentences.append({"_id": f"{key}-{count}", "_source": sentence_record(name, sentence)})
                    self._touched[name] = FileRecord(name, digest, count, words, is_whole=False)
                    if len(self._sentences) >= BULK_SENTENCES:
                        self._flush()
        except CorpusError:
            raise  # The cluster failed, not the file: what arrived is kept for the next run.
        except Exception:
            self.forget(name)
            raise
        if count:
            self.documents[name] = self._touched[name] = FileRecord(name, digest, count, words, is_whole=True)
        return count

    def forget(self, name: str) -> None:
        self.documents.pop(name, None)
        if self._touched.pop(name, None):
            self._sentences = [each for each in self._sentences if each["_source"]["file"] != name]
        if name in self._stored:
            self._send([_file_action(FileRecord(name, "", 0, 0, is_whole=False))])
            sentences = {"bool": {"filter": {"term": {"file": name}}, "must_not": {"exists": {"field": "is_whole"}}}}
            client = self._connection.client
            with self._connection.explained():
                client.indices.refresh(index=self._index)
                done = client.delete_by_query(
                    index=self._index, body={"query": sentences}, request_timeout=WRITE_TIMEOUT_S
                )
                if done["failures"] or done["timed_out"]:
                    raise CorpusError(f"the cluster could not delete all of {name}. Run the command again.")
                client.delete(index=self._index, id=_key(name))
            self._stored.remove(name)

    def rename(self, old: str, new: str) -> None:
        """Each sentence holds its file's name, so the file is read again."""
        self.forget(old)

    def commit(self) -> None:
        """Make all that was added searchable."""
        self._flush()
        if self._exists:
            with self._connection.explained():
                self._connection.client.indices.refresh(index=self._index, request_timeout=WRITE_TIMEOUT_S)

    def _flush(self) -> None:
        if self._touched and not self._exists:
            with self._connection.explained():
                body = index_body(self._corpus, self._connection.options.shards)
                self._connection.client.indices.create(index=self._index, body=body, request_timeout=WRITE_TIMEOUT_S)
            self._exists = True
        new = [record for name, record in self._touched.items() if name not in self._stored]
        self._send([_file_action(record._replace(sentences=0, words=0, is_whole=False)) for record in new])
        self._stored.update(self._touched)
        self._send(self._sentences)
        self._send(list(map(_file_action, self._touched.values())))
        self._sentences, self._touched = [], {}

    def _send(self, actions: list[Json]) -> None:
        """What an overloaded cluster turns away is sent again, after longer and longer waits."""
        with self._connection.explained():
            stored, failures = helpers.bulk(
                self._connection.client,
                actions,
                index=self._index,
                chunk_size=BULK_SENTENCES,
                raise_on_error=False,
                raise_on_exception=False,
                max_retries=RETRIES,
                initial_backoff=FIRST_BACK_OFF_S,
                request_timeout=WRITE_TIMEOUT_S,
            )
        if stored < len(actions):
            status = failures[0]["index"]["status"] if failures else "unknown"
            raise CorpusError(
                f"the cluster at {self._connection.address} did not store {len(actions) - stored:,} records "
                f"(status {status}). Run the command again to go on."
            )


def _file_action(record: FileRecord) -> Json:
    return {"_id": _key(record.file), "_source": record._asdict()}


def _key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
