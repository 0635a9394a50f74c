"""Whatever stops a write, what was stored opens whole and the job can be run again."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import yakugo

KILLS = int(os.environ.get("YAKUGO_TEST_KILLS", "4"))
# Runs the command, and ends it with no clean-up soon after its nth step on a file. With 0, it counts them.
DYING = """
import atexit, os, sqlite3, sys, threading
from yakugo.cli import main
left, delay, folder = int(sys.argv.pop(1)), float(sys.argv.pop(1)), os.getcwd()
def step(*_):
    global left
    left -= 1
    if left == 0:
        threading.Timer(delay, os._exit, [9]).start() if delay else os._exit(9)
def hook(event, arguments):
    is_on_file = event in ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir")
    if is_on_file and isinstance(arguments[0], (str, os.PathLike)) and os.path.abspath(arguments[0]).startswith(folder):
        step()
def connect(*arguments, connect=sqlite3.connect, **more):
    connection = connect(*arguments, **more)
    connection.set_trace_callback(lambda query: query.upper().startswith(("BEGIN", "COMMIT", "CREATE")) and step())
    return connection
sqlite3.connect = connect
sys.addaudithook(hook)
atexit.register(lambda: print(-left, file=sys.stderr))
main()
"""
JOBS = {
    "corpus": ["corpus", "add", "work/papers", "--name", "papers"],
    "import": ["dict", "import", "work/terms.tsv", "--name", "lab"],
    "glossary": ["glossary", "import", "work/terms.tsv"],
    "project": ["glossary", "add", "試料", "specimen", "--project"],
    "keep": ["keep", "剣道"],
    "fix": ["fix", "work/draft.txt", "--write", "--no-model"],
}
jobs = pytest.mark.parametrize("job", JOBS)
posix = pytest.mark.skipif(sys.platform == "win32", reason="the fault is made by POSIX's means")


def state():
    corpora = yakugo.Corpora()
    return {
        "hits": (corpora.count("heavy rain"), corpora.count("light snow")),
        "terms": [(*term[:2], term.source) for term in yakugo.stored_terms()],
        "keep": yakugo.load_settings().keep,
        "files": [Path(name).read_bytes() for name in ("work/draft.txt", "yakugo-glossary.tsv")],
    }


@pytest.fixture
def before(home):
    """A writer with something in each store, and with new material for each."""
    Path("work/papers").mkdir(parents=True)
    Path("work/papers/old.txt").write_text("We saw heavy rain.")
    Path("work/terms.tsv").write_bytes("棚\tshelf\n".encode())
    yakugo.Corpora().add("work/papers", "papers")
    yakugo.import_dictionary("work/terms.tsv", "lab")
    yakugo.add_term("閾値", "threshold")
    yakugo.add_term("恒温槽", "thermobath", project=".")
    yakugo.keep_word("柔道")
    Path("work/papers/new.txt").write_text("They saw light snow. " * 500)
    Path("work/terms.tsv").write_bytes("".join(f"装置{number}\tdevice {number}\n" for number in range(2000)).encode())
    Path("work/draft.txt").write_bytes("He gets some 運動 at the gym.\r\n".encode("cp932"))
    return state()


def dying(job, step=0, delay=0):
    return subprocess.run([sys.executable, "-c", DYING, str(step), str(delay), *JOBS[job]], capture_output=True)


def stopped(command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.splitlines()[-1][:7], "Traceback" in done.stderr) == (2, "error: ", False)


@jobs
def test_killed_job_leaves_the_old_or_the_new(job, before, run, tmp_path, tmp_path_factory):
    shutil.copytree(tmp_path, saved := tmp_path_factory.mktemp("saved"), dirs_exist_ok=True)
    steps, after, chance = int(dying(job).stderr.split()[-1]), state(), random.Random(job)
    assert after != before
    statuses = set()
    for _ in range(KILLS):
        for folder in ("home", "work"):
            shutil.rmtree(folder)
        shutil.copytree(saved, tmp_path, dirs_exist_ok=True)
        statuses.add(dying(job, chance.randint(1, steps), chance.choice([0, 0, chance.random() / 500])).returncode)
        assert state() in (before, after)
        assert run(*JOBS[job]).returncode == 0
        assert state() == after
        assert not list(Path("home").rglob("*draft*"))
    assert 9 in statuses


@posix
@jobs
def test_full_disk_loses_nothing(job, before, run):
    stopped(["sh", "-c", 'ulimit -f 0; exec yakugo "$@"', "sh", *JOBS[job]])
    assert state() == before
    assert not list(Path().rglob(".yakugo-*"))
    assert run(*JOBS[job]).returncode == 0
    assert state() != before


@posix
@jobs
def test_read_only_folder_loses_nothing_and_can_be_read(job, before):
    as_user = ["setpriv", "--bounding-set=-dac_override"] * (os.getuid() == 0)  # Root could write anyway.
    subprocess.run(["chmod", "-R", "a-w", "."], check=True)
    try:
        stopped([*as_user, "yakugo", *JOBS[job]])
        done = subprocess.run([*as_user, "yakugo", "suggest", "--no-model", "A 閾値 is set."], capture_output=True)
    finally:
        subprocess.run(["chmod", "-R", "u+w", "."], check=True)
    assert (done.stderr, b"glossary" in done.stdout, state()) == (b"", True, before)


def test_killed_set_up_goes_on(empty_cache, run):
    command = [sys.executable, "-c", DYING, "12", "0.1", "dict", "lookup", "運動"]
    assert subprocess.run(command, capture_output=True).returncode == 9
    assert list(empty_cache.glob("*.draft/lexicon.db"))
    assert "exercise" in run("dict", "lookup", "運動").stdout
