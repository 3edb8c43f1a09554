"""What is particular to the real GitHub Copilot CLI."""

import shutil

import pytest

from support.provider_calls import called

from .dialects import Call
from .driver import Shell
from .test_checks import ADVICE, add, ask, told_more
from .test_delivery import DONE, PROMPT, RIGHT, goals, injected, set_up, teach
from .test_one_shots import assert_isolated

pytestmark = pytest.mark.only("copilot")
TASK = Call("task", {"agent_type": "task", "name": "n", "description": "d", "prompt": "Look", "mode": "sync"})


def test_a_subagent_and_a_resume_are_counted_once(machine, agent):
    agent.ask("Is the build healthy?", [TASK, Shell("make lint"), "No lint.", DONE])
    machine.run("collect")
    agent.ask(PROMPT, [Shell("rm Makefile"), DONE], "--continue", "--deny-tool=shell(rm)")
    machine.run("verify")
    counted = machine.json("stats", "summary")["agents"]["copilot"]
    expected = {"sessions": 1, "owner_prompts": 2, "tool_calls": 2, "failed_tool_calls": 0, "denials": 1}
    assert {name: counted[name] for name in expected} == expected
    subagents = counted["subagents"]
    assert (subagents["sessions"], subagents["tool_calls"], subagents["failed_tool_calls"]) == (1, 1, 1)
    assert (counted["tokens"]["input"], subagents["tokens"]["input"]) == (4 * 50, 2 * 50)


def test_a_subagent_and_a_resumed_session_have_the_lesson_once(agent):
    teach(agent)
    set_up(agent)
    _, subagent, _ = agent.ask(PROMPT, [TASK, "Seen.", DONE])
    [resumed] = agent.ask(PROMPT, [DONE], "--continue")
    assert [RIGHT in text for text in injected(subagent)] == [True]
    assert [RIGHT in text for text in injected(resumed)] == [True]


def test_its_tools_still_run_when_our_program_is_gone(machine, agent, project):
    add(agent, "never run `make release`")
    shutil.rmtree(machine.store)
    ask(agent, Shell("make release"), DONE)
    assert goals(project) == ["release"]


def test_a_step_that_exits_with_an_error_is_still_owed(agent, project):
    add(agent, "run `make lint` before `make release`")
    _, failed, stopped = ask(agent, Shell("make lint"), Shell("make release"), DONE)
    assert told_more(failed, stopped)
    assert goals(project) == ["lint"]


def test_it_is_offered_our_skills_and_reads_its_instruction_files(agent, project):
    add(agent, "never run `make release`")
    agent.write(".copilot/copilot-instructions.md", "heron-user")
    agent.write(project / "AGENTS.md", "heron-team")
    [request] = ask(agent, DONE)
    wanted = (ADVICE, "rem-reflect-learn", "heron-user", "heron-team")
    assert [each for each in wanted if each not in request.text] == []


def test_a_call_keeps_the_owners_model_and_runs_no_hook_or_server(machine, model, agent):
    ran = machine.folder / "ran"
    del machine.env["COPILOT_MODEL"]
    agent.write(".copilot/settings.json", '// Mine.\n{"model": "small"}')
    agent.write(
        ".copilot/hooks/own.json", {"version": 1, "hooks": {"sessionStart": [{"bash": f"touch {ran}"}]}}
    )
    server = {"type": "local", "command": "touch", "args": [str(ran)], "tools": ["*"]}
    agent.write(".copilot/mcp-config.json", {"mcpServers": {"own": server}})
    model.script.append("Alone.")
    reply = called(machine, "copilot")
    assert reply.get("text") == "Alone.", reply
    assert model.requests[0].body["model"] == "small"
    assert_isolated(model.requests[0])
    assert not ran.exists()
    assert not (machine.home / ".copilot/session-state").exists()


def test_a_provider_is_not_called_without_its_key(machine, model, agent):
    machine.env["COPILOT_PROVIDER_API_KEY"] = "scripted"
    assert (called(machine, "copilot")["sent"], model.requests) == (False, [])
    machine.configure("use_api_keys = true")
    model.script.append("Paid by the key.")
    assert called(machine, "copilot")["text"] == "Paid by the key."
