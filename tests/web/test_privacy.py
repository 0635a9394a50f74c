"""What leaves the machine, when, and what comes of it."""

import asyncio
import json
import os
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import editor, until
from stand_in import Reply
from yakugo import Corpora, Engine, Settings, SettingsError, load_settings
from yakugo.gap import NO_HITS

DRAFT = "Unpublished secret: our zorblic 運動 flurbs beyond 97 percent."
KNOWN = "In this paper, we 提案する a new method."
AUDIT = """
import os, sys
def note(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        with open(os.environ["CONNECTIONS"], "a") as log:
            print(event, file=log)
sys.addaudithook(note)
"""


@pytest.fixture(autouse=True)
def own_cache(cache_without_model, installed):
    """The web's counts are cached there, so no test may share it."""
    for tagger in installed.glob("tagger-*"):
        (cache_without_model / tagger.name).symlink_to(tagger)


def first(done):
    return json.loads(done.stdout)["suggestions"][0]


async def test_default_settings_open_no_connection(run, stand_in, set_user_settings, installed, monkeypatch, tmp_path):
    Path("sitecustomize.py").write_text(AUDIT)
    Path("draft.txt").write_text(DRAFT, encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        patch.setenv("CONNECTIONS", str(tmp_path / "connections"))
        with monkeypatch.context() as set_up:
            set_up.setenv("YAKUGO_CACHE", str(installed))
            set_up.delenv("HF_HUB_OFFLINE")
            for command in ("corpus add draft.txt --name a", "check draft.txt --method integrated", "doctor", "setup"):
                assert run(*command.split()).returncode < 2
            assert run("suggest", DRAFT, "--show-queries").returncode == 0
            async with editor() as e:
                await e.open(DRAFT)
                assert await e.actions(DRAFT.index("運"), only=None)
                await asyncio.sleep(2)  # The pause after which it would ask.
        assert not Path("connections").exists()
        set_user_settings(stand_in.settings())
        run("suggest", DRAFT, "--web")
        assert "socket.connect" in Path("connections").read_text()


def test_exactly_the_queries_that_are_shown_leave(run, stand_in, set_user_settings):
    set_user_settings(stand_in.settings())
    shown = [
        json.loads(line) for line in run("suggest", DRAFT, "--show-queries", "--format", "json").stdout.splitlines()
    ]
    assert ({query["service"] for query in shown}, stand_in.requests) == ({"infini-gram"}, [])
    best = first(run("suggest", DRAFT, "--web", "--format", "json"))
    assert sorted(stand_in.queries) == sorted(query["text"] for query in shown)
    assert not any(word in request.raw for request in stand_in.requests for word in ("secret", "our", "beyond", "運"))
    assert (best["query"], best["hits"], best["corpus"]) == ("zorblic campaign flurbs", 1000, "infini-gram")
    assert "  zorblic campaign flurbs\n" in run("suggest", DRAFT, "--show-queries").stdout


@pytest.mark.parametrize(
    ("sentence", "method", "query"),
    [
        ("Then Kyoto’s 運動 I liked ended.", "candidates", "campaign I liked ended"),
        ("The 運動 reached 97.3 percent.", "candidates", "campaign reached"),
        ("運動 is good.", "candidates", "Campaign is"),
        ("It is a 効率的な `secret` way.", "auto", "an efficient"),
        ("It leaks at 97ヶ所 now.", "auto", None),
        ("We thank Dr. 森田 for help.", "auto", None),
    ],
)
def test_numbers_code_names_and_whole_sentences_stay(sentence, method, query):
    texts = [each.text for each in Engine(use_model=False).web_queries(sentence, Settings(method=method))]
    assert query in texts if query else not texts
    assert not any(word in text for text in texts for word in ("97", "secret", "X", "good"))


def test_once_on_it_asks_only_where_no_local_phrase_has_a_hit(run, stand_in, set_user_settings):
    set_user_settings(stand_in.settings("enabled = true"))
    assert (first(run("suggest", KNOWN, "--format", "json"))["corpus"], stand_in.requests) == ("built-in", [])
    assert run("fix", "-", stdin=DRAFT.encode()).stdout == DRAFT.replace("運動", "campaign")
    sent = len(stand_in.requests)
    assert first(run("suggest", DRAFT, "--format", "json"))["corpus"] == "infini-gram"
    assert len(stand_in.requests) == sent


def test_counts_of_two_services_are_never_mixed(stand_in, set_user_settings):
    set_user_settings(stand_in.settings('services = ["infini-gram", "netspeak"]'))
    stand_in.fault_for["zorblic movement"] = Reply({"count": 0, "approx": True})
    warnings = []
    engine = Engine(use_model=False, warn=warnings.append)
    local = engine.suggest(DRAFT).flags
    assert engine.suggest(DRAFT, ask_web=True).flags == local
    assert "infini-gram gave no answer: its count is only an estimate. netspeak gave no" in warnings[0]
    stand_in.fault_for.clear()
    stand_in.faults = [Reply({"error": "no"})]
    offers = Engine(use_model=False).suggest(DRAFT, ask_web=True).flags[0].suggestions
    assert (offers[0].hits, {offer.corpus for offer in offers}) == (40_000, {"netspeak", "built-in"})


def test_integrated_turns_to_the_web_only_where_the_corpus_has_no_hit(stand_in, set_user_settings):
    Path("field.txt").write_text("The quiet crusade ended.")
    Corpora().add("field.txt", "field")
    warnings = []
    engine = Engine(use_model=False, warn=warnings.append)

    def best(sentence):
        offer = engine.suggest(sentence).flags[0].suggestions[0]
        return offer.text, offer.query, offer.corpus, offer.doubt

    set_user_settings('method = "integrated"\n' + stand_in.settings())
    assert (best("Our 運動 flurbs.")[3], "web is off" in warnings[0]) == (NO_HITS, True)
    set_user_settings('method = "integrated"\n' + stand_in.settings("enabled = true"))
    assert (best("A quiet 運動 ended."), stand_in.requests) == (("crusade", "quiet crusade ended", "field", ""), [])
    assert best("Our 運動 flurbs.") == ("campaign", "campaign flurbs", "infini-gram", "")
    assert best("Our 運動 blorps.")[2:] == ("infini-gram", NO_HITS)


async def test_project_and_editor_can_neither_turn_it_on_nor_redirect_it(run, stand_in, set_user_settings):
    set_user_settings(stand_in.settings())
    theirs = {"enabled": True, "infini-gram": {"url": f"{stand_in.url}/theirs"}}
    Path("yakugo.toml").write_text(f'suggestions = 2\n[web]\nenabled = true\ninfini-gram.url = "{stand_in.url}/theirs"')
    done = run("suggest", DRAFT, "--format", "json")
    assert (len(json.loads(done.stdout)["suggestions"]), '"web" is ignored' in done.stderr) == (2, True)
    async with editor() as e:
        e.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"yakugo": {"web": theirs}}))
        await e.open(DRAFT, uri=Path("draft.txt").absolute().as_uri())
        await e.actions(DRAFT.index("運"))
        assert stand_in.requests == []
        await e.execute("yakugo.askWeb")
    assert {request.service for request in stand_in.requests} == {"infini-gram"}


