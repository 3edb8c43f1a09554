"""From an accepted lesson and later sessions to its receipt."""

import time

from support.stories import WRONG_THEN_RIGHT, claude_session, learned

RIGHT = ("Run the tests", ("pnpm vitest run", 0, "12 passed"))


def later(machine, root, lesson_id, name, steps, moment="session-start"):
    claude_session(machine.home, root, steps, name=name, at=time.time())
    row = (lesson_id, name, moment, time.time())
    machine.rows("INSERT INTO deliveries VALUES (?, 'claude-code', ?, ?, ?)", *row)


def accepted(machine):
    root, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    return root, lesson_id


def counts(tally):
    return tally["repeats"], tally["sessions"]


def test_a_mistake_that_stops_is_working_and_its_baseline_outlives_the_history(machine):
    root, lesson_id = learned(machine)
    assert "not accepted" in machine.run("receipts", lesson_id, code=1).stderr
    for n in range(20):
        claude_session(machine.home, root, RIGHT if n % 2 else WRONG_THEN_RIGHT, at=time.time() - 9000 - n)
    machine.run("accept", lesson_id)
    assert machine.json("receipts")[0]["verdict"] == "never-delivered"
    for n in range(20):
        later(machine, root, lesson_id, f"after-{n}", RIGHT)
    later(machine, root, lesson_id, "no-chance", ("Look around", ("ls", 0, "src")))
    machine.run("run")
    [found] = machine.json("receipts", lesson_id)
    assert (found["verdict"], found["delivered"]) == ("working", 21)
    assert (counts(found["before"]), counts(found["after"])) == ((11, 21), (0, 20))
    assert "11 of 21 sessions" in machine.run("receipts").stdout
    for table in ("calls", "prompts", "sessions"):
        machine.rows(f"DELETE FROM {table}")
    assert machine.json("receipts") == [found]


def test_a_lesson_that_is_still_broken_returns_once(machine):
    root, lesson_id = accepted(machine)
    for n in range(3):
        later(machine, root, lesson_id, f"untold-{n}", WRONG_THEN_RIGHT, "tool-failed")
    assert machine.json("run")["flagged"] == []
    for n in range(3):
        later(machine, root, lesson_id, f"told-{n}", WRONG_THEN_RIGHT)
    [flagged] = machine.json("run")["flagged"]
    assert f"rem-reflect accept {lesson_id} --guard" in flagged["note"]
    time.sleep(1)  # A story's first call is stamped a second after its start.
    machine.run("accept", lesson_id)
    assert machine.json("run")["flagged"] == []
    assert counts(machine.json("receipts")[0]["after"]) == (6, 6)


def test_a_bad_command_that_now_works_is_flagged_and_shows_in_the_replay(machine):
    root, lesson_id = accepted(machine)
    for n in range(2):
        later(machine, root, lesson_id, f"fine-{n}", ("Test it", ("npm test -- cart", 0, "3 passed")))
    [flagged] = machine.json("run")["flagged"]
    assert f"rem-reflect retire {lesson_id}" in flagged["note"]
    replay = machine.json("show", lesson_id)["replay"]
    assert replay["failures"] == {"count": 2, "examples": ["npm test"]}
    assert replay["good"] == {"count": 2, "examples": ["npm test -- cart"]}
    assert "hit 2 good commands" in machine.run("show", lesson_id).stdout


def test_a_session_that_grows_and_its_subagent_count_once(machine):
    root, lesson_id = accepted(machine)
    later(machine, root, lesson_id, "parent", RIGHT)
    later(machine, root, lesson_id, "child", RIGHT)
    machine.run("run")
    assert counts(machine.json("receipts")[0]["after"]) == (0, 2)
    machine.rows("UPDATE sessions SET subagent = 1, parent = 'parent' WHERE name = 'child'")
    later(machine, root, lesson_id, "child", WRONG_THEN_RIGHT)
    machine.run("run")
    assert counts(machine.json("receipts")[0]["after"]) == (1, 1)


def test_a_trial_compares_told_with_withheld(machine):
    root, lesson_id = accepted(machine)
    machine.rows("UPDATE proposals SET trial = 1")
    for n in range(10):
        later(machine, root, lesson_id, f"told-{n}", RIGHT)
        later(machine, root, lesson_id, f"held-{n}", WRONG_THEN_RIGHT, "withheld")
    assert machine.json("run")["flagged"] == []
    [found] = machine.json("receipts")
    assert (found["verdict"], found["causal"], found["delivered"]) == ("working", True, 10)
    assert (counts(found["withheld"]), counts(found["after"])) == ((10, 10), (0, 10))


def test_a_skill_edit_is_measured_on_the_sessions_that_load_the_skill(machine):
    root, _ = accepted(machine)
    for name, steps in (("loads-a", RIGHT), ("loads-b", WRONG_THEN_RIGHT), ("other", WRONG_THEN_RIGHT)):
        claude_session(machine.home, root, steps, name=name, at=time.time())
    machine.run("collect")
    machine.rows(
        "UPDATE proposals SET kind = 'skill-edit', signature = ?, detail = ?",
        '{"key":""}',
        '{"skill":"ship"}',
    )
    machine.rows(
        "INSERT INTO skill_loads (key, session, source, line, at, name)"
        " SELECT id, id, source, 1, first_at, 'ship' FROM sessions WHERE name != 'other'"
    )
    [found] = machine.json("receipts")
    assert (found["delivered"], counts(found["before"]), counts(found["after"])) == (2, (1, 1), (1, 2))
