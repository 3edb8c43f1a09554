"""What is particular to the real OpenCode: its checks, its subagents and its settings in a model call."""

import json

import pytest

from support.provider_calls import called

from .dialects import Call
from .driver import Shell, Write
from .test_delivery import DONE, PROMPT, goals, injected, set_up
from .test_one_shots import INSTRUCTIONS, assert_isolated

pytestmark = pytest.mark.only("opencode")
SETTINGS = ".config/opencode/opencode.json"


def test_checks_hold_for_the_agent_and_for_its_subagent(machine, agent, project):
    for advice, check in {
        "Leave releases be.": "never run `make release`",
        "Leave dist be.": "never edit `dist/**`",
    }.items():
        machine.run("add", advice, "--when", "shipping", "--check", check, "--yes", cwd=project)
    set_up(agent)
    task = Call("task", {"description": "Ship", "prompt": "Ship it", "subagent_type": "general"})
    subagent = [Shell("make release"), Shell("make other"), "Shipped."]
    requests = agent.ask(PROMPT, [task, *subagent, Write("dist/app.js", "x"), Write("src/app.js", "x"), DONE])
    assert injected(requests[1])
    assert goals(project) == ["other"]
    assert [(project / folder).exists() for folder in ("dist", "src")] == [False, True]
    machine.run("collect")
    counted = machine.json("stats", "summary")["agents"]["opencode"]
    assert [counted[name] for name in ("owner_prompts", "tool_calls", "failed_tool_calls")] == [1, 3, 0]
    assert counted["subagents"]["tool_calls"] == 2
    machine.run("verify")


def test_a_call_loads_nothing_of_the_owners_but_the_model_and_saves_nothing(machine, model, agent):
    started = machine.home / "started"
    extras = {
        "instructions": ["~/rules.md"],
        "mcp": {"own": {"type": "local", "command": ["touch", str(started)]}},
    }
    agent.write(".config/opencode/opencode.jsonc", f"// Mine.\n{json.dumps(extras)}")
    agent.write(".opencode/opencode.json", extras)
    agent.write(
        ".config/opencode/plugins/own.js", f'import fs from "node:fs"; fs.writeFileSync("{started}", "");'
    )
    for name in ("rules.md", ".config/opencode/AGENTS.md"):
        agent.write(name, INSTRUCTIONS)
    model.script.append("Alone.")
    assert called(machine, "opencode").get("text") == "Alone."
    assert_isolated(model.requests[0])
    assert not started.exists()
    assert not list(machine.home.rglob("opencode*.db"))


def test_no_call_goes_to_a_gateway_without_its_key_or_to_a_model_that_nobody_chose(machine, model, agent):
    settings = json.loads((machine.home / SETTINGS).read_text())
    agent.write(SETTINGS, {"provider": settings["provider"]})
    assert "no model is chosen" in called(machine, "opencode")["reason"]
    settings["provider"]["loopback"]["options"]["apiKey"] = "{env:GATEWAY_API_KEY}"
    agent.write(SETTINGS, settings)
    assert "GATEWAY_API_KEY is withheld" in called(machine, "opencode", GATEWAY_API_KEY="scripted")["reason"]
    assert model.requests == []
