"""Collecting from OpenClaw's databases, its older files and its export."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rem_reflect.host.agents import openclaw, openclaw_export
from rem_reflect.host.sources import Home, Search
from support.session_rows import captured_summary, openclaw_database, openclaw_events, openclaw_session
from support.stories import WRONG_THEN_RIGHT

STAND_IN = """
import json, os, pathlib, shutil, sys
home, given = pathlib.Path(os.environ["HOME"]), dict(zip(sys.argv, sys.argv[1:]))
listed = (home / "sessions-list.json").read_text()
if given["sessions"] == "list":
    assert "--all-agents" in given and given["--limit"] == "all"
    print(listed)
else:
    [name] = [s["sessionId"] for s in json.loads(listed)["sessions"] if s["key"] == given["--session-key"]]
    folder = pathlib.Path(given["--workspace"], ".openclaw", "trajectory-exports", given["--output"])
    folder.mkdir(parents=True)
    for file in ("session-branch.json", "events.jsonl"):
        shutil.copyfile(home / "exports" / name / file, folder / file)
    with open(home / "workspaces", "a") as log:
        print(given["--workspace"], file=log)
"""


def copy(sample, folder):
    shutil.copytree(sample, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for each in folder.glob("**/"):
        each.chmod(0o700)


def stand_in(machine, code):
    program = machine.folder / "bin" / "openclaw"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\n{code}")
    program.chmod(0o700)
    return str(program.parent)


def summary(machine, **env):
    assert machine.json("collect", **env)["problems"] == []
    return machine.json("stats", "summary")["agents"]["openclaw"]


@pytest.mark.parametrize("known_schema", [True, False])
def test_the_summary_equals_the_captured_truth(shared, machine, known_schema):
    copy(shared / "samples" / "captured" / "openclaw", machine.home)
    machine.env["PATH"] = f"{stand_in(machine, STAND_IN)}:/usr/bin:/bin"
    if not known_schema:
        for path in list(machine.home.rglob("*.sqlite")):
            path.unlink()
            with closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version = 99")
    expected, found = (
        captured_summary(json.loads((machine.home / "TRUTH.json").read_text())),
        summary(machine),
    )
    assert {name: found[name] for name in expected} == expected
    assert machine.json("collect")["read"] == 0
    log = machine.home / "workspaces"
    left = [Path(line).exists() for line in log.read_text().splitlines()] if log.exists() else []
    assert left == ([] if known_schema else [False] * 4)


@pytest.mark.parametrize(
    ("code", "is_own", "deadline", "problem"),
    [
        ("import time; time.sleep(600)", True, 0.2, "took more than"),
        ("""print('{"error": {"message": "no agent"}}'); exit(1)""", True, 60, "failed: no agent"),
        ("print('hello')", True, 60, "unknown form"),
        ("", False, 60, "another home"),
    ],
)
def test_an_export_that_cannot_be_had_is_a_named_problem(
    machine, monkeypatch, code, is_own, deadline, problem
):
    with closing(openclaw_database(machine.home / ".openclaw")) as db:
        db.execute("DROP TABLE transcript_events")
    monkeypatch.setattr("os.environ", machine.env | {"PATH": stand_in(machine, code)})
    monkeypatch.setattr(openclaw_export, "DEADLINE_SECONDS", deadline)
    search = Search()
    openclaw.find(Home(machine.home, is_own), search)
    [named] = search.problems
    assert problem in named


def test_the_public_files_are_read_but_not_their_checkpoints(shared, machine):
    public, state = shared / "samples" / "public" / "openclaw", machine.home / ".openclaw"
    copy(public / "vshulcz-deja-vu", state)
    copy(public / "jazzyalex-agent-sessions", state / "agents" / "other" / "sessions")
    found = summary(machine)
    assert (found["sessions"], found["owner_prompts"], found["tool_calls"]) == (4, 4, 4)


def test_a_live_database_is_followed_and_a_damaged_frame_costs_one_row(machine):
    events = openclaw_events("/shop", [*WRONG_THEN_RIGHT, "Thanks"])
    with closing(openclaw_database(machine.home / ".openclaw-work")) as db:
        openclaw_session(db, "one", events[:3])
        db.execute("BEGIN IMMEDIATE")
        openclaw_session(db, "one", events)
        assert summary(machine)["tool_calls"] == 1
        db.execute("UPDATE transcript_events SET event_zstd = x'0102030405' WHERE seq = 5")
        db.execute("COMMIT")
        collected = machine.json("collect")
    assert (collected["lines"], list(collected["bad_lines"].values())) == (4, [1])
    found = summary(machine)
    assert (found["owner_prompts"], found["tool_calls"], found["failed_tool_calls"]) == (2, 2, 1)


def test_a_session_in_both_a_file_and_the_database_counts_once(machine):
    state, events = machine.home / "state", openclaw_events("/shop", WRONG_THEN_RIGHT)
    with closing(openclaw_database(state)) as db:
        openclaw_session(db, "one", events)
    (state / "agents" / "main" / "sessions").mkdir()
    (state / "agents" / "main" / "sessions" / "one.jsonl").write_text("\n".join(map(json.dumps, events)))
    found = summary(machine, OPENCLAW_STATE_DIR=str(state))
    assert (found["sessions"], found["tool_calls"], found["tokens"]["input"]) == (1, 2, 20)


def test_a_lesson_belongs_to_the_repository_that_commands_ran_in(machine):
    root, state = machine.repository("shop", "git@example.com:acme/shop.git"), machine.home / ".openclaw"
    with closing(openclaw_database(state)) as db:
        for name in ("one", "two"):
            openclaw_session(
                db, name, openclaw_events(state / "workspace", WRONG_THEN_RIGHT, workdir=str(root))
            )
    machine.run("run")
    [lesson] = machine.json("queue")
    assert lesson["project"] == "example.com/acme/shop"
    assert "pnpm vitest run" in lesson["advice"]
    assert ("openclaw", 3) in {(each["agent"], each["line"]) for each in lesson["evidence"]}


def test_skill_roots_follow_the_json5_settings(tmp_path):
    (tmp_path / ".openclaw").mkdir()
    (tmp_path / ".openclaw" / "openclaw.json").write_text(
        """{ // ours
        agents: {entries: {coder: {workspace: '~/shop'}}}, url: "http://x", /* more */
        skills: {load: {extraDirs: ["/opt/skills",],},},}"""
    )
    roots = openclaw.skill_roots(Home(tmp_path))
    assert (roots[0], roots[-1]) == (tmp_path / "shop" / "skills", Path("/opt/skills"))
    assert tmp_path / ".openclaw" / "skills" in roots
