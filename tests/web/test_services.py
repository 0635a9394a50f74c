"""Each client against a stand-in for its service."""

import socket
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from stand_in import Reply, field, grpc
from yakugo.web import open_service
from yakugo.web_settings import WebSettings
from yakugo_corpus.query import parse
from yakugo_corpus.web import service, wikipedia
from yakugo_corpus.web.cache import CachedSource
from yakugo_corpus.web.wikipedia import Wikipedia

NAMES = ("infini-gram", "netspeak", "wikipedia")
RAIN = ("heavy", "rain")
RAIN_HITS = {"infini-gram": 3, "netspeak": 160, "wikipedia": 2}
SOME_HITS = field(1, field(1, field(2, 99)))


def opened(name, url, timeout_s=5):
    urls = {f"{each.replace('-', '_')}_url": f"{url}/{each}" for each in NAMES}
    return open_service(WebSettings(timeout_s=timeout_s, wikipedia_contact="me@example.org", **urls), name)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(service, "FIRST_BACK_OFF_S", 0.02)
    monkeypatch.setattr(wikipedia, "MAX_LAG_S", 0.02)
    monkeypatch.setattr(Wikipedia, "spacing_s", 0.01)


@pytest.mark.parametrize(("name", "capital"), [("infini-gram", 1), ("netspeak", 160), ("wikipedia", 2)])
def test_units_capitals_and_a_true_zero(stand_in, name, capital):
    queries = [RAIN, ("Heavy", "rain"), ("strong", "rain"), ("rain", "AND", "nara"), RAIN]
    assert opened(name, stand_in.url).counts(queries) == [RAIN_HITS[name], capital, 0, 0, RAIN_HITS[name]]
    assert len(stand_in.queries) == len(set(stand_in.queries))


