"""The docs' examples are run, and every command and option has its line."""

import doctest
import re
from pathlib import Path

import pytest

from yakugo.cli import cli

DOCS = Path(__file__).parent.parent / "docs"


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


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
