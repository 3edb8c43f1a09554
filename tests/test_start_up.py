"""Most of a short command's time is spent loading modules, so each must leave out those it does not use."""

import subprocess
import sys

import pytest

SCRIPT = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from rem_reflect.cli import main
main()
"""
SLOW_TO_LOAD = {
    "httpx",
    "importlib.metadata",
    "pydantic",
    "returns.pipeline",
    "rich.console",
    "textual",
    "tomlkit",
    "rem_reflect.lessons._words",
    "rem_reflect.mining",
    "rem_reflect.oneshots",
    "rem_reflect.reminders._edits",
    "rem_reflect.sno",
    "rem_reflect.wiring",
}


def loaded_by(machine, line):
    command = [sys.executable, "-c", SCRIPT, *line.split()]
    done = subprocess.run(
        command, env=machine.env, cwd=machine.env["HOME"], capture_output=True, text=True, check=True
    )
    modules = set(done.stderr.splitlines()[-1].split())
    assert "rem_reflect.store.database" in modules
    return modules


@pytest.mark.parametrize(
    "line",
    [
        "queue",
        "lessons",
        "memory recall staging",
        "memory remember Staging listens on port 8443",
        "slot list",
        "propose --title Tabs --text Tabs",
        "collect",
    ],
)
def test_an_everyday_command_loads_nothing_slow(machine, line):
    machine.run("collect")
    assert not loaded_by(machine, line) & SLOW_TO_LOAD


def test_a_run_with_nothing_to_draft_loads_no_step_that_it_skips(machine):
    modules = loaded_by(machine, "run")
    assert "rem_reflect.cli.run.pipeline" in modules
    unused = ("exchange", "learn._checking", "lessons._words", "sno", "wiring")
    assert not modules & {f"rem_reflect.{name}" for name in unused}


def test_a_search_that_looks_for_new_lines_loads_neither_the_parser_nor_the_queue(machine):
    machine.run("collect")
    modules = loaded_by(machine, "search staging --all-projects")
    assert "rem_reflect.ingest.collecting" in modules
    assert not modules & {*SLOW_TO_LOAD, "typer", "rem_reflect.proposals"}
