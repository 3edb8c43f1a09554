"""A repository that goes by several names is one project, and what it owns follows it."""

import math
from contextlib import closing

import pytest

from rem_reflect.lessons import Signature
from rem_reflect.store import database, queue, versions
from support.accepted import add_lessons
from support.stories import claude_session, learned

ALIAS, REAL = "work/acme/shop", "example.com/acme/shop"


def name_the_alias(machine):
    (machine.home / ".ssh" / "conf.d").mkdir(parents=True)
    (machine.home / ".ssh" / "config").write_text("Include conf.d/*\n")
    (machine.home / ".ssh" / "conf.d" / "job").write_text("Host work office\n  HostName example.com\n")


def two_projects(machine):
    """Two clones that are not yet known to be one repository, and the lesson that each was offered."""
    clones = machine.repository("a", "git@work:acme/shop"), machine.repository("b", f"https://{REAL}")
    for clone in clones * 2:
        claude_session(machine.home, clone)
    return clones, {each["project"]: each["id"] for each in machine.json("run")["proposals"]}


@pytest.mark.parametrize(("verdict", "status"), [("accept", "accepted"), ("reject", "rejected")])
def test_a_verdict_under_the_old_name_holds_for_the_joined_project(machine, verdict, status):
    (_, plain), offered = two_projects(machine)
    machine.run(verdict, offered[ALIAS])
    name_the_alias(machine)
    machine.run("run")
    lessons = machine.rows("SELECT id, project, status FROM proposals WHERE kind = 'lesson'")
    assert lessons == [(offered[ALIAS], REAL, status)]
    assert ("pnpm" in machine.context(plain)) == (verdict == "accept")


def test_memories_slots_and_the_old_name_follow_even_when_the_alias_is_removed(machine):
    (aliased, plain), _ = two_projects(machine)
    machine.run("memory", "remember", "Staging listens on port 8443.", cwd=aliased)
    for project in (ALIAS, REAL):
        machine.rows(
            "INSERT INTO slots VALUES (?, 'notes', ?, '', 0, 'owner', 1)", project, f"From {project}"
        )
    name_the_alias(machine)
    machine.run("collect")
    (machine.home / ".ssh" / "config").unlink()
    machine.run("collect")
    assert "port 8443" in machine.context(plain)
    assert machine.rows("SELECT project, written FROM slots") == [(REAL, f"From {REAL}\nFrom {ALIAS}")]
    assert len(machine.json("stats", "sessions", "--project", ALIAS)["sessions"]) == 4


def test_excluding_the_old_name_excludes_the_repository(machine):
    two_projects(machine)
    name_the_alias(machine)
    machine.run("collect")
    machine.configure(f'exclude = ["{ALIAS}"]')
    for _ in range(3):
        machine.run("collect")
        assert machine.rows("SELECT count(*) FROM calls") == [(0,)]


def test_a_hook_knows_a_spelling_that_no_run_has_seen(machine):
    learned(machine, remote="https://github.com/Acme/Shop")
    for (lesson,) in machine.rows("SELECT id FROM proposals WHERE kind = 'lesson' AND status = 'pending'"):
        machine.run("accept", lesson)
    (machine.home / ".ssh").mkdir()
    (machine.home / ".ssh" / "config").write_text("Host hub\n  HostName github.com\n")
    assert "pnpm" in machine.context(machine.repository("typed", "git@github.com:ACME/shop.git"))
    assert "pnpm" in machine.context(machine.repository("aliased", "hub:acme/shop"))
    assert "pnpm" not in machine.context(machine.repository("other", "hub:other/shop"))


def test_a_finding_is_still_recognised_and_a_session_keeps_its_own_spelling_for_sno(machine):
    two_projects(machine)
    finding = {
        "kind": "finding",
        "status": "rejected",
        "advice": "Look",
        "project": ALIAS,
        "scope": "project",
    }
    add_lessons(machine, finding | {"signature": Signature(f"miner {ALIAS} words")})
    name_the_alias(machine)
    machine.run("collect")
    with closing(database.connect(str(machine.store))) as db:
        keys = [each.signature.key for each in queue.everything(db) if each.status == "rejected"]
        parts = versions.next_versions(db, "upload", 0, math.inf)
    assert keys == [f"miner {REAL} words"]
    assert {(each.project, each.remote) for each in parts} == {(REAL, ALIAS), (REAL, REAL)}
