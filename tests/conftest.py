"""Tests use the real dictionary and model, from the cache that yakugo itself uses. Each gets an empty home."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import yakugo
from hub import Hub, tiny_model
from stand_in import StandIn
from yakugo import folders, installation
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.source import MODERNBERT
from yakugo.progress import silent

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def installed():
    yakugo.set_up()
    return folders.cache()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("YAKUGO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def engine(installed, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YAKUGO_HOME", str(tmp_path_factory.mktemp("home")))
        return yakugo.Engine(warn=pytest.fail)


@pytest.fixture(scope="session")
def tagger(installed):
    return installation.open_tagger(silent)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """A new machine that is offline."""
    monkeypatch.setenv("YAKUGO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    return tmp_path / "cache"


@pytest.fixture
def cache_without_model(installed, empty_cache):
    empty_cache.mkdir()
    lexicon_folder().symlink_to(installed / lexicon_folder().name, target_is_directory=True)
    return empty_cache


@pytest.fixture
def run():
    """Runs the command in a process of its own."""

    def run(*arguments, stdin=b""):
        done = subprocess.run(["yakugo", *map(str, arguments)], input=stdin, capture_output=True, timeout=120)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def tiny_files(installed):
    return tiny_model((installed / MODERNBERT.folder.name / "tokenizer.json").read_bytes())


@pytest.fixture
def hub(tiny_files, empty_cache, monkeypatch):
    """A new machine whose only network is a hub of our own."""
    with Hub(tiny_files) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.delenv("HF_HUB_OFFLINE")
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub
        hub.go_on.set()
        hub.shutdown()


@pytest.fixture
def stand_in(monkeypatch):
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.open.set()
        server.shutdown()


@pytest.fixture
def set_user_settings(home):
    home.mkdir(exist_ok=True)
    return lambda text: (home / "yakugo.toml").write_text(text, encoding="utf-8")
