"""The plugin, installed from this repository by the real CLIs."""

import shutil
import subprocess

import pytest

from generate import plugin

from .driver import DEADLINE, Shell, Write
from .test_checks import ADVICE, BEFORE_FINISHING, ask, counts
from .test_delivery import DONE, goals, injected, set_up

pytestmark = pytest.mark.only("claude-code", "codex")
INSTALL = {"claude-code": "install", "codex": "add"}


def run(agent, *arguments):
    done = subprocess.run(
        [agent.program, *map(str, arguments)],
        env=agent.machine.env,
        cwd=agent.project,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=DEADLINE,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def agent(agent, machine):
    """The agent with the plugin, not yet trusted, and the program where `uv tool install` puts it."""
    launcher = agent.programs / agent.program
    launcher.write_text(launcher.read_text().replace("features.plugins=false", "features.plugins=true"))
    marketplace = machine.folder / "repository"
    for folder in (".claude-plugin", ".agents", plugin.SOURCE):
        shutil.copytree(plugin.ROOT / folder, marketplace / folder)
    run(agent, "plugin", "marketplace", "add", marketplace)
    run(agent, "plugin", INSTALL[agent.name], "rem-reflect@rem-reflect")
    (machine.home / ".local/bin").mkdir(parents=True, exist_ok=True)
    (machine.home / ".local/bin/rem-reflect-hook").symlink_to(machine.programs / "rem-reflect-hook")
    return agent


def add(agent, advice, check):
    return agent.machine.json("add", advice, "--when", "shipping", "--check", check, cwd=agent.project)["id"]


def test_the_plugin_alone_delivers_and_enforces(machine, agent, project):
    lesson_id = add(agent, ADVICE, "never run `make release`")
    waits_for_trust = "trust the rem-reflect hooks" in machine.run("show", lesson_id).stdout
    assert waits_for_trust == (agent.name == "codex")
    agent.approve()
    assert f"Enforced in {agent.name}" in machine.run("show", lesson_id).stdout
    machine.run("add", "Write the changelog in the past tense.", "--when", "writing notes", cwd=project)

    start, _, _ = ask(agent, Shell("make release"), Shell("make verify"), DONE)
    assert ["past tense" in text for text in injected(start)] == [True]
    assert "rem-reflect-learn" in start.text
    assert "rem-reflect-review" in start.text
    assert goals(project) == ["verify"]


@pytest.mark.parametrize("checks_first", [True, False], ids=["setup-has-all-events", "setup-has-some"])
def test_beside_setup_nothing_happens_twice(machine, agent, project, checks_first):
    machine.run("add", "Write the changelog in the past tense.", "--when", "writing notes", cwd=project)
    if not checks_first:
        set_up(agent)
    forbidding = add(agent, ADVICE, "never run `make release`")
    finishing = add(agent, "Verify what you changed.", BEFORE_FINISHING)
    if checks_first:
        set_up(agent)

    start, *_ = ask(agent, Shell("make release"), Write("src/app.js", "source"), "It is written.", DONE)
    assert start.text.count("past tense") == 1
    assert counts(machine, forbidding)["stops"] == 1
    assert counts(machine, finishing)["send_backs"] == 1


@pytest.mark.only("claude-code")
def test_the_manifests_are_valid(agent):
    run(agent, "plugin", "validate", plugin.ROOT)
    run(agent, "plugin", "validate", plugin.FOLDER)
