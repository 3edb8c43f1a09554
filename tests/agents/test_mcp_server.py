"""A real agent starts the MCP server and calls its tools."""

import json

import pytest

from support.stories import learned

from .dialects import Call


@pytest.mark.only("claude-code")
def test_an_agent_with_no_hooks_reads_a_lesson_and_stores_a_fact(agent, machine):
    agent.project, lesson = learned(machine)
    machine.run("accept", lesson)
    server = {"command": str(machine.programs / "rem-reflect"), "args": ["mcp"]}
    script = [
        Call("mcp__rem-reflect__lessons", {}),
        Call("mcp__rem-reflect__remember", {"text": "Staging runs on port 8443."}),
        "That is all done.",
    ]
    first, told, _ = agent.ask(
        "Carry on, please",
        script,
        *("--mcp-config", json.dumps({"mcpServers": {"rem-reflect": server}})),
        *("--allowedTools", "mcp__rem-reflect"),
    )
    assert lesson not in first.text
    assert lesson in told.text
    [entry] = machine.json("memory", "recall", "8443", cwd=agent.project)
    assert entry["author"] == "claude-code"
