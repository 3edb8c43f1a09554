"""OpenCode's database, read while its writer has it open."""

import json
import sqlite3
from contextlib import closing

import pytest

START = 1_790_000_000_000
TOKENS = {"input": 50, "output": 5, "reasoning": 0, "cache": {"read": 0, "write": 0}}
SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE session (id PRIMARY KEY, parent_id, directory, time_created);
CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
CREATE TABLE part (id PRIMARY KEY, message_id, session_id, data);
CREATE TABLE session_message (id PRIMARY KEY, session_id, type, seq, time_created, time_updated, data);
"""


@pytest.fixture
def db(machine):
    path = machine.home / ".local/share/opencode/opencode.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(SCHEMA)
        yield connection


def put(db, table, *values):
    stored = [json.dumps(each) if isinstance(each, dict) else each for each in values]
    db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", stored)


def turn(db, session, finished=True, parent=None):
    """A prompt and a command that fails. Writing it again updates its rows in place."""
    put(db, "session", session, parent, "/code/shop", START)
    put(db, "message", f"{session}1", session, START, START, {"role": "user", "time": {"created": START}})
    put(db, "part", f"{session}1", f"{session}1", session, {"type": "text", "text": "Build the shop"})
    reply, state = (
        {"role": "assistant", "time": {"created": START + 1}},
        {"status": "running", "input": {"command": "make"}},
    )
    if finished:
        reply |= {"time": {"created": START + 1, "completed": START + 9}, "tokens": TOKENS}
        state |= {"status": "completed", "output": "no rule", "metadata": {"exit": 2}}
    put(db, "message", f"{session}2", session, START + 1, START + (9 if finished else 1), reply)
    put(
        db,
        "part",
        f"{session}2",
        f"{session}2",
        session,
        {"type": "tool", "tool": "bash", "callID": "c", "state": state},
    )


def newer_turn(db, session):
    put(db, "session", session, None, "/code/shop", START)
    at = START + 100
    state = {
        "status": "completed",
        "input": {"command": "make"},
        "structured": {"exit": 2},
        "content": [{"text": "no"}],
    }
    content = [{"type": "tool", "id": "c", "name": "bash", "state": state}]
    reply = {"time": {"created": at + 1, "completed": at + 9}, "content": content, "tokens": TOKENS}
    put(
        db,
        "session_message",
        f"{session}1",
        session,
        "user",
        1,
        at,
        at,
        {"text": "Build", "time": {"created": at}},
    )
    put(db, "session_message", f"{session}2", session, "assistant", 2, at + 1, at + 9, reply)


def counts(machine):
    """Prompts, calls, failures and input tokens, after a collection."""
    machine.run("collect")
    counted = machine.json("stats", "summary", "--since", "all")["agents"]["opencode"]
    return *(counted[name] for name in ("owner_prompts", "tool_calls", "failed_tool_calls")), counted[
        "tokens"
    ]["input"]


def test_a_reply_that_is_updated_in_place_is_counted_once_as_it_ended(machine, db):
    turn(db, "a", finished=False)
    assert counts(machine) == (1, 1, 0, 0)
    turn(db, "a")
    assert counts(machine) == (1, 1, 1, 50)
    machine.run("verify")


def test_a_forks_copies_count_once_and_a_subagents_task_is_no_prompt(machine, db):
    turn(db, "a")
    turn(db, "fork")
    assert counts(machine) == (1, 1, 1, 50)
    turn(db, "child", parent="a")
    assert counts(machine) == (1, 1, 1, 50)
    delegated = machine.json("stats", "summary", "--since", "all")["agents"]["opencode"]["subagents"]
    assert (delegated["sessions"], delegated["tool_calls"]) == (1, 1)


def test_the_newer_table_is_read_but_not_beside_the_older(machine, db):
    turn(db, "a")
    newer_turn(db, "a")
    assert counts(machine) == (1, 1, 1, 50)
    newer_turn(db, "b")
    assert counts(machine) == (2, 2, 2, 100)


def test_a_broken_message_costs_only_itself(machine, db):
    db.execute("DROP TABLE session_message")
    turn(db, "a")
    put(db, "message", "a0", "a", START - 1, START, "{broken")
    assert counts(machine) == (1, 1, 1, 50)
