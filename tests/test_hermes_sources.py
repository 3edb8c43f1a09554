"""Collecting from Hermes's databases."""

import json
import shutil
from contextlib import closing

import pytest

from rem_reflect.host.agents import hermes
from rem_reflect.host.sources import Home
from support.session_rows import captured_summary, compacted, hermes_database, hermes_rows, hermes_session
from support.stories import WRONG_THEN_RIGHT


@pytest.fixture
def db(machine):
    with closing(hermes_database(machine.home / ".hermes")) as connection:
        yield connection


def counts(machine, **env):
    assert machine.json("collect", **env)["problems"] == []
    found = machine.json("stats", "summary")["agents"]["hermes"]
    return found["owner_prompts"], found["tool_calls"], found["tokens"]["input"]


def test_the_summary_equals_the_captured_truth(shared, machine):
    sample = shared / "samples" / "captured" / "hermes"
    shutil.copytree(sample, machine.home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (machine.home / ".hermes").chmod(0o700)
    machine.run("collect")
    expected = captured_summary(json.loads((sample / "TRUTH.json").read_text()))
    found = machine.json("stats", "summary")["agents"]["hermes"]
    assert {name: found[name] for name in expected} == expected


@pytest.mark.slow
def test_a_live_database_is_followed_through_growth_compaction_and_undo(machine, db):
    rows = hermes_rows(WRONG_THEN_RIGHT)
    hermes_session(db, "one", rows, input_tokens=10)
    db.execute("BEGIN IMMEDIATE")
    hermes_session(db, "one", hermes_rows(["Not that"]))
    assert (machine.home / ".hermes" / "state.db-wal").stat().st_size
    assert counts(machine) == (1, 2, 10)
    assert machine.json("collect")["read"] == 0
    db.execute("COMMIT")
    assert machine.json("collect")["lines"] == 1
    db.execute("UPDATE sessions SET input_tokens = 25")
    assert counts(machine) == (2, 2, 25)
    db.execute("UPDATE messages SET active = 0 WHERE content = 'Not that'")
    assert counts(machine) == (1, 2, 25)
    db.execute("UPDATE messages SET active = 0, compacted = 1 WHERE active")
    hermes_session(db, "one", compacted(rows) + hermes_rows([WRONG_THEN_RIGHT[0]]))
    assert counts(machine) == (2, 2, 25)


def test_a_long_session_and_its_branch_count_once(machine, db):
    rows = hermes_rows(["Go", *[("ls", 0, "")] * 150])
    hermes_session(db, "one", rows, input_tokens=1)
    hermes_session(db, "two", rows + hermes_rows(["Go"]), parent_session_id="one")
    assert counts(machine) == (2, 150, 1)


def test_profiles_are_read_under_an_override_and_columns_may_be_missing(machine):
    for name, folder in (("one", "elsewhere"), ("two", "elsewhere/profiles/work")):
        with closing(hermes_database(machine.home / folder)) as db:
            hermes_session(db, name, hermes_rows(WRONG_THEN_RIGHT), input_tokens=1)
            db.executescript("ALTER TABLE messages DROP active; ALTER TABLE sessions DROP cwd")
    assert counts(machine, HERMES_HOME=str(machine.home / "elsewhere")) == (2, 4, 2)


def test_a_locked_or_corrupt_database_is_named_and_stops_nothing(machine, db):
    hermes_session(db, "one", hermes_rows(["Go"]))
    profiles = machine.home / ".hermes" / "profiles"
    (profiles / "corrupt").mkdir(parents=True)
    (profiles / "corrupt" / "state.db").write_text("not a database" * 100)
    with closing(hermes_database(profiles / "locked")) as locked:
        locked.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
        collected = machine.json("collect", code=None)
    assert collected["read"] == 1
    assert collected["problems"] == [
        f"{profiles}/corrupt/state.db: file is not a database",
        f"{profiles}/locked/state.db: database is locked",
    ]


def test_a_lesson_comes_from_hermes(machine, db):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    for name in ("one", "two"):
        hermes_session(db, name, hermes_rows(WRONG_THEN_RIGHT), cwd=str(root))
    machine.run("run")
    [lesson] = machine.json("queue")
    assert lesson["project"] == "example.com/acme/shop"
    assert "pnpm vitest run" in lesson["advice"]
    assert {("hermes", 3), ("hermes", 8)} <= {(each["agent"], each["line"]) for each in lesson["evidence"]}


@pytest.mark.parametrize(
    "listed", [" [~/team, '/opt/skills']", "\n    - ~/team  # ours\n    - '/opt/skills'"]
)
def test_skill_roots_include_profiles_and_external_folders(tmp_path, listed):
    (tmp_path / ".hermes" / "profiles" / "work").mkdir(parents=True)
    (tmp_path / ".hermes" / "config.yaml").write_text(f"skills:\n  external_dirs:{listed}\nmodel: x")
    expected = (".hermes/skills", "team", "/opt/skills", ".hermes/profiles/work/skills")
    assert hermes.skill_roots(Home(tmp_path)) == [tmp_path / name for name in expected]
