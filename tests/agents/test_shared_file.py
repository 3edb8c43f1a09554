"""What `share` assumes of the instruction files that each real CLI reads."""

import pytest

ADVICE = "Name every branch after a heron."


@pytest.mark.only("claude-code", "codex", "pi")
@pytest.mark.parametrize("with_override", [False, True])
def test_a_shared_lesson_reaches_the_model_once(machine, agent, project, with_override):
    (project / "CLAUDE.md").write_text("Be brief.\n", "utf-8")
    if with_override:
        (project / "AGENTS.override.md").write_text("Be kind.\n", "utf-8")
    machine.run("add", ADVICE, cwd=project)
    machine.run("share", "--yes", cwd=project)
    machine.run("setup", "--yes", "--no-schedule")
    agent.approve()
    [request] = agent.ask("Carry on, please", ["Done."])
    assert request.text.count(ADVICE) == 1
    is_from_hook = f"{ADVICE}\\nTo see" in request.text or f"{ADVICE}\nTo see" in request.text
    assert is_from_hook == (with_override and agent.name != "claude-code")
