"""Neither a lost database nor a wrong clock costs anything for good."""

import sqlite3
import time
from contextlib import closing

import pytest

from rem_reflect.store import database, deletion
from support.stories import claude_session, learned, stamp


def lose(machine, replacement=None):
    for file in machine.store.glob("reflect.db*"):
        file.unlink()
    if replacement is not None:
        (machine.store / "reflect.db").write_bytes(replacement)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["gone", "older"])
def test_restore_joins_the_backup_and_what_was_made_since(machine, kind):
    root = machine.repository("shop")
    machine.run("memory", "remember", "Staging is slow.", cwd=root)
    with closing(sqlite3.connect(machine.store / "reflect.db")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    older = (machine.store / "reflect.db").read_bytes()
    machine.run("slot", "replace", "guidance", "Ship on Mondays.", cwd=root)
    lose(machine, older if kind == "older" else None)
    assert "rem-reflect restore" in machine.run("memory", "remember", "Tabs are banned.", cwd=root).stderr
    machine.run("slot", "replace", "guidance", "Ask first.", cwd=root)
    assert "Ask first." in machine.run("restore", "--yes").stdout
    held = machine.run("memory", "list", cwd=root)
    assert "Staging" in held.stdout
    assert "Tabs" in held.stdout
    assert machine.rows("SELECT written FROM slots WHERE written != ''") == [("Ship on Mondays.",)]
    machine.run("restore", "--yes", code=1)


@pytest.mark.slow
def test_a_purge_after_a_loss_takes_only_what_it_names_from_the_backup(machine):
    machine.run("memory", "remember", "Staging is slow.")
    machine.run("memory", "remember", "Kestrel is the code name.")
    lose(machine)
    machine.run("purge", "--text", "Kestrel", "--yes")
    assert b"Kestrel" not in machine.store_bytes()
    assert machine.rows("SELECT text FROM memories") == [("Staging is slow.",)]


@pytest.mark.slow
def test_a_clock_that_leaps_ahead_deletes_nothing(machine):
    root, _ = learned(machine)
    calls = machine.rows("SELECT count(*) FROM calls")
    claude_session(machine.home, root, ["Hello"], at=time.time() + 729 * 86_400)
    earlier = set((machine.store / "reports").iterdir())
    machine.run("run", "--now", stamp(time.time() + 730 * 86_400))
    assert machine.rows("SELECT count(*) FROM calls") == calls
    assert earlier <= set((machine.store / "reports").iterdir())


@pytest.mark.slow
def test_sessions_that_expired_too_soon_are_read_again(machine):
    learned(machine)
    calls = machine.rows("SELECT count(*) FROM calls")
    with closing(database.connect(str(machine.store))) as db:
        assert deletion.expire(db, time.time() + 86_400, 0)
    machine.run("run")
    assert machine.rows("SELECT count(*) FROM calls") == calls
