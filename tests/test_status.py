import time

import pytest
from filelock import FileLock

from rem_reflect.host import hook_log
from support.stories import claude_session, learned

DAY = 86_400


@pytest.fixture
def well(machine):
    machine.run("setup", "--yes")
    machine.run("run")
    return machine


def test_a_new_machine_is_told_to_run_and_to_set_up(machine):
    first, second = machine.json("status", code=1)["problems"]
    assert "`rem-reflect run`" in first
    assert "`rem-reflect setup`" in second


def test_a_failed_or_stale_run_is_a_problem(well):
    assert well.json("status")["problems"] == []
    well.rows("UPDATE runs SET status = 'failed', error = 'disk full', started_at = started_at - ?", 9 * DAY)
    said = well.run("status", code=1).stdout
    assert "failed (disk full)" in said
    assert "9 days ago" in said


def test_a_run_in_progress_is_told_from_a_killed_one(well):
    well.rows("UPDATE runs SET status = 'running'")
    with FileLock(well.store / "reflect.lock"):
        assert well.json("status")["locked"]
    assert "it was stopped" in well.run("status", code=1).stdout


def test_missing_and_failing_hooks_are_named(well):
    (well.home / ".claude" / "projects").mkdir(parents=True)
    for age, message in ((30, "long ago"), (2, "earlier"), (1, "store is locked")):
        hook_log.record(
            str(well.store), hook_log.Failure(time.time() - age * DAY, "codex", "prompt", message)
        )
    said = well.run("status").stdout
    assert "missing or out of date for claude-code" in said
    assert "codex failed 2 times" in said
    assert "store is locked" in said
    well.run("setup", "--yes")
    assert "missing" not in well.run("status").stdout


def test_lessons_that_reach_no_agent_are_named(well):
    shop, lesson_id = learned(well)
    well.run("accept", lesson_id)
    well.configure("context_budget = 10")
    said = well.run("status").stdout
    assert f"Never delivered: 1 accepted lesson ({lesson_id})" in said
    assert f"crowded out at session start: {lesson_id}" in said
    well.configure("")
    well.context(shop)
    status = well.json("status")
    assert status["never_delivered"] == status["crowded_out"] == []


def test_it_says_what_the_judge_waits_for(well):
    assert well.json("status")["judge"] is None
    well.configure("judge = true")
    assert "Judge: nothing to judge. It waits for the same correction" in well.run("status").stdout
    root = well.repository("shop")
    for _ in range(2):
        claude_session(well.home, root, ["Add a price", ("ls", 0, "a"), "No, the ledger takes whole cents."])
    well.run("mine")
    assert well.json("status")["judge"].startswith("1 finding to judge")
