"""Help is short, plain and quick, and Tab completes."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from rem_reflect.cli import command_table, commands


def listed(page):
    return re.findall(r"^  ([a-z][a-z-]*)  ", page, re.MULTILINE)


def test_help_has_the_everyday_commands_in_order_and_help_all_has_every_one(machine):
    short = listed(machine.run("--help").stdout)
    assert short[:5] == ["run", "learn", "review", "setup", "status"]
    assert len(short) <= 12
    every = listed(machine.run("--help-all").stdout)
    assert {*short, "collect", "install-hooks", "slot"} <= set(every)
    assert every == [*command_table.SUMMARIES]


def test_every_command_module_is_in_the_table():
    files = Path(commands.__file__).parent.glob("*.py")
    names = {
        f.stem.replace("_", "-")
        for f in files
        if re.search(r"^(def command\(|group =)", f.read_text("utf-8"), re.M)
    }
    assert names <= set(command_table.SUMMARIES)


@pytest.mark.parametrize("name", command_table.SUMMARIES)
def test_a_commands_help_has_an_example_and_no_python_types(machine, name):
    page = machine.run(name, "--help").stdout
    assert "Example" in page
    assert not re.search(r"<(bool|str|int|float|path|file|list)|default: (None)?\]", page)


@pytest.mark.parametrize("flag", ["--help", "--help-all", "--version"])
def test_help_and_version_load_no_command(machine, flag):
    script = "import sys; from rem_reflect.cli import main; main(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, flag], env=machine.env, capture_output=True, text=True, check=True
    )
    assert not {"typer", "msgspec", "importlib.metadata", "rem_reflect.cli.commands"} & set(
        done.stdout.split()
    )


def test_the_version_is_that_of_the_installed_package(machine):
    assert machine.run("--version").stdout == f"rem-reflect {version('rem-reflect')}\n"


def test_a_mistyped_command_gets_a_suggestion(machine):
    assert "'review'" in machine.run("revew", code=2).stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_installed_completion_works_in_bash(machine):
    script = """
        PATH="$1:$PATH"
        rem-reflect --install-completion >/dev/null
        source ~/.bashrc
        tab() {
            COMP_WORDS=(rem-reflect "$@"); COMP_CWORD=$#
            _rem_reflect_completion rem-reflect; echo "${COMPREPLY[*]}"
        }
        tab rev; tab run --si; tab memory rem
    """
    arguments = ["bash", "-c", script, "bash", str(Path(sys.executable).parent)]
    done = subprocess.run(arguments, env=machine.env, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["review", "--since", "remember"]
    assert not machine.store.exists()
