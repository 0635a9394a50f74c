"""A server on the loopback interface that speaks the web services' wire formats, and fails when told to."""

import base64
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

PAGES = [
    "Heavy rain fell on Kyoto, and heavy rain fell on Nara, and heavy rain fell again.",
    "We saw heavy rain and strong wind.",
    *["The zorblic campaign flurbs. Our zorblic campaign flurbs."] * 500,
    "A zorblic movement flurbs.",
]


class Reply(NamedTuple):
    body: bytes | dict = b""
    status: int = 200
    headers: tuple = ()
    manner: str = ""  # "silent", "trickle" or "cut"


class Request(NamedTuple):
    service: str
    query: str
    time: float
    raw: str


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    """One protobuf field. A zero is left out."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value) if value else b""
    return varint(number << 3 | 2) + varint(len(value)) + value


def grpc(message, status=0):
    """Each frame is encoded alone, as proxies do."""
    frames = ([] if message is None else [(0, message)]) + [(128, b"grpc-status:%d\r\n" % status)]
    return b"".join(base64.b64encode(bytes([flag]) + len(data).to_bytes(4) + data) for flag, data in frames)


def occurrences(phrase, text):
    return len(re.findall(rf"\b{re.escape(phrase)}\b", text))


class StandIn(ThreadingHTTPServer):
    """`faults` are given out in order, before any true answer. `fault_for` gives one to a query for good."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults, self.fault_for, self.requests = [], {}, []
        self.busy = self.most_busy = self.delay_s = 0
        self.lock, self.open = threading.Lock(), threading.Event()
        self.open.set()

    @property
    def queries(self):
        return [request.query for request in self.requests]

    def settings(self, *lines):
        urls = "".join(f'{name}.url = "{self.url}/{name}"\n' for name in ("infini-gram", "netspeak", "wikipedia"))
        return f'[web]\n{urls}wikipedia.contact = "me@example.org"\n' + "".join(f"{line}\n" for line in lines)

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        server, (_, _, path, parameters, _) = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service = path.rpartition("/")[2]
        query, reply = getattr(self, service.replace("-", "_"), self.other)(body, parse_qs(parameters))
        with server.lock:
            server.requests.append(Request(service, query, time.monotonic(), f"{self.path}\n{self.headers}{body}"))
            reply = server.faults.pop(0) if server.faults else server.fault_for.get(query, reply)
            server.busy += 1
            server.most_busy = max(server.most_busy, server.busy)
        server.open.wait(60)
        time.sleep(5 if reply.manner == "silent" else server.delay_s)
        with server.lock:
            server.busy -= 1
        data = json.dumps(reply.body).encode() if isinstance(reply.body, dict) else reply.body
        self.send_response(reply.status)
        for name, value in (("Content-Type", "application/json"), ("Content-Length", len(data)), *reply.headers):
            self.send_header(name, str(value))
        self.end_headers()
        for at in range(len(data)) if reply.manner == "trickle" else ():
            self.wfile.write(data[at : at + 1])
            time.sleep(0.1)
        self.wfile.write(data[: len(data) // 2] if reply.manner == "cut" else data)

    do_GET = do_POST = do_PUT = answer  # noqa: N815

    def infini_gram(self, body, parameters):
        asked = json.loads(body)
        query = asked["query"]
        if set(asked) != {"index", "query_type", "query"} or asked["query_type"] != "count":
            return query, Reply(status=500)
        if asked["index"] != "v4_dolma-v1_7_llama":
            return query, Reply(status=400)
        if len(query) > 1000:
            return query, Reply({"error": "Please limit your input"})
        is_boolean = not query or re.search(" (AND|OR) ", query)
        return query, Reply({"count": 10**12 if is_boolean else occurrences(query, " ".join(PAGES)), "approx": False})

    def netspeak(self, body, parameters):
        message = base64.b64decode(body)[5:]
        query, rest = message[2 : 2 + message[1]].decode(), message[2 + message[1] :]
        if self.headers["Content-Type"] != "application/grpc-web-text" or not rest.startswith(field(2, b"web-en")):
            return query, Reply(grpc(field(2, field(1, 111))))
        has_max_phrases = rest[8:9] == bytes([3 << 3])
        hits = 40 * occurrences(query, " ".join(PAGES).lower()) * (has_max_phrases and len(query.split()) <= 5)
        words = b"".join(field(3, field(2, word.encode())) for word in query.split())
        return query, Reply(grpc(field(1, field(1, field(1, 7) + field(2, hits) + words) if hits else b"")))

    def wikipedia(self, body, parameters):
        (query,) = parameters["srsearch"]
        if not re.fullmatch(r"yakugo/\S+ \(.+\)", self.headers["User-Agent"]):
            return query, Reply(b"<html>Please set a user-agent</html>", 403)
        if len(query) > 300:
            return query, Reply({"error": {"code": "cirrussearch-query-too-long"}})
        pages = sum(bool(occurrences(query.strip('"').lower(), page.lower())) for page in PAGES)
        return query, Reply({"query": {"searchinfo": {"totalhits": pages if query[0] == '"' else 10**6}, "search": []}})

    def other(self, body, parameters):
        return body.decode(), Reply({})

    def log_message(self, *arguments):
        pass
