"""`purge` is judged on the raw bytes of the whole store. Retention keeps it bounded."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from support.model_stand_ins import stand_in
from support.stories import WRONG_THEN_RIGHT, claude_session, learned, stamp

DAY = 86_400
MARK = "zanzibarquux"
SECRETIVE = [
    f"From now on, always deploy with {MARK} first.",
    (f"deploy {MARK}", 1, f"{MARK} failed"),
    "No, that's wrong.",
]


@pytest.fixture
def filled(machine):
    """The mark is in a session, a lesson, a report, a send and both backups. Gives another project's lesson."""
    shop, lesson = learned(machine)
    machine.run("accept", lesson)
    root = machine.repository("hush", "git@example.com:acme/hush.git")
    path = claude_session(machine.home, root, SECRETIVE, name="hush-1", at=time.time() - 3 * DAY)
    machine.configure("model_calls = true")
    stand_in(machine, "claude-code", ["none"])
    (machine.store / "backups/store.db").unlink()
    for command in ("run", "mine", "report"):
        machine.run(command)
    machine.run("slot", "append", "persona", "Kept.")
    holding = {
        path.name
        for path in machine.store.rglob("*")
        if path.is_file() and MARK.encode() in path.read_bytes()
    }
    assert {"reflect.db", "store.db", "decisions.db", "report.html"} <= holding
    assert machine.rows("SELECT 1 FROM sends WHERE instr(text, ?)", MARK)
    return shop, lesson, root, path


def assert_gone_for_good(machine, filled):
    shop, lesson, root, path = filled
    assert MARK[2:].encode() not in machine.store_bytes().lower()
    claude_session(machine.home, root, SECRETIVE, name=path.stem)
    machine.rows("UPDATE sources SET stamp = '', fingerprint = ''")
    machine.run("run", "--since", "all")
    machine.run("verify")
    assert MARK[2:].encode() not in machine.store_bytes().lower()
    assert lesson in machine.context(shop)
    assert machine.json("slot", "get", "persona")["content"] == "Kept."


@pytest.mark.parametrize("how", [("--session", "hush-1"), ("--older-than", "2")])
def test_by_session_or_age(machine, filled, how):
    assert machine.json("purge", *how, "--dry-run")["sessions"] == 1
    machine.run("purge", *how, code=1)
    assert MARK.encode() in machine.store_bytes()
    machine.run("purge", *how, "--yes")
    assert_gone_for_good(machine, filled)


@pytest.mark.parametrize("how", [("--project", "acme/hush"), ("--text", MARK.upper())])
@pytest.mark.slow
def test_by_project_or_text_with_decisions_and_their_indexes(machine, filled, how):
    root = filled[2]
    [theirs] = [each["id"] for each in machine.json("queue") if MARK in each["advice"]]
    machine.run("accept", theirs)
    machine.context(root)
    old = machine.run("memory", "remember", f"{MARK} is a host.", cwd=root).stdout.strip()
    machine.run("memory", "correct", old, f"{MARK} is two hosts.", cwd=root)
    machine.run("slot", "append", "guidance", f"Mind {MARK}", cwd=root)
    machine.run("propose", "--title", "Host", "--text", f"Avoid {MARK}", cwd=root)
    assert machine.json("purge", *how, "--yes")["accepted"] == [theirs]
    assert how[0] == "--text" or b"acme/hush" not in machine.store_bytes()
    assert_gone_for_good(machine, filled)


def test_a_purged_memory_does_not_bring_back_what_it_retired(machine):
    old = machine.run("memory", "remember", "The host is elm.").stdout.strip()
    new = machine.run("memory", "correct", old, f"The host is {MARK}.").stdout.strip()
    machine.run("purge", "--memory", new, "--yes")
    assert MARK.encode() not in machine.store_bytes()
    assert machine.context(machine.home) == ""


def test_the_copy_of_a_skill_that_holds_the_text_goes_too(machine):
    (folder := machine.store / "backups" / "skill-edit").mkdir(parents=True)
    (folder / "with.md").write_text(f"Deploy to {MARK}.")
    (folder / "without.md").write_text("Deploy it.")
    machine.run("purge", "--text", MARK, "--yes")
    assert [path.name for path in folder.iterdir()] == ["without.md"]


def test_a_lesson_that_other_sessions_prove_stays(machine):
    _, lesson = learned(machine)
    machine.run("accept", lesson)
    first, second = (each["session"] for each in machine.json("show", lesson)["evidence"])
    machine.run("purge", "--session", first, "--yes")
    assert [each["session"] for each in machine.json("show", lesson)["evidence"]] == [second]


@pytest.mark.slow
def test_it_fails_while_a_reader_holds_the_old_bytes_and_can_be_finished(machine):
    machine.run("memory", "remember", MARK)
    with closing(sqlite3.connect(machine.store / "reflect.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM memories")
        assert "Run the purge again" in machine.run("purge", "--text", MARK, "--yes", code=1).stderr
        reader.rollback()
        machine.run("purge", "--text", MARK, "--yes")
        assert MARK.encode() not in machine.store_bytes()


def test_it_takes_exactly_one_choice(machine):
    for arguments in ([], ["--text", "a"], ["--session", "s", "--older-than", "1"]):
        machine.run("purge", *arguments, "--yes", code=2)
    machine.run("purge", "--session", "", "--yes", code=1)


def test_old_history_leaves_but_its_quotes_and_baseline_stay(machine):
    root, then = machine.repository("shop"), time.time() - 500 * DAY
    for n in range(2):
        claude_session(machine.home, root, WRONG_THEN_RIGHT, at=then + n * 60)
    lesson = machine.json("run", "--now", stamp(then + DAY))["proposals"][0]["id"]
    machine.run("accept", lesson)
    machine.run("run")
    assert len(machine.rows("SELECT 1 FROM calls")) == 4
    baseline = machine.json("receipts")[0]["before"]
    assert baseline["repeats"]
    for report in (machine.store / "reports").iterdir():
        os.utime(report, (then, then))
    claude_session(machine.home, root, ["Hello"])
    assert "2 sessions older than" in machine.run("run").stdout
    machine.run("verify")
    assert machine.rows("SELECT 1 FROM calls") == []
    assert len(list((machine.store / "reports").iterdir())) == 1
    assert len(machine.json("show", lesson)["evidence"]) == 2
    assert machine.json("receipts")[0]["before"] == baseline
