"""Checks through the real Hermes, omp and OpenClaw. They start slowly, so one session meets every kind."""

import pytest

from .driver import Shell
from .test_delivery import DONE, PROMPT, goals

CHECKS = {
    "Leave releases to the pipeline.": "never run `make release`",
    "Leave dist to the build.": "never edit `dist/**`",
    "Prove each change.": "run `make verify` before finishing if `src/**` changed",
}


@pytest.mark.only("hermes", "omp", "openclaw")
def test_a_command_and_an_edit_are_stopped_and_the_agent_is_sent_back_once(machine, agent, project):
    for advice, check in CHECKS.items():
        machine.run("add", advice, "--when", "shipping", "--check", check, "--yes", cwd=project)
    machine.run("setup", "--yes", "--no-schedule")
    agent.approve()
    writes = [agent.write_call(f"{folder}/app.js", "code") for folder in ("dist", "src")]
    # OpenClaw's own runner does not go back after an edit.
    endings = [DONE] if agent.name == "openclaw" else ["It is written.", DONE]

    requests = agent.ask(PROMPT, [Shell("make release"), Shell("make other"), *writes, *endings])
    assert goals(project) == ["other"]
    assert [(project / folder).exists() for folder in ("dist", "src")] == [False, True]
    assert requests[-1].text.count("check stopped this call") == 2
    assert requests[-1].text.count("ask for more before you finish") == len(endings) - 1
