"""Subagents get lessons of their own, and their session does not count as told by that."""

import json
from contextlib import closing

import pytest

from rem_reflect.recall import is_withheld
from support.accepted import add_lessons
from support.session_rows import hermes_database, hermes_session

MIGRATIONS = {"trigger": "writing a migration", "advice": "Make every migration reversible."}


def started(machine, subagent, agent="claude-code", session="new"):
    return machine.context(machine.home, "subagent-start", agent, session, agent_id=subagent)


def moments(machine):
    machine.run("lessons")
    return machine.rows("SELECT DISTINCT session, moment FROM deliveries")


@pytest.mark.parametrize("agent", ["claude-code", "codex"])
def test_each_subagent_is_told_once_and_gets_no_memory(machine, agent):
    add_lessons(machine, MIGRATIONS)
    machine.run("memory", "remember", "The owner keeps bees.", cwd=machine.home)
    said = [started(machine, subagent, agent) for subagent in "aab"]
    assert ["reversible" in text for text in said] == [True, False, True]
    assert "bees" not in said[0]
    assert "bees" in machine.context(machine.home, agent=agent)


def test_the_session_is_not_told_by_its_subagent(machine):
    add_lessons(machine, MIGRATIONS)
    started(machine, "a")
    assert moments(machine) == [("new", "subagent")]
    assert "reversible" in machine.context(machine.home, "prompt", prompt="Add a migration for coupons")


def test_a_trial_treats_a_subagent_as_it_treats_the_session(machine):
    add_lessons(machine, MIGRATIONS)
    [(lesson_id,)] = machine.rows("UPDATE proposals SET trial = 1 RETURNING id")
    by_side = {is_withheld(lesson_id, f"s{number}"): f"s{number}" for number in range(40)}
    assert [started(machine, subagent, session=by_side[True]) for subagent in "abc"] == [""] * 3
    assert all(started(machine, subagent, session=by_side[False]) for subagent in "abc")
    assert moments(machine) == [(by_side[False], "subagent")]


def test_a_subagent_of_omp_is_told_though_its_session_has_been(machine):
    add_lessons(machine, MIGRATIONS)
    turn = {"session_id": "s", "cwd": str(machine.home), "prompt": "hello"}
    said = [machine.hook("prompt", "omp", turn | {"subagent": name}) for name in ("", "a", "a")]
    assert ["reversible" in text for text in said] == [True, True, False]


@pytest.mark.parametrize(
    ("source", "sender", "is_told"), [("cli", None, True), ("telegram", "7", True), ("telegram", "8", False)]
)
def test_a_subagent_of_hermes_is_told_unless_it_works_for_a_stranger(machine, source, sender, is_told):
    add_lessons(machine, MIGRATIONS)
    machine.configure('owner_senders = ["telegram:7"]\n')
    with closing(hermes_database(machine.home / ".hermes")) as db:
        db.execute("ALTER TABLE sessions ADD user_id")
        hermes_session(db, "main", [], source=source, user_id=sender)
        hermes_session(db, "child", [], source="subagent", parent_session_id="main")
        hermes_session(db, "grandchild", [], source="subagent", parent_session_id="child")

    def told(session):
        extra = {"user_message": "hello", "is_first_turn": True, "platform": "subagent"}
        payload = {"session_id": session, "cwd": str(machine.home), "extra": extra}
        return "reversible" in json.loads(machine.hook("prompt", "hermes", payload) or "{}").get(
            "context", ""
        )

    assert (told("grandchild"), told("unrecorded")) == (is_told, False)
    assert moments(machine) == ([("main", "subagent")] if is_told else [])


@pytest.mark.parametrize("file", [".claude/settings.json", ".codex/hooks.json"])
def test_setup_adds_the_hook_to_an_earlier_install(machine, file):
    path = machine.home / file
    path.parent.mkdir()
    machine.run("setup", "--yes", "--no-schedule")
    settings = json.loads(path.read_text())
    wanted = settings["hooks"].pop("SubagentStart")
    path.write_text(json.dumps(settings))
    assert list(machine.json("status", code=None)["hooks"].values()) == ["outdated"]
    machine.run("setup", "--yes", "--no-schedule")
    assert json.loads(path.read_text())["hooks"]["SubagentStart"] == wanted
