"""What hooks say about the queue."""

import json

import pytest

from support.accepted import add_lessons, filler
from support.stories import claude_session, codex_session, learned

BUSY = ["Tidy up", *[(f"ls folder-{n}", 0, "a") for n in range(15)]]


def stop(machine, path, agent="claude-code", more=None, **env):
    payload = {"session_id": "s", "transcript_path": str(path), "cwd": str(machine.home)} | (more or {})
    answer = machine.hook("stop", agent, payload, **env)
    return json.loads(answer) if answer else None


def test_session_start_counts_what_waits_once_and_shows_none_of_it(machine):
    root, _ = learned(machine)
    [line] = machine.context(root).splitlines()[1:-1]
    assert line.startswith("1 proposal waits")
    assert "pnpm" not in line
    assert machine.context(root, source="compact") == ""
    assert machine.context(machine.repository("other"), session="elsewhere") == ""


def test_only_an_offer_in_an_interactive_session_is_worth_raising(machine):
    add_lessons(machine, {"status": "pending", "source": "offer", "advice": "Use the staging key."})
    assert "queue render" in machine.context(machine.home, session="a")
    machine.configure('offer_mode = "unattended"')
    assert "queue render" not in machine.context(machine.home, session="b")


def test_the_line_stays_inside_the_budget(machine):
    add_lessons(machine, *filler(100), {"status": "pending", "advice": "Wait."})
    for budget in (40, 300, 1000):
        machine.configure(f"context_budget = {budget}")
        assert len(text := machine.context(machine.home, session=f"s{budget}")) <= budget
    assert "1 proposal waits" in text


@pytest.mark.parametrize(("agent", "write"), [("claude-code", claude_session), ("codex", codex_session)])
def test_stop_asks_only_when_turned_on_and_once_for_the_same_work(machine, agent, write):
    machine.run("collect")
    path = write(machine.home, "/srv/shop", BUSY, name="s")
    assert stop(machine, path, agent) is None
    machine.configure("stop_prompt = true")
    assert stop(machine, path, agent, {"stop_hook_active": True}) is None
    assert stop(machine, path, agent, SEMIMEM_DISABLE="1") is None
    answer = stop(machine, path, agent)
    assert answer["decision"] == "block"
    assert f"--agent {agent} --session s" in answer["reason"]
    assert "queue render --session s" in answer["reason"]
    assert stop(machine, path, agent) is None


def test_a_short_turn_is_not_asked(machine):
    machine.configure("stop_prompt = true")
    machine.run("collect")
    assert stop(machine, claude_session(machine.home, "/srv/shop", BUSY[:-1], name="s")) is None


def test_without_a_transcript_it_counts_turns_and_unattended_asks_nobody(machine):
    machine.configure("stop_prompt = true")
    machine.run("collect")
    answers = [stop(machine, "", SEMIMEM_MODE="unattended") for _ in range(5)]
    assert [bool(answer) for answer in answers] == [False, False, False, True, False]
    assert "queue render" not in answers[3]["reason"]
