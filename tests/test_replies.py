"""The agent's words in the store: upgrading to them, and removing them."""

import lzma
import sqlite3
import time
from contextlib import closing

import pytest

from generate import stored
from rem_reflect.store import database, history
from support import transcript_lines as t
from support.stories import stamp

MARK = "zanzibarquux"
DAY = 86_400
NOTICE = "also stores the agent's closing words"
ASKED = {"questions": [{"question": "Which host?", "options": [{"label": f"{MARK} one"}]}]}
PROJECT = "example.com/acme/hush"


def talk(machine, name="talk", at=None):
    """A session in which MARK stands only in a reply, an option and the middle of an error."""
    root = machine.home / "hush"
    if not root.exists():
        root = machine.repository("hush", "git@example.com:acme/hush.git")
    where = {"sessionId": name, "cwd": str(root), "timestamp": stamp(at or time.time() - DAY)}
    noise = "compiling a module\n" * 200
    path = machine.home / ".claude/projects/hush" / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    records = t.jsonl(
        t.claude_user("Deploy it", **where),
        t.claude_call(f"{name}-a", "Bash", {"command": "make"}, **where),
        t.claude_result(f"{name}-a", f"Exit code 2\n{noise}error: no {MARK}\n{noise}", error=True, **where),
        t.claude_call(f"{name}-q", "AskUserQuestion", {}, **where),
        t.claude_result(f"{name}-q", "", toolUseResult=ASKED | {"answers": {"q": f"{MARK} one"}}, **where),
        t.claude_reply({"type": "text", "text": f"It runs on {MARK} at last."}, id=name, **where),
    )
    path.write_bytes(records)
    return root


def replies(machine):
    return [text for (text,) in machine.rows("SELECT text FROM replies")]


def released_store(machine, *, purged):
    """Installs the store that 0.1.0 wrote, which has one purged session. Returns the time of its latest."""
    machine.configure("")
    path = machine.store / "reflect.db"
    path.write_bytes(lzma.decompress((stored.STORES / "0.1.0/reflect.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        if not purged:
            db.execute("DELETE FROM sessions WHERE skip = 'purged'")
        return min(time.time(), db.execute("SELECT max(last_at) FROM sessions").fetchone()[0])


def test_replies_and_choices_are_given_on_request_and_count_as_no_prompt(machine):
    talk(machine)
    machine.run("collect")
    with closing(database.connect(str(machine.store))) as db:
        (plain,) = history.sessions(db, PROJECT, 0, time.time())
        (full,) = history.sessions(db, PROJECT, 0, time.time(), replies=True)
    assert ([each.via for each in plain.said], plain.replies) == (["typed"], ())
    assert [each.via for each in full.said] == ["typed", "choice"]
    assert [(each.line, each.kind, each.text) for each in full.replies] == [
        (6, "reply", f"It runs on {MARK} at last.")
    ]
    assert f"error: no {MARK}" in full.calls[0].output


@pytest.mark.parametrize(
    "choice", [("--text", "at last"), ("--session", "talk"), ("--project", PROJECT), ("--older-than", "1")]
)
def test_purge_covers_replies(machine, choice):
    talk(machine, at=time.time() - 3 * DAY)
    assert NOTICE not in machine.run("collect").stderr
    assert replies(machine)
    machine.run("purge", *choice, "--yes")
    machine.run("collect")
    assert MARK.encode() not in machine.store_bytes()


def test_excluding_a_project_removes_its_replies(machine):
    talk(machine)
    machine.run("collect")
    machine.configure(f'exclude = ["{PROJECT}"]')
    machine.run("collect")
    assert replies(machine) == []


def test_the_upgrade_says_so_once_and_adds_earlier_replies(machine):
    talk(machine, at=released_store(machine, purged=False) - DAY)
    assert NOTICE in machine.run("collect").stderr
    assert NOTICE not in machine.run("collect").stderr
    assert replies(machine) == [f"It runs on {MARK} at last."]


def test_after_an_early_purge_only_later_history_gains_text(machine):
    talk(machine, at=released_store(machine, purged=True) - DAY)
    assert "words that you purged" in machine.run("collect").stderr
    machine.run("verify")
    assert MARK.encode() not in machine.store_bytes()
    talk(machine, "later", at=time.time() + 60)
    machine.run("collect")
    assert len(replies(machine)) == 1


@pytest.mark.parametrize("early_backup", [False, True])
def test_restoring_from_the_decisions_alone_keeps_purged_words_out(machine, early_backup):
    talk(machine, at=released_store(machine, purged=True) - DAY)
    machine.run("slot", "append", "persona", "Kept.")
    if early_backup:
        with closing(sqlite3.connect(machine.store / "backups/decisions.db")) as copy:
            copy.execute("DROP TABLE reply_floor")
    for path in [*machine.store.glob("reflect.db*"), *machine.store.glob("backups/store.db")]:
        path.unlink()
    machine.run("restore", "--yes")
    machine.run("collect")
    assert machine.rows("SELECT 1 FROM prompts WHERE text = 'Deploy it'")
    assert MARK.encode() not in machine.store_bytes()
