"""The docs' examples are run, and every command and option has its line."""

import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import yakugo
from yakugo.cli import cli

DOCS = Path(__file__).parent.parent / "docs"
SAMPLES = Path(__file__).parent / "samples"
PAGES = [DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def fenced(language, page):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(group, path="yakugo"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from (
            commands(command, f"{path} {name}") if hasattr(command, "commands") else [(f"{path} {name}", command)]
        )


@pytest.mark.parametrize(("name", "command"), list(commands(cli)), ids=str)
def test_command_and_its_options_are_documented(name, command):
    options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
    assert [text for text in (name, *options) if f"`{text}" not in read("cli.md")] == []


def test_python_examples_hold():
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_writing_examples_hold(engine):
    examples = dict(re.findall(r"^\| `(.+?)` \| `(.+?)` \|$", read("writing.md"), re.MULTILINE))
    assert examples
    assert {typed: engine.fix(typed) for typed in examples} == examples


def test_command_examples_run_in_their_order(run):
    for name in ("report.ja.md", "report.en.md"):
        shutil.copy(SAMPLES / name, name)
    for name, text in {
        "paper.md": "He gets some 運動 at gym.",
        "notes/a.txt": "It is a 例.",
        "papers/a.txt": "We make heavy use of it.",
        "report.tsv": "猫が寝る。\tA cat sleeps.\n犬が寝る。\tA dog sleeps.",
        "terms.csv": "試料台,sample stage",
        "problems.jsonl": '{"left": "He gets some ", "japanese": "運動", "right": ".", "answer": "exercise"}',
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    examples = re.findall(r"(?m)^\| `yakugo (.+?)` \|", read("cli.md"))
    examples.remove("dict update")  # It would ask EDRDG.
    statuses = {example: run(*shlex.split(example)).returncode for example in examples}
    assert statuses == {example: int(example.startswith("check")) for example in examples}


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", DOCS / "privacy.md"], ids=lambda page: page.name)
def test_console_example_prints_what_is_shown(page, run):
    """But for the scores and their bars, which differ a little between processors."""

    def words(line):
        return re.sub(r"\d+%|█", "", line).split()

    command, *shown = fenced("console", page)[0].splitlines()
    printed = list(map(words, run(*shlex.split(command)[2:]).stdout.splitlines()))
    assert [line for line in shown if line.strip() != "…" and words(line) not in printed] == []


@pytest.mark.parametrize("name", ["settings.md", "markups.md", "web.md"])
def test_settings_examples_are_taken(name, set_user_settings):
    examples = fenced("toml", DOCS / name)
    assert examples
    for example in examples:
        set_user_settings(example)
        assert yakugo.load_settings() != yakugo.Settings()


def test_json_example_has_the_keys_that_check_prints(run):
    shown = json.loads(fenced("json", DOCS / "cli.md")[0])
    printed = json.loads(run("check", "-", "--format", "json", stdin="He gets some 運動.".encode()).stdout)
    assert (list(shown), list(shown["suggestions"][0])) == (list(printed), list(printed["suggestions"][0]))


def test_each_link_leads_to_a_file_and_its_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    def is_sound(page, name, anchor):
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    link = re.compile(r"\]\((?!http)([^)#]*)#?([^)]*)\)")
    links = [(page, *each) for page in PAGES for each in link.findall(page.read_text(encoding="utf-8"))]
    assert links
    assert [each for each in links if not is_sound(*each)] == []
