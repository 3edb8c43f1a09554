"""The Stop hook reads what its own session added, if slots, offers or a change to memory need it."""

import sqlite3
from contextlib import closing

import pytest

from support.stories import claude_session, codex_session


def stop(machine, path, agent="claude-code"):
    done = machine.hook("stop", agent, {"session_id": "s", "transcript_path": str(path), "cwd": "/srv/shop"})
    assert done == ""


@pytest.mark.parametrize(("agent", "write"), [("claude-code", claude_session), ("codex", codex_session)])
@pytest.mark.parametrize("setting", ["slots", "stop_prompt"])
def test_it_reads_its_own_session_alone_and_collect_reads_nothing_twice(machine, agent, write, setting):
    machine.configure(f"{setting} = true")
    machine.run("collect")
    write(machine.home, "/srv/shop")
    stop(machine, write(machine.home, "/srv/shop"), agent)
    assert machine.rows("SELECT count(*) FROM calls") == [(2,)]
    assert machine.json("collect")["read"] == 1
    assert machine.rows("SELECT count(*) FROM sessions WHERE project IS NOT NULL") == [(2,)]


@pytest.mark.parametrize(("agent", "write"), [("claude-code", claude_session), ("codex", codex_session)])
def test_a_turn_that_nothing_needs_is_left_to_collect(machine, agent, write):
    machine.run("collect")
    stop(machine, write(machine.home, "/srv/shop", ["Hello"]), agent)
    stop(machine, write(machine.home, "/srv/shop"), agent)
    assert machine.rows("SELECT count(*) FROM calls") == [(0,)]
    machine.run("collect")
    assert machine.rows("SELECT count(*) FROM calls") == [(2,)]


def test_the_first_memory_file_of_a_project_is_noted_with_its_session(machine):
    machine.run("collect")
    stop(machine, claude_session(machine.home, "/srv/shop", ["Hello"]))
    path = claude_session(machine.home, "/srv/shop")
    (path.parent / "memory").mkdir()
    (path.parent / "memory" / "first.md").write_text("one")
    (path.parent / "memory" / "other.txt").write_text("one")
    stop(machine, path)
    assert machine.rows("SELECT change FROM memory_changes") == [("created",)]
    assert machine.rows("SELECT count(*) FROM calls") == [(2,)]


def test_it_makes_no_store(machine):
    stop(machine, claude_session(machine.home, "/srv/shop"))
    assert not machine.store.exists()


def test_a_busy_store_loses_nothing(machine):
    machine.run("collect")
    path = claude_session(machine.home, "/srv/shop")
    with closing(sqlite3.connect(machine.store / "reflect.db")) as db:
        db.execute("BEGIN IMMEDIATE")
        stop(machine, path)
    assert machine.rows("SELECT count(*) FROM calls") == [(0,)]
    stop(machine, path)
    assert machine.rows("SELECT count(*) FROM calls") == [(2,)]


def test_changed_memory_files_are_noted_after_the_first_look(machine):
    machine.run("collect")
    path = claude_session(machine.home, "/srv/shop")
    memory = path.parent / "memory"
    memory.mkdir()
    for name in ("kept", "edited", "removed"):
        (memory / f"{name}.md").write_text("one")
    stop(machine, path)
    (memory / "edited.md").write_text("one, two")
    (memory / "removed.md").rename(memory / "new.md")
    stop(machine, path)
    changes = {
        file.rpartition("/")[2]: change
        for change, file in machine.rows("SELECT change, path FROM memory_changes")
    }
    assert changes == {"edited.md": "modified", "new.md": "created", "removed.md": "deleted"}
