"""Files that were made on another machine or system."""

import json
import subprocess

import pytest
from ruamel.yaml import YAML

from rem_reflect import exchange
from rem_reflect.wiring import Hook
from rem_reflect.wiring._agents import claude_code, codex, cursor, hermes

INSIDE = "my store/bin/rem-reflect-hook"
LAPTOP = Hook(f"/Users/laptop/{INSIDE}", home="/Users/laptop")
WINDOWS = Hook("C:\\Users\\pc\\my store\\bin\\rem-reflect-hook.cmd", windows=True, home="C:\\Users\\pc")


def installed(agent, hook, text=None):
    file = agent.SETUP.files[0]
    return file.install(text or file.blank, hook)


@pytest.mark.parametrize(
    ("agent", "hook", "suffix"),
    [
        *((agent, LAPTOP, "") for agent in (claude_code, codex, cursor, hermes)),
        (claude_code, WINDOWS, ""),
        (claude_code, LAPTOP, ".cmd"),
    ],
)
def test_a_synced_hook_starts_this_machines_launcher_once(tmp_path, agent, hook, suffix):
    text = installed(agent, hook)
    hooks = (YAML(typ="safe").load(text) if agent is hermes else json.loads(text))["hooks"]
    entry = next(iter(hooks.values()))[0]
    command = ["/bin/sh", "-c", entry.get("hooks", [entry])[0]["command"]]
    home = tmp_path / "another home"

    def output():
        return subprocess.run(command, env={"HOME": str(home)}, capture_output=True, check=True).stdout

    assert output() == b""
    launcher = home / (INSIDE + suffix)
    launcher.parent.mkdir(parents=True)
    launcher.write_text('#!/bin/sh\necho "$2"\n')
    launcher.chmod(0o755)
    assert output() == b"--agent\n"
    assert installed(agent, hook, text) == text
    assert "rem-reflect-hook" not in agent.SETUP.files[0].remove(text)


@pytest.mark.parametrize("agent", [codex, hermes])
def test_an_approved_entry_is_kept_unless_it_names_another_machines_home(agent):
    approved = installed(agent, Hook(LAPTOP.program))
    assert installed(agent, LAPTOP, approved) == approved
    assert "laptop" not in installed(agent, Hook(f"/home/desk/{INSIDE}", home="/home/desk"), approved)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_an_export_is_read_as_an_editor_or_shell_saved_it(encoding, line_end):
    text = exchange.write([]).decode() + '{"type": "later"}\n'
    reading = exchange.read(text.replace("\n", line_end).encode(encoding)).unwrap()
    assert (reading.unknown, reading.skipped) == ({"later": 1}, [])
