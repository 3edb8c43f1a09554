"""What each real CLI writes to disk is read as what happened."""

import pytest

from .dialects import Call
from .driver import Shell
from .test_delivery import WRONG, teach, without_check


def test_a_session_is_counted_as_it_was_played(machine, agent):
    agent.ask("Is the build healthy?", [Shell("make lint"), Shell("make verify"), "It is healthy."])
    machine.run("collect")
    counted = machine.json("stats", "summary")["agents"][agent.name]
    expected = {"sessions": 1, "owner_prompts": 1, "tool_calls": 2, "failed_tool_calls": 1}
    assert {name: counted[name] for name in expected} == expected
    assert (counted["tokens"]["input"], counted["tokens"]["output"]) == (3 * 50, 3 * 5)


@pytest.mark.only("pi")
def test_a_scripts_commands_are_read_and_our_hint_leaves_the_script_alone(machine, agent):
    without_check(agent, teach(agent))
    machine.run("setup", "--yes", "--no-schedule")
    machine.run("collect")
    before = machine.json("stats", "summary")["agents"]["pi"]["failed_tool_calls"]
    code = f'const ran = await tools.bash({{command: "{WRONG}"}}); return "status " + ran.exit_code;'
    script = [Call("codemode", {"code": code}), "It failed."]
    _, answered = agent.ask("Is the build healthy?", script, "--tools", "bash,codemode")
    assert "status 2" in answered.text
    machine.run("collect")
    assert machine.json("stats", "summary")["agents"]["pi"]["failed_tool_calls"] == before + 1
