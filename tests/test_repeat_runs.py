"""A run repeats a step only if something that the step depends on has changed."""

import time
from contextlib import closing

import pytest

from rem_reflect import lessons, recall
from rem_reflect.cli.learning import drafter
from rem_reflect.store import database, fingerprints, history, prompt_words
from support.stories import claude_session

RULE = "Never use inline styles."
DAY = 86_400
A_CALL = """
INSERT INTO calls (key, session, source, line, tool, kind, target, arguments, output)
SELECT 1, id, source, 9, 'Bash', 'shell', 'ls', '', '' FROM sessions WHERE name = 'older'
"""


@pytest.fixture
def shop(machine):
    """One of two projects that a run has drafted from."""
    for name in ("blog", "shop"):
        root = machine.repository(name, f"git@example.com:acme/{name}.git")
        claude_session(machine.home, root, ["Fix the header", RULE], name=name, at=time.time() - 3 * DAY)
    claude_session(machine.home, root, ["Fix the footer"], name="older", at=time.time() - 9 * DAY)
    machine.run("run")
    return root


@pytest.fixture
def db(machine, shop, monkeypatch):
    monkeypatch.setenv("HOME", str(machine.home))
    with closing(database.connect(str(machine.store))) as opened:
        yield opened


@pytest.fixture
def drafted(db, monkeypatch):
    """A function that drafts, and returns the names of the sessions that the drafter was given."""
    names, real = set(), lessons.draft

    def draft(sessions):
        sessions = list(sessions)
        names.update(each.name for each in sessions)
        return real(sessions)

    def run(days=30):
        names.clear()
        drafter.draft_lessons(db, time.time() - days * DAY, time.time())
        return names

    monkeypatch.setitem(vars(lessons), "draft", draft)
    return run


def test_nothing_is_drafted_again_while_nothing_changes(drafted):
    assert drafted() == set()
    assert drafted(days=29) == set()


def test_a_new_prompt_drafts_its_project_alone_and_once(machine, shop, drafted):
    claude_session(machine.home, shop, ["Always run the linter before you commit."], name="shop")
    machine.run("collect")
    assert drafted() == {"shop", "older"}
    assert drafted() == set()


def test_a_session_that_leaves_the_window_drafts_again(drafted):
    assert drafted(days=5) == {"shop"}


def test_an_instruction_file_drafts_again(machine, shop, drafted):
    (shop / "AGENTS.md").write_text(f"- {RULE}\n", "utf-8")
    assert drafted() == {"shop", "older"}
    assert [each["advice"] for each in machine.json("run")["written"]] == [RULE]
    assert drafted() == set()


def test_a_verdict_drafts_again(machine, drafted):
    [(lesson,)] = machine.rows("SELECT id FROM proposals WHERE project LIKE '%shop'")
    machine.run("reject", lesson)
    assert drafted() == {"shop", "older"}


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE prompts SET text = 'Fix the banner' WHERE text = 'Fix the footer'",
        "DELETE FROM prompts WHERE text = 'Fix the footer'",
        "UPDATE prompts SET line = 7 WHERE text = 'Fix the footer'",
        "UPDATE sessions SET automated = 1 WHERE name = 'older'",
        "UPDATE sessions SET skip = 'purged' WHERE name = 'older'",
        "UPDATE sessions SET project = 'store' WHERE project LIKE '%shop'",
        "UPDATE sources SET path = path || '.moved' WHERE path LIKE '%older.jsonl'",
        "DELETE FROM evidence WHERE session = 'shop'",
        "DELETE FROM proposals WHERE project LIKE '%shop'",
    ],
)
def test_a_change_to_what_is_stored_drafts_again(machine, drafted, change):
    machine.rows(change)
    assert drafted() - {"older"} == {"shop"}


@pytest.mark.parametrize(
    "changes",
    [
        ["UPDATE calls SET outcome = 'failed'"],
        ["DELETE FROM calls", A_CALL.replace("'ls'", "'pwd'")],
    ],
)
def test_a_call_that_is_changed_or_replaced_drafts_again(machine, drafted, changes):
    machine.rows(A_CALL)
    assert drafted() == {"shop", "older"}
    for change in changes:
        machine.rows(change)
    assert drafted() == {"shop", "older"}


def test_a_prompt_that_leaves_the_window_drafts_its_session_again(machine, drafted):
    machine.rows(f"UPDATE prompts SET at = at - {20 * DAY} WHERE text = 'Fix the header'")
    drafted()
    assert drafted(days=20) == {"blog", "shop", "older"}


def test_unchanged_sessions_are_not_read(drafted, monkeypatch):
    read = []
    monkeypatch.setattr(history, "sessions", lambda *arguments: read.append(arguments) or [])
    drafted()
    assert read == []


def test_another_version_of_the_program_drafts_again(drafted, monkeypatch):
    monkeypatch.setattr(fingerprints, "_program", lambda: b"another")
    assert drafted() == {"blog", "shop", "older"}


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ("SELECT 1", 0),
        ("DELETE FROM prompts WHERE text = 'Fix the footer'", 1),
        ("INSERT INTO frequent_words VALUES ('stale', 1)", 1),
    ],
)
def test_words_are_counted_again_only_after_a_change(db, monkeypatch, change, counts):
    counted = []
    monkeypatch.setattr(recall, "frequent_words", lambda prompts: counted.append(prompts) or {"fix": 1})
    db.execute(change)
    prompt_words.refresh(db)
    prompt_words.refresh(db)
    assert len(counted) == counts


@pytest.mark.parametrize(
    ("change", "ratings"),
    [
        ("SELECT 1", 0),
        ("UPDATE proposals SET score = 0", 1),
        ("UPDATE evidence SET at = at - 60", 1),
        ("UPDATE sources SET stamp = 'read again'", 1),
        ("DELETE FROM prompts WHERE text = 'Fix the footer'", 1),
    ],
)
def test_lessons_are_rated_again_only_after_a_change(db, drafted, monkeypatch, change, ratings):
    rated = []
    monkeypatch.setattr(drafter, "rate", lambda db, now: rated.append(now))
    db.execute(change)
    drafted()
    drafted()
    assert len(rated) == ratings