@pytest.mark.parametrize(
    ("name", "query"),
    [
        *((name, query) for name in NAMES for query in ((), parse("heavy *"), parse("/JJ rain"), ("a", '"', "b"))),
        ("netspeak", tuple("abcdef")),
        ("netspeak", ("well-known",)),
        ("netspeak", ("do", "n't")),
        ("infini-gram", ("rain" * 251,)),
        ("wikipedia", ("rain" * 75,)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_a_service_cannot_count_is_not_sent_and_is_not_zero(stand_in, name, query):
    assert (opened(name, stand_in.url).counts([query]), stand_in.requests) == ([None], [])


ANY_SERVICE = [
    (Reply(status=429), True),
    (Reply(b"<html>Too many requests</html>", 429, [("Retry-After", "soon")]), True),
    (Reply(status=403), True),
    (Reply(status=500), True),
    (Reply(b"<html>Bad gateway</html>", 502), True),
    (Reply(b"<html>Please log in to the Wi-Fi</html>"), True),
    (Reply(), True),
    (Reply(b"[]"), True),
    (Reply(manner="silent"), True),
    (Reply(b" " * 99, manner="trickle"), True),
    (Reply(b" " * 99, manner="cut"), True),
    (Reply(status=400), False),
    (Reply(status=307, headers=[("Location", "/elsewhere")]), False),
    (Reply(b" " * 1_100_000), False),
]
COUNTED = {"searchinfo": {"totalhits": 7}}
FAULTS = [
    *((name, *fault) for name in NAMES for fault in ANY_SERVICE),
    ("infini-gram", Reply({"error": "Too many tokens"}), False),
    ("infini-gram", Reply({"count": 0, "approx": True}), False),
    ("infini-gram", Reply({"count": "many", "approx": False}), True),
    ("netspeak", Reply(grpc(field(2, field(1, 110) + field(2, b"bad query")))), False),
    ("netspeak", Reply(grpc(field(2, b""))), False),
    ("netspeak", Reply(grpc(field(2, field(1, 1)))), True),
    ("netspeak", Reply(grpc(None, 14)), True),
    ("netspeak", Reply(grpc(SOME_HITS, 12)), False),
    ("netspeak", Reply(headers=[("grpc-status", 3)]), False),
    ("netspeak", Reply(headers=[("grpc-status", 0)]), True),
    ("netspeak", Reply(grpc(b"")), True),
    ("netspeak", Reply(grpc(SOME_HITS)[:16]), True),
    ("netspeak", Reply(grpc(SOME_HITS[:-1])), True),
    ("wikipedia", Reply({"error": {"code": "cirrussearch-query-too-long"}}), False),
    ("wikipedia", Reply({"error": {"code": "cirrussearch-too-busy-error"}}), True),
    ("wikipedia", Reply({"error": {"code": "maxlag"}}, headers=[("Retry-After", 0)]), True),
    ("wikipedia", Reply({"query": {"searchinfo": {}, "search": []}}), False),
    ("wikipedia", Reply({"query": COUNTED, "warnings": {"search": {"warnings": "timed out"}}}), False),
    ("wikipedia", Reply({"query": {"searchinfo": {"totalhits": 7, "approximate_totalhits": True}}}), False),
]


@pytest.mark.parametrize(("name", "fault", "may_pass"), FAULTS, ids=lambda value: str(value)[:50])
def test_fault_is_no_answer_and_is_not_cached(stand_in, hasty, tmp_path, name, fault, may_pass):
    def cached():
        return CachedSource(opened(name, stand_in.url, 0.25 if fault.manner else 5), tmp_path, expiry_s=60)

    tries = service.TRIES if may_pass else 1
    stand_in.faults = [fault] * tries
    source = cached()
    assert (source.counts([RAIN]), len(stand_in.requests), bool(source.failure)) == ([None], tries, True)
    assert CachedSource(opened(name, stand_in.url), tmp_path, 60).counts([RAIN]) == [RAIN_HITS[name]]


@pytest.mark.parametrize("name", NAMES)
def test_refused_connection_is_no_answer(hasty, monkeypatch, name):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        source = opened(name, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert (source.counts([RAIN]), "connection failed" in source.failure) == ([None], True)


def test_generic_user_agent_is_refused(stand_in, hasty):
    assert Wikipedia(f"{stand_in.url}/wikipedia", "python", 5).counts([RAIN]) == [None]


def test_waits_grow_and_retry_after_is_obeyed(stand_in, hasty, monkeypatch):
    monkeypatch.setattr(service, "FIRST_BACK_OFF_S", 0.1)
    stand_in.faults = [Reply(status=429, headers=[("Retry-After", 1)]), Reply(status=503)]
    assert opened("infini-gram", stand_in.url).counts([RAIN]) == [3]
    first, second = (later.time - earlier.time for earlier, later in pairwise(stand_in.requests))
    assert (first >= 1, second >= 0.2) == (True, True)


@pytest.mark.parametrize("wait", [None, "3600", formatdate(time.time() + 3600, usegmt=True)])
def test_service_that_is_down_is_left_in_peace(stand_in, hasty, wait):
    stand_in.faults = [Reply(status=429, headers=[("Retry-After", wait)] if wait else [])] * 999
    source, queries = opened("infini-gram", stand_in.url), [(f"word{number}",) for number in range(50)]
    assert source.counts(queries) == source.counts(queries) == [None] * 50
    assert len(stand_in.requests) <= source.at_once * (1 if wait else service.TRIES)


@pytest.mark.parametrize("name", NAMES)
def test_requests_overlap_within_the_services_limits(stand_in, name):
    source = opened(name, stand_in.url)
    stand_in.delay_s, started = source.spacing_s * (source.at_once + 1) + 0.1, time.monotonic()
    assert source.counts([(f"word{number}",) for number in range(6)]) == [0] * 6
    assert 1 < stand_in.most_busy <= source.at_once
    assert all(each.time - started >= number * source.spacing_s for number, each in enumerate(stand_in.requests))


def test_cache_keeps_counts_until_they_expire_and_holds_no_words(stand_in, tmp_path):
    def counts(name, expiry_s):
        return CachedSource(opened(name, stand_in.url), tmp_path / "cache", expiry_s).counts([RAIN, ("dry", "rain")])

    assert (counts("infini-gram", 60), counts("infini-gram", 60), len(stand_in.requests)) == ([3, 0], [3, 0], 2)
    assert (counts("netspeak", 60), counts("infini-gram", 0), len(stand_in.requests)) == ([160, 0], [3, 0], 6)
    (path,) = (tmp_path / "cache").iterdir()
    assert b"rain" not in path.read_bytes()
    path.write_bytes(b"damaged" * 99)
    assert (counts("netspeak", 60), counts("netspeak", 60), len(stand_in.requests)) == ([160, 0], [160, 0], 8)


async def test_it_can_be_asked_from_inside_an_event_loop(stand_in):
    assert opened("infini-gram", stand_in.url).counts([RAIN]) == [3]
