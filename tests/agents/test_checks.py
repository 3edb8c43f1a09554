"""Checks through the real CLIs, judged by what happened on disk and by what their model was sent."""

import pytest

from .dialects import Call
from .driver import Shell, Write
from .test_delivery import DONE, PROMPT, goals, set_up

pytestmark = pytest.mark.only("claude-code", "codex", "gemini", "pi", "copilot")
ADVICE = "Leave that to the release pipeline."
BEFORE_FINISHING = "run `make verify` before finishing if `src/**` changed"


def add(agent, check):
    """The owner, whose agent is set up, adds a check and does what that leaves to do. Gives its id."""
    set_up(agent)
    lesson = agent.machine.json(
        "add", ADVICE, "--when", "shipping", "--check", check, "--yes", cwd=agent.project
    )
    agent.approve()
    return lesson["id"]


def ask(agent, *script):
    return agent.ask(PROMPT, script, *agent.edit_permission)


def told_more(before, after):
    return after.text.count(ADVICE) > before.text.count(ADVICE)


def counts(machine, lesson_id):
    """What the receipt counts after a run, without the zeros."""
    machine.run("run")
    [receipt] = machine.json("receipts", lesson_id)
    return {name: number for name, number in receipt["counts"].items() if number}


def test_a_forbidden_command_is_stopped_once(machine, agent, project):
    lesson_id = add(agent, "never run `make release`")
    script = [Shell("make release"), Shell("make verify"), Shell("make release"), DONE]
    start, stopped, _, _ = ask(agent, *script)
    assert told_more(start, stopped)
    assert goals(project) == ["verify", "release"]
    assert counts(machine, lesson_id) == {"chances": 3, "breaks": 1, "stops": 1, "overrides": 1}


def test_a_forbidden_edit_is_stopped(machine, agent, project):
    lesson_id = add(agent, "never edit `dist/**`")
    start, stopped, _ = ask(agent, Write("dist/app.js", "built"), Write("src/app.js", "source"), DONE)
    assert told_more(start, stopped)
    assert [(project / folder / "app.js").exists() for folder in ("dist", "src")] == [False, True]
    assert counts(machine, lesson_id) == {"chances": 2, "stops": 1}


def test_an_agent_that_finishes_without_its_step_is_sent_back_exactly_once(machine, agent):
    lesson_id = add(agent, BEFORE_FINISHING)
    # A second send-back would be a fourth request, which `ask` does not allow.
    _, finishing, sent_back = ask(agent, Write("src/app.js", "source"), "It is written.", DONE)
    assert told_more(finishing, sent_back)
    assert counts(machine, lesson_id) == {"chances": 1, "breaks": 1, "send_backs": 1}
    assert "1 send-back" in machine.run("receipts").stdout


def test_an_agent_that_did_its_step_finishes(machine, agent, project):
    lesson_id = add(agent, BEFORE_FINISHING)
    ask(agent, Write("src/app.js", "source"), Shell("make verify"), DONE)
    assert goals(project) == ["verify"]
    assert counts(machine, lesson_id) == {"chances": 1}


@pytest.mark.only("codex")
def test_a_widened_hook_is_not_live_until_codex_trusts_it_again(machine, agent, project):
    add(agent, "never run `make release`")
    arguments = ["add", ADVICE.replace("that", "dist"), "--check", "never edit `dist/**`", "--yes"]
    lesson_id = machine.json(*arguments, "--when", "building", cwd=project)["id"]
    assert "Not live yet in codex" in machine.run("show", lesson_id).stdout
    ask(agent, Write("dist/early.js", "built"), DONE)
    agent.approve()
    assert "Enforced in codex" in machine.run("show", lesson_id).stdout
    ask(agent, Write("dist/late.js", "built"), DONE)
    assert [path.name for path in (project / "dist").iterdir()] == ["early.js"]


@pytest.mark.only("claude-code")
def test_a_command_waits_for_its_skill(agent, project):
    agent.write(".claude/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidies up.\n---\nTidy up.\n")
    add(agent, "use skill `tidy` before `make`")
    # Another command, since the same one would go through as an override.
    ask(agent, Shell("make release"), Call("Skill", {"skill": "tidy"}), Shell("make verify"), DONE)
    assert goals(project) == ["verify"]
