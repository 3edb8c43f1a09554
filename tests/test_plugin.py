"""The plugin's files, its hook script, and what the commands say where it is installed."""

import json
import os
import shutil
import subprocess
import time

import pytest

from generate import plugin

pytestmark = pytest.mark.slow

ADVICE = "Leave releases to the pipeline."
AGENT_FOLDERS = {"claude-code": ".claude", "codex": ".codex"}
RELEASE = {"tool_name": "Bash", "tool_input": {"command": "make release"}, "tool_use_id": "call-1"}


@pytest.fixture
def project(machine):
    (machine.home / ".claude").mkdir()
    return machine.repository("atlas")


@pytest.fixture
def program(machine):
    """Puts the hook program where `uv tool install` does. Gives the file in which each start is noted."""
    path, starts = machine.home / ".local/bin/rem-reflect-hook", machine.folder / "starts"
    path.parent.mkdir(parents=True)
    path.write_text(f'#!/bin/sh\necho "$1 $3" >> {starts}\nexec {machine.programs}/rem-reflect-hook "$@"\n')
    path.chmod(0o755)
    starts.touch()
    return starts


def call(machine, project, event, agent="claude-code", root=plugin.FOLDER, **payload):
    """What the plugin prints for one of the agent's events."""
    hooks = json.loads((plugin.FOLDER / f"hooks/{agent}.json").read_text())["hooks"]
    [group] = [
        each for each in hooks[event] if each.get("matcher") in (None, payload.get("tool_name", "Bash"))
    ]
    done = subprocess.run(
        group["hooks"][0]["command"],
        shell=True,
        input=json.dumps({"session_id": "one", "cwd": str(project), **payload}),
        env=machine.env | {"CLAUDE_PLUGIN_ROOT": str(root)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def install_in_claude_code(machine, **settings):
    shutil.copytree(plugin.FOLDER, machine.home / ".claude/plugins/cache/rem-reflect/rem-reflect/1")
    path = machine.home / ".claude/settings.json"
    earlier = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps(earlier | {"enabledPlugins": {"rem-reflect@rem-reflect": True}} | settings))


def add(machine, project, check=None, advice=ADVICE):
    more = ["--check", check] if check else []
    return machine.run("add", advice, "--when", "shipping", *more, cwd=project)


def test_the_generated_files_are_up_to_date():
    stale = [
        str(path) for path, text in plugin.files() if not path.exists() or path.read_text("utf-8") != text
    ]
    assert not stale, "run `make generate`"


@pytest.mark.parametrize("agent", AGENT_FOLDERS)
def test_without_the_program_it_says_once_how_to_get_it(machine, project, agent):
    assert call(machine, project, "UserPromptSubmit", agent) == ""
    assert (
        "uv tool install git+" in json.loads(call(machine, project, "SessionStart", agent))["systemMessage"]
    )
    events = json.loads((plugin.FOLDER / f"hooks/{agent}.json").read_text())["hooks"]
    assert {call(machine, project, event, agent) for event in events} == {""}


def test_a_script_that_an_update_took_away_blocks_nothing(machine, project):
    assert call(machine, project, "UserPromptSubmit", root=machine.folder / "gone") == ""


@pytest.mark.parametrize("agent", AGENT_FOLDERS)
def test_it_delivers_as_its_agent_until_setup_hooks_the_event(machine, project, program, agent):
    add(machine, project)
    assert ADVICE in call(machine, project, "SessionStart", agent)
    machine.run("setup", "--yes", "--no-schedule", "--agent", agent)
    for event in ("SessionStart", "SubagentStart", "UserPromptSubmit", "Stop"):
        assert call(machine, project, event, agent, session_id="two") == ""
    assert program.read_text() == f"session-start {agent}\n"


def test_it_does_not_give_way_to_synced_settings_whose_launcher_is_missing(machine, project, program):
    add(machine, project)
    machine.run("setup", "--yes", "--no-schedule")
    shutil.rmtree(machine.store / "bin")
    assert ADVICE in call(machine, project, "SessionStart")


def test_tool_hooks_start_nothing_until_there_is_a_check(machine, project, program):
    call(machine, project, "PreToolUse", **RELEASE)
    assert program.read_text() == ""
    add(machine, project, advice="Write the changelog in the past tense.")
    for path in machine.store.glob("reflect.db*"):
        os.utime(path, (time.time() - 60,) * 2)
    for event in ("PreToolUse", "PostToolUse", "PreToolUse"):
        call(machine, project, event, **RELEASE)
    assert program.read_text() == "before-tool claude-code\n"
    add(machine, project, "never run `make release`")
    assert ADVICE in call(machine, project, "PreToolUse", **RELEASE)


def test_it_enforces_a_check_on_an_event_that_setup_has_not_hooked(machine, project, program):
    machine.run("setup", "--yes", "--no-schedule")
    install_in_claude_code(machine)
    assert "Enforced in claude-code" in add(machine, project, "never run `make release`").stdout
    assert "PreToolUse" not in (machine.home / ".claude/settings.json").read_text()
    assert ADVICE in call(machine, project, "PreToolUse", **RELEASE)
    assert machine.json("status", code=None)["hooks"] == {"claude-code": "installed"}


@pytest.mark.parametrize("layout", [{"indent": 2}, {"sort_keys": True}])
def test_it_takes_only_the_tools_that_the_hook_of_setup_misses(machine, project, program, layout):
    add(machine, project, "never run `make release`")
    machine.run("setup", "--yes", "--no-schedule")
    install_in_claude_code(machine)
    path = machine.home / ".claude/settings.json"
    settings, own = json.loads(path.read_text()), {"type": "command", "command": "true"}
    settings["hooks"]["PreToolUse"][0]["hooks"].insert(0, own)
    settings["hooks"]["PreToolUse"].append({"matcher": "Write", "hooks": [own]})
    path.write_text(json.dumps(settings, **layout))
    assert "Enforced in claude-code" in add(machine, project, "never edit `dist/**`", "It is built.").stdout
    write = {"tool_name": "Write", "tool_input": {"file_path": str(project / "dist/app.js"), "content": ""}}
    assert "It is built." in call(machine, project, "PreToolUse", **write)
    assert call(machine, project, "PreToolUse", **RELEASE) == ""


@pytest.mark.parametrize(
    ("settings", "state", "said"),
    [
        ({}, "installed", "Enforced in claude-code"),
        ({"enabledPlugins": {"rem-reflect@rem-reflect": False}}, "missing", "Not live yet"),
        ({"disableAllHooks": True}, "installed", "disableAllHooks"),
    ],
)
def test_the_commands_say_what_the_plugin_alone_does(machine, project, program, settings, state, said):
    install_in_claude_code(machine, **settings)
    added = add(machine, project, "never run `make release`")
    assert said in added.stdout + added.stderr
    assert machine.json("status", code=None)["hooks"] == {"claude-code": state}


def test_status_says_when_the_plugin_cannot_find_the_program(machine, project):
    install_in_claude_code(machine)
    add(machine, project)
    assert "cannot find rem-reflect-hook" in " ".join(machine.json("status", code=None)["problems"])


def test_uninstall_says_that_the_plugin_goes_on(machine, project):
    install_in_claude_code(machine)
    done = machine.run("uninstall", "--yes")
    assert "the plugin still delivers" in done.stdout + done.stderr
