"""Subagents of the real CLIs, judged by what their model was sent."""

import threading

import pytest

from .dialects import Call
from .driver import DEADLINE, Shell
from .test_delivery import DONE, ERROR, PROMPT, RIGHT, WRONG, injected, set_up, teach, without_check

TASK = "Look into the lighthouse"
FACT = "The owner keeps bees."
WAIT = Shell("true")
# What the main agent does to start one subagent with no history, and to wait for it.
DELEGATING = {
    "claude-code": [Call("Agent", {"description": "Look", "prompt": TASK, "run_in_background": False})],
    "codex": [
        Call("spawn_agent", {"task_name": "look", "message": TASK, "fork_turns": "none"}, "collaboration"),
        Call("wait_agent", {}, "collaboration"),
    ],
    # It has no tool that waits, so `delegate` holds its next step back.
    "hermes": [Call("delegate_task", {"goal": TASK}), WAIT],
}


def delegate(agent, steps):
    """Hold a session whose subagent plays `steps`. Gives the main agent's requests, and the subagent's."""
    main, sub = [*DELEGATING[agent.name], DONE], list(steps)

    finished = threading.Event()

    def next_step(request):
        step = (main if PROMPT in request.text else sub).pop(0)
        if not sub:
            finished.set()
        if step is WAIT:
            finished.wait(DEADLINE)
        return agent.reply(step)

    requests = agent.ask(PROMPT, [next_step] * (len(main) + len(sub) - 1) + [DONE])
    return [r for r in requests if PROMPT in r.text], [r for r in requests if PROMPT not in r.text]


@pytest.mark.only(*DELEGATING)
def test_a_subagent_gets_the_lessons_and_the_hint_for_its_failure_but_no_memory(machine, agent):
    lesson_id = without_check(agent, teach(agent))
    machine.run("memory", "remember", FACT, cwd=agent.project)
    set_up(agent)

    main, (start, after_failure, *_) = delegate(agent, [Shell(WRONG), "Looked."])
    assert FACT in main[0].text
    assert [RIGHT in text for text in injected(start)] == [True]
    assert ERROR in after_failure.text
    assert len(injected(after_failure)) == (2 if agent.hears_failures else 1)
    assert FACT not in after_failure.text

    machine.run("lessons")
    sessions = "SELECT session FROM deliveries WHERE proposal = ? AND moment = ? ORDER BY at"
    opened = machine.rows(sessions, lesson_id, "session-start")
    assert machine.rows(sessions, lesson_id, "subagent") == opened[-1:]
