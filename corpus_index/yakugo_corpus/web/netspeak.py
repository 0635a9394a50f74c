"""Netspeak, over gRPC-Web. It counts occurrences in Web 1T, which lacks the phrases seen under 40 times."""

import base64
import re
import struct
from collections.abc import Iterator
from functools import cache
from typing import Any

import httpx2
from google.protobuf import descriptor_pb2, message_factory, text_format
from google.protobuf.message import DecodeError

from yakugo_corpus.query import Query, spell
from yakugo_corpus.web.service import BusyError, NoAnswerError, WebService

MAX_WORDS = 5  # A longer query comes back empty, as if it had no hit.
CORPUS = "web-en"
_HEADERS = {"Content-Type": "application/grpc-web-text", "Accept": "application/grpc-web-text", "X-Grpc-Web": "1"}
_FRAME = struct.Struct(">BI")
_MESSAGE = 0
_BUSY_STATUSES = ("4", "8", "13", "14")  # gRPC's deadline, exhausted, internal and unavailable.
_INTERNAL_ERROR = 1
# Only the fields that we use.
_SCHEMA = """
name: "netspeak.proto" syntax: "proto3"
message_type { name: "Request"
  field { name: "query" number: 1 type: TYPE_STRING }
  field { name: "corpus" number: 2 type: TYPE_STRING }
  field { name: "max_phrases" number: 3 type: TYPE_UINT32 } }
message_type { name: "Response"
  field { name: "result" number: 1 type_name: "Result" }
  field { name: "error" number: 2 type_name: "Error" } }
message_type { name: "Result" field { name: "phrases" number: 1 type_name: "Phrase" label: LABEL_REPEATED } }
message_type { name: "Phrase" field { name: "frequency" number: 2 type: TYPE_UINT64 } }
message_type { name: "Error" field { name: "kind" number: 1 type: TYPE_INT32 } }
"""


class Netspeak(WebService):
    name = "netspeak"
    at_once = 2
    spacing_s = 0.1

    def can_answer(self, query: Query) -> bool:
        # How it splits hyphens and contractions is not documented, and a wrong guess would read as no hit.
        # So no character of its query syntax is ever sent, either.
        return super().can_answer(query) and len(query) <= MAX_WORDS and all(str(word).isalnum() for word in query)

    def as_sent(self, query: Query) -> str:
        return spell(query).lower()

    def _request(self, text: str) -> dict[str, Any]:
        message = _messages()["Request"](query=text, corpus=CORPUS, max_phrases=1).SerializeToString()
        content = base64.b64encode(_FRAME.pack(_MESSAGE, len(message)) + message)
        return {"method": "POST", "headers": _HEADERS, "content": content}

    def _count(self, body: bytes, headers: httpx2.Headers) -> int:
        frames = dict(_frames(body))
        message = frames.pop(_MESSAGE, None)
        trailer = re.search(rb"(?i)grpc-status:\s*(\d+)", b"".join(frames.values()))
        status = trailer[1].decode() if trailer else headers["grpc-status"]
        if status != "0":
            raise (BusyError if status in _BUSY_STATUSES else NoAnswerError)("it reports a gRPC error")
        try:
            reply = _messages()["Response"].FromString(message)
        except DecodeError as error:
            raise ValueError from error
        if reply.HasField("error"):
            raise (BusyError if reply.error.kind == _INTERNAL_ERROR else NoAnswerError)("it refused the query")
        if not reply.HasField("result"):
            raise ValueError
        return sum(phrase.frequency for phrase in reply.result.phrases)


def _frames(body: bytes) -> Iterator[tuple[int, bytes]]:
    """Each frame may be encoded alone, so padding can stand in the middle."""
    data = b"".join(base64.b64decode(part, validate=True) for part in re.findall(rb"[^=]+=*", body.strip()))
    while data:
        flag, length = _FRAME.unpack(data[: _FRAME.size].ljust(_FRAME.size, b"\xff"))
        if len(data) < _FRAME.size + length:
            raise ValueError
        yield flag, data[_FRAME.size : _FRAME.size + length]
        data = data[_FRAME.size + length :]


@cache
def _messages() -> dict[str, Any]:
    return message_factory.GetMessages([text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto())])
