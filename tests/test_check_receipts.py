"""From a lesson's check, the hooks' log and later sessions to its counts."""

import time

from rem_reflect.host import session_log
from rem_reflect.recall import Delivery
from support.stories import claude_session, learned

CHECK = "never run `git commit` with `--amend`"
AMEND, COMMIT = ("git commit --amend", 0, "done"), ("git commit -m fix", 0, "done")
NOTHING = {"chances": 0, "breaks": 0, "stops": 0, "overrides": 0, "send_backs": 0}


def with_check(machine):
    root, lesson_id = learned(machine)
    machine.rows("UPDATE proposals SET detail = json_object('check', ?)", CHECK)
    machine.run("accept", lesson_id, "--yes")
    return root, lesson_id


def overridden(machine, root, lesson_id, name):
    claude_session(machine.home, root, ("Commit it", COMMIT, AMEND), name=name, at=time.time())
    for moment in ("stopped", "override"):
        session_log.append(
            str(machine.store), Delivery("claude-code", name, moment, time.time(), (lesson_id,))
        )


def test_counts_are_shown_from_the_first_day_and_outlive_all_but_a_purge(machine):
    root, lesson_id = with_check(machine)
    assert machine.json("receipts")[0]["counts"] == NOTHING
    for name in ("first", "second"):
        overridden(machine, root, lesson_id, name)
    assert machine.json("run")["flagged"] == []
    [found] = machine.json("receipts")
    assert found["counts"] == NOTHING | {"chances": 4, "breaks": 2, "stops": 2, "overrides": 2}
    assert (found["check"], found["after"]["repeats"]) == (CHECK, 2)
    line = "4 chances, 2 breaks, 2 stops, 2 overrides, 0 send-backs"
    assert line in machine.run("receipts").stdout
    assert line in machine.run("show", lesson_id).stdout
    machine.run("purge", "--session", "first", "--yes")
    left = NOTHING | {"chances": 2, "breaks": 1, "stops": 1, "overrides": 1}
    assert machine.json("receipts")[0]["counts"] == left
    for table in ("calls", "prompts", "sessions"):
        machine.rows(f"DELETE FROM {table}")
    assert machine.json("receipts")[0]["counts"] == left


def test_a_check_that_keeps_being_overridden_returns_to_the_queue_once(machine):
    root, lesson_id = with_check(machine)
    for name in "abc":
        overridden(machine, root, lesson_id, name)
    [flagged] = machine.json("run")["flagged"]
    assert "overridden in 3 of the last 3" in flagged["note"]
    machine.run("accept", lesson_id, "--yes")
    assert machine.json("run")["flagged"] == []


def test_editing_the_check_restarts_its_counts(machine):
    root, lesson_id = with_check(machine)
    claude_session(machine.home, root, ("Commit it", AMEND), name="a", at=time.time())
    session_log.append(
        str(machine.store), Delivery("claude-code", "a", "sent-back", time.time(), (lesson_id,))
    )
    machine.run("run")
    assert machine.json("show", lesson_id)["counts"] == NOTHING | {"chances": 1, "breaks": 1, "send_backs": 1}
    time.sleep(1)  # A story's first call is stamped a second after its start.
    machine.run("edit", lesson_id, "--check", "never run `git commit`", "--yes")
    assert machine.json("receipts")[0]["counts"] == NOTHING


def test_the_counts_agree_with_no_run_in_between(machine):
    root, lesson_id = with_check(machine)
    overridden(machine, root, lesson_id, "first")
    assert machine.json("receipts")[0]["counts"] == NOTHING | {
        "chances": 2,
        "breaks": 1,
        "stops": 1,
        "overrides": 1,
    }


def test_a_stop_is_a_chance_even_without_its_transcript(machine):
    _, lesson_id = with_check(machine)
    session_log.append(str(machine.store), Delivery("codex", "s", "stopped", time.time(), (lesson_id,)))
    assert machine.json("receipts")[0]["counts"] == NOTHING | {"chances": 1, "stops": 1}


def test_a_guard_follows_the_sentence_that_the_owner_gives_it(machine):
    root, lesson_id = learned(machine)
    machine.run("accept", lesson_id, "--guard", "--yes")

    def stopped():
        commands = ("npm test", "npm run e2e", "npm run e2e")
        calls = [{"session_id": "s", "cwd": str(root), "tool_input": {"command": each}} for each in commands]
        return ["deny" in machine.hook("before-tool", "claude-code", call) for call in calls]

    assert stopped() == [True, False, False]
    machine.run("edit", lesson_id, "--check", "never run `npm run e2e`", "--yes")
    assert stopped() == [False, True, True]
    machine.run("edit", lesson_id, "--check", "none", "--yes")
    assert stopped() == [True, False, False]
