"""The first run: fetching and building, once and safely."""

import os
import pickle
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from yakugo import SetupError, cache, installation
from yakugo.lexicon.source import lexicon_folder
from yakugo.model.install import install
from yakugo.model.masked import Cloze, MaskedModel
from yakugo.model.source import MODERNBERT, TAGGER
from yakugo.progress import silent

INSTALL = "import pickle, sys; from yakugo.model.install import install; install(pickle.load(sys.stdin.buffer), print)"
SENTENCE = "He gets some 運動 at the gym."


def start_install(source):
    process = subprocess.Popen([sys.executable, "-c", INSTALL], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with process.stdin:
        pickle.dump(source, process.stdin)
    return process


def works(source):
    model = MaskedModel(source.folder)
    (rows,) = model.predict([Cloze([*model.encode("A"), model.mask], [1])])
    return np.exp(rows).sum() == pytest.approx(1, abs=1e-3)


def test_size_is_stated_before_anything_is_fetched(hub):
    reports = []
    install(hub.source, lambda step, share: reports.append((step, share, len(hub.requests))))
    assert reports[0] == ("Downloading tiny (9 MB, once)", 0, 0)
    assert 1 in [share for _, share, _ in reports]
    assert works(hub.source)
    assert not list(hub.source.folder.rglob("*.safetensors"))


def test_processes_that_start_at_once_fetch_once(hub):
    processes = [start_install(hub.source) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert len(hub.requests) == len(hub.files)
    assert works(hub.source)


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_killed_download_goes_on_where_it_stopped(hub, empty_cache, takes_ranges):
    hub.stall, hub.takes_ranges = "model.safetensors", takes_ranges
    process = start_install(hub.source)
    while process.poll() is None and not any(path.stat().st_size for path in empty_cache.rglob(hub.stall)):
        time.sleep(0.02)
    process.kill()
    process.wait()
    assert not hub.source.folder.exists()
    hub.stall = None
    install(hub.source, silent)
    assert len(hub.requests) == len(hub.files) + 1
    assert (hub.requests[-1][1] > 0) == takes_ranges
    assert works(hub.source)


def test_damaged_download_is_refused_and_fetched_again(hub, tiny_files):
    hub.files["model.safetensors"] = b"<html>Please log in</html>"
    with pytest.raises(SetupError, match="damaged"):
        install(hub.source, silent)
    hub.files = tiny_files
    install(hub.source, silent)
    assert works(hub.source)


def test_proxy_is_honoured(hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "http://hub.invalid")
    monkeypatch.setenv("http_proxy", hub.url)
    install(hub.source, silent)
    assert hub.requests[0][0].startswith("http://hub.invalid/test/tiny/resolve/")


@pytest.mark.parametrize("scheme", ["socks5", "gopher"])
def test_unusable_proxy_gets_a_clear_error(hub, monkeypatch, scheme):
    monkeypatch.setenv("HF_ENDPOINT", "http://hub.invalid")
    monkeypatch.setenv("http_proxy", hub.url.replace("http", scheme))
    with pytest.raises(SetupError, match="cannot download the model"):
        install(hub.source, silent)


def test_files_can_come_from_a_folder(hub):
    Path("files").mkdir()
    with pytest.raises(SetupError, match=r"config\.json is missing"):
        install(hub.source, silent, Path("files"))
    for name, data in hub.files.items():
        Path("files", name).write_bytes(data)
    install(hub.source, silent, Path("files"))
    assert works(hub.source)
    assert (hub.requests, len(list(Path("files").iterdir()))) == ([], len(hub.files))


def test_tagger_is_asked_for_at_the_mirror_and_checked(hub, monkeypatch):
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", hub.url)
    hub.files[TAGGER.file.name] = b"<html>Please log in</html>"
    with pytest.raises(SetupError, match="damaged"):
        installation.open_tagger(silent)
    assert hub.requests == [(f"/conda-forge/noarch/{TAGGER.file.name}", 0)]
    with pytest.raises(SetupError, match=rf"\.conda is missing\. Get it from {hub.url}"):
        installation.open_tagger(silent, Path())


def test_offline_first_run_answers_and_says_why_context_is_missing(run, empty_cache):
    assert run("doctor").stdout.count("missing") == 3
    done = run("suggest", SENTENCE)
    assert done.returncode == 0
    assert "exercise" in done.stdout
    assert "ranked by the nearest words" in done.stderr
    assert run("setup").returncode == 2


def test_refused_download_is_told_once(run, hub, cache_without_model):
    hub.files.clear()
    done = run("suggest", f"{SENTENCE} A 猫 sleeps.")
    assert (done.returncode, done.stderr.count("404"), len(hub.requests)) == (0, 1, 1)


def test_damaged_parts_are_reported_and_the_dictionary_is_rebuilt(run, installed, empty_cache):
    lexicon_folder().mkdir(parents=True)
    (lexicon_folder() / "lexicon.db").write_text("not a database")
    shutil.copytree(installed / MODERNBERT.folder.name, MODERNBERT.folder, ignore=shutil.ignore_patterns("*.weights"))
    report = run("doctor")
    assert (report.returncode, report.stdout.count("broken")) == (2, 2)
    done = run("suggest", SENTENCE)
    assert "exercise" in done.stdout
    assert "HF_HUB_OFFLINE" in done.stderr


def test_cache_that_cannot_be_written_is_named(run, empty_cache):
    empty_cache.write_text("a file is in the way")
    done = run("suggest", SENTENCE)
    assert done.returncode == 2
    assert "YAKUGO_CACHE" in done.stderr


def test_new_build_drops_all_but_the_last_of_its_kind(tmp_path):
    for number, name in enumerate(["model-1", "lexicon-1", "model-2", "model-3", "model-4"]):
        cache.build_once(tmp_path / name, lambda draft: (draft / "file").touch(), silent)
        os.utime(tmp_path / name / cache.SEAL_FILE, (number, number))
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"lexicon-1", "model-3", "model-4"}


def test_doctor_is_content_after_setup(run):
    assert run("setup").returncode == 0
    assert [line.split()[1] for line in run("doctor").stdout.splitlines()[1:]] == ["ok"] * 8


def test_sentences_in_one_batch_do_not_see_each_other():
    model = installation.open_model()
    clozes = []
    for left in ("The capital of France is", "She poured a cup of"):
        tokens = model.encode(left)
        clozes.append(Cloze([*tokens, model.mask, *model.encode(".")], [len(tokens)]))
    together = model.predict(clozes)
    assert [together[0].argmax()] == model.encode(" Paris")
    assert np.exp(together[1]) == pytest.approx(np.exp(model.predict(clozes[1:])[0]), abs=0.03)