@pytest.mark.parametrize("choice", ["Always ask", "Only when I choose", None])
async def test_asking_for_one_span_is_followed_by_one_offer(stand_in, set_user_settings, home, choice):
    set_user_settings("# Mine\n" + stand_in.settings())
    offers, at = [], DRAFT.index("運")
    async with editor() as e:
        e.on_question = lambda params: offers.append(params) or (choice and types.MessageActionItem(choice))
        await e.open(f"{DRAFT} The quuxy 速度 blorps.")
        (ask,) = await e.actions(at, only=["refactor.askWeb"])
        place = {"uri": e.uri, "version": e.version, "line": 0, "character": at}
        assert (ask.title, stand_in.requests) == ("Ask the web about this phrase", [])
        with pytest.raises(JsonRpcException, match="nothing was sent"):
            await e.execute("yakugo.askWeb", **place | {"version": 0})
        assert (await e.execute("yakugo.askWeb", **place))[0]["hits"] == 1000
        assert not any("quuxy" in query for query in stand_in.queries)
        assert (await e.actions(at))[0].title.startswith(
            'campaign · 1000 hits for "zorblic campaign flurbs" (infini-gram)'
        )
        await until(lambda: offers and load_settings().web.enabled == (choice == "Always ask"))
        await e.execute("yakugo.askWeb", **place)
        await e.actions(at)
        assert (len(offers), (home / "yakugo.toml").read_text().startswith("# Mine")) == (1, True)


async def test_editor_never_waits_for_the_web(stand_in, set_user_settings):
    set_user_settings(stand_in.settings("enabled = true", "timeout_s = 120"))
    stand_in.open.clear()
    async with editor() as e:
        await e.open(DRAFT)
        await until(lambda: stand_in.requests)
        assert "infini-gram" not in (await e.actions(DRAFT.index("運")))[0].title
        stand_in.open.set()
        await e.diagnostics()
        assert "(infini-gram)" in (await e.actions(DRAFT.index("運")))[0].title
        stand_in.open.clear()
        sent = len(stand_in.requests)
        await e.open("The quuxy 速度 blorps.", uri="untitled:other")
        await until(lambda: len(stand_in.requests) > sent)  # The server must still end at once.


def test_doctor_tells_what_is_set_up_and_asks_only_when_told(run, stand_in, set_user_settings):
    set_user_settings(stand_in.settings('services = ["netspeak", "wikipedia"]'))
    report = run("doctor").stdout
    assert ("off: asked only if" in report, report.count(f"set up, at {stand_in.url}"), stand_in.requests) == (
        True,
        2,
        [],
    )
    stand_in.faults = [Reply(status=404)]
    done = run("doctor", "--online")
    states = [line.split()[:2] for line in done.stdout.splitlines()[-2:]]
    assert (done.returncode, states, "404" in done.stdout) == (2, [["netspeak", "broken"], ["wikipedia", "ok"]], True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('enabled = "hunter2"', "true or false"),
        ('services = ["hunter2"]', "some of infini-gram"),
        ('services = ["wikipedia"]', "needs .web.wikipedia.contact"),
        ('netspeak.uri = "hunter2"', "no setting .web.netspeak.uri"),
        ('opensearch.url = "https://me:hunter2@example.org"', "no password in it"),
        ('opensearch = {url = "http://example.org", username = "me", password = "hunter2"}', "in the clear"),
    ],
)
def test_bad_setting_is_named_without_its_value(set_user_settings, line, message):
    set_user_settings(f"[web]\n{line}")
    with pytest.raises(SettingsError, match=message) as caught:
        load_settings()
    assert "hunter2" not in str(caught.value)
