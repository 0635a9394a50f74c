"""The OpenSearch client against a stand-in that fails."""

import base64
import json
import logging
import socket
import ssl
import traceback
from pathlib import Path

import pytest
import trustme

from stand_in import Reply
from yakugo import ClusterCorpora, CorpusError, load_settings
from yakugo_corpus.cluster import search, writer
from yakugo_corpus.cluster.connection import ClusterOptions, Connection
from yakugo_corpus.cluster.search import ClusterSource

SHARDS = {"total": 2, "successful": 2, "failed": 0}
WHOLE = {"status": 200, "timed_out": False, "_shards": SHARDS, "hits": {"total": {"value": 7, "relation": "eq"}}}
QUERIES = [("heavy", "rain"), ("strong", "rain")]


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(search, "FIRST_BACK_OFF_S", 0.01)
    monkeypatch.setattr(writer, "FIRST_BACK_OFF_S", 0.001)


def source(url):
    return ClusterSource(Connection(ClusterOptions((url,)), timeout_s=0.5))


def stored(*statuses):
    return Reply({"errors": max(statuses) > 299, "items": [{"index": {"status": status}} for status in statuses]})


@pytest.mark.parametrize(
    "item",
    [
        {"error": {"type": "parsing_exception"}, "status": 400},
        WHOLE | {"timed_out": True},
        WHOLE | {"_shards": {"total": 2, "successful": 1, "failed": 1}},
        WHOLE | {"_shards": {"total": 0, "successful": 0, "failed": 0}},
        WHOLE | {"hits": {"total": {"value": 10_000, "relation": "gte"}}},
        WHOLE | {"hits": {}},
        {"hits": {}},
    ],
)
def test_one_bad_item_is_no_answer(stand_in, item):
    stand_in.faults = [Reply({"responses": [item, WHOLE]})]
    assert source(stand_in.url).counts(QUERIES) == [None, 7]


@pytest.mark.parametrize(
    "fault",
    [
        Reply(status=429),
        Reply(status=403),
        Reply(b"<html>Bad gateway</html>", 502),
        Reply(b"<html>Please log in</html>"),
        Reply(),
        Reply({"responses": []}),
        Reply(manner="silent"),
        Reply({"responses": [WHOLE, WHOLE]}, manner="cut"),
        Reply({"responses": [WHOLE, WHOLE]}, manner="trickle"),
    ],
    ids=lambda fault: str(fault)[:60],
)
def test_failed_request_is_no_answer_and_the_cluster_is_left_in_peace(stand_in, fault):
    stand_in.faults, cluster = [fault] * 99, source(stand_in.url)
    assert cluster.counts(QUERIES) == cluster.counts(QUERIES) == [None, None]
    assert (bool(cluster.failure), len(stand_in.requests) <= 3) == (True, True)


def test_refused_connection_is_no_answer():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cluster = source(f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert (cluster.counts(QUERIES), cluster.failure) == ([None, None], "it cannot be reached")


def test_only_what_was_turned_away_is_asked_again(stand_in):
    stand_in.faults = [Reply({"responses": [WHOLE, {"status": 429}]}), Reply({"responses": [WHOLE]})]
    assert source(stand_in.url).counts(QUERIES) == [7, 7]
    assert ["heavy" in query for query in stand_in.queries] == [True, False]


@pytest.mark.parametrize("status", [429, 400])
def test_bulk_items_are_checked_one_by_one(stand_in, set_user_settings, status):
    set_user_settings(f'[web.opensearch]\nurl = "{stand_in.url}"')
    Path("a.txt").write_text("It rained. It snowed.")
    stand_in.faults = [Reply({}), Reply({}), stored(201), stored(201, status), stored(201), stored(200)]
    if status == 400:
        with pytest.raises(CorpusError, match=r"did not store 1 record.*Run the command again"):
            ClusterCorpora().add("a.txt", "a")
        assert '"is_whole":true' not in "".join(stand_in.queries)
    else:
        assert ClusterCorpora().add("a.txt", "a").added == 1
        assert [json.loads(line).get("text") for line in stand_in.queries[4].splitlines()] == [None, "It snowed."]


def test_tls_is_checked_and_credentials_reach_no_log(run, stand_in, set_user_settings, home, caplog, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(home / "ca.pem")
    accept = stand_in.get_request
    stand_in.get_request = lambda: (context.wrap_socket((plain := accept())[0], server_side=True), plain[1])
    monkeypatch.setenv("YAKUGO_OPENSEARCH_PASSWORD", "hunter2")
    settings = f'[web.opensearch]\nurl = "{stand_in.url.replace("http", "https")}"\nusername = "me"\n'
    set_user_settings(settings)
    refused = run("corpus", "list", "--cluster")
    assert (refused.returncode, "certificate is not trusted" in refused.stderr, stand_in.requests) == (2, True, [])

    set_user_settings(settings + 'ca_certs = "ca.pem"')
    caplog.set_level(logging.DEBUG)
    assert ClusterCorpora().list() == []
    token = base64.b64encode(b"me:hunter2").decode()
    assert f"Basic {token}" in stand_in.requests[0].raw
    stand_in.faults = [Reply({}), Reply({"error": f"bad header {token}"}, 401)]
    with pytest.raises(CorpusError, match="refused the username or the password") as caught:
        ClusterCorpora().query("private phrase")
    written = (
        caplog.text
        + "".join(traceback.format_exception(caught.value))
        + repr(load_settings())
        + run("doctor").stdout
        + refused.stderr
    )
    assert [secret for secret in ("hunter2", token) if secret in written] == []
    assert "private" not in caplog.text
