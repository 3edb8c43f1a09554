"""Kills, a full disk, a read-only store, a crowd of hooks and a damaged database."""

import json
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.skills import proposed_edits
from rem_reflect.host import skills
from rem_reflect.host.sources import Home
from rem_reflect.lessons import Evidence
from support import crashing
from support.privileges import without_roots_override
from support.stories import WRONG_THEN_RIGHT, claude_session, codex_session, learned, stamp

pytestmark = pytest.mark.slow

MIGRATIONS = sorted(Path(crashing.cli.__file__).parents[4].glob("store/src/*/store/migrations/*.sql"))
STATE = (
    'SELECT id, status, scope, "trigger", advice, sessions FROM proposals',
    "SELECT proposal, verdict FROM verdicts",
    "SELECT proposal, session, line, quote FROM evidence",
    "SELECT agent, name, project, first_at, last_at FROM sessions",
    "SELECT key, text FROM prompts",
    "SELECT key, target, outcome, output FROM calls",
    "SELECT key, output FROM usage",
    "SELECT name FROM migrations",
    "PRAGMA integrity_check",
)


def running(machine):
    root, lesson = learned(machine)
    machine.run("accept", lesson)
    claude_session(machine.home, root, [*WRONG_THEN_RIGHT, "Always sign commits with the team key."])
    codex_session(machine.home, root)
    return ["run", "--trigger", "timer", "--now", stamp(time.time())]


def accepting(machine):
    for agent in (".claude", ".codex"):
        (machine.home / agent / "skills/ship").mkdir(parents=True)
        (machine.home / agent / "skills/ship/SKILL.md").write_text("---\nname: ship\n---\nShip it.\n")
    context = Context(store=machine.store, home=Home(machine.home))
    quote = Evidence("codex", "s1", "s1.jsonl", 3, "owner", "you forgot", 1.0)
    staging = proposed_edits.Staging("edit", "shop", "model", "shipping", "A step was skipped.", (quote,))
    with closing(context.db):
        proposed_edits.stage_reminder(
            context, staging, skills.installed([context.home], [])[0], "Migrate first."
        )
    return ["accept", "edit"]


def setting_up(machine):
    for name in (".claude/settings.json", ".codex/hooks.json"):
        (machine.home / name).parent.mkdir()
        (machine.home / name).write_text('{"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}]}}\n')
    return ["setup", "--yes", "--no-schedule"]


def migrating(machine):
    machine.store.mkdir(parents=True)
    with closing(sqlite3.connect(machine.store / "reflect.db")) as db, db:
        db.execute("CREATE TABLE migrations (name TEXT PRIMARY KEY)")
        for path in MIGRATIONS[:2]:
            db.executescript(f"{path.read_text()}; INSERT INTO migrations VALUES ('{path.name}')")
        db.execute("INSERT INTO verdicts VALUES (1, 'L-1', 'accept', 1, 'terminal', '{}', '{}')")
    return ["collect"]


def owners_files(machine):
    paths = (path for path in machine.home.rglob("*") if path.is_file() and ".sno" not in path.parts)
    return {path: path.read_bytes() for path in paths}


def state(machine):
    has_store = (machine.store / "reflect.db").exists()
    return [sorted(machine.rows(sql), key=repr) for sql in STATE if has_store], owners_files(machine)


@pytest.fixture
def forked(machine):
    command, pipe = [sys.executable, "-P", crashing.__file__], subprocess.PIPE
    with subprocess.Popen(
        command, env=machine.env, cwd=machine.folder, stdin=pipe, stdout=pipe, text=True
    ) as server:

        def run(arguments, point=10**9, fault="kill"):
            print(
                json.dumps({"arguments": arguments, "point": point, "fault": fault}),
                file=server.stdin,
                flush=True,
            )
            return json.loads(server.stdout.readline())

        yield run


@pytest.mark.parametrize(
    ("scene", "fault", "points"),
    [
        *((scene, "kill", 55) for scene in (running, accepting, setting_up)),
        (migrating, "kill", 35),
        *((scene, "full", points) for scene, points in ((running, 4), (accepting, 12), (setting_up, 12))),
    ],
)
def test_the_next_try_ends_where_an_undisturbed_one_does(machine, forked, scene, fault, points):
    arguments, before = scene(machine), owners_files(machine)
    shutil.copytree(machine.home, start := machine.folder / "start")
    code, writes, said = forked(arguments, fault=fault)
    assert code == 0, said
    expected = state(machine)
    for point in random.Random(7).sample(range(1, writes + 1), points):
        shutil.rmtree(machine.home)
        shutil.copytree(start, machine.home)
        code, _, said = forked(arguments, point, fault)
        assert code in ((-9,) if fault == "kill" else (0, 1)), (point, said)
        assert code != 1 or "No space left" in said
        for path, content in owners_files(machine).items():
            assert path.suffix == ".tmp" or content in (before.get(path), expected[1].get(path)), (
                point,
                path,
            )
        code, _, said = forked(arguments)
        assert code == 0, (point, said)
        assert state(machine) == expected, point


def offering(machine):
    root = machine.repository("shop")
    (root / "AGENTS.md").write_text("# Notes\n\n## Learned\n\n- **Deploys** — Ask before any deploy.\n")
    machine.run("queue", "init", cwd=root)
    return ["accept", machine.json("propose", "--title", "Deploys", "--text", "Use ./ship.", cwd=root)["id"]]


@pytest.mark.parametrize("scene", [accepting, offering])
@pytest.mark.parametrize("killed", ["accept", "undo"])
def test_any_verdict_after_a_kill_leaves_files_that_match_the_log(machine, forked, scene, killed):
    def written():
        paths = (*machine.folder.rglob("*.md*"), *machine.folder.rglob(".*.tmp"))
        return {path: path.read_bytes() for path in paths if not {".sno", "start"} & set(path.parts)}

    _, proposal = scene(machine)
    original = written()
    assert forked(["accept", proposal])[0] == 0
    accepted = written()
    assert accepted != original
    if killed == "accept":
        assert forked(["undo", proposal])[0] == 0
    shutil.copytree(machine.store, start := machine.folder / "start")
    at_start = written()
    _, writes, _ = forked([killed, proposal])
    chance = random.Random(7)
    for point in chance.sample(range(1, writes + 1), 25):
        shutil.rmtree(machine.store)
        shutil.copytree(start, machine.store)
        for path in written().keys() - at_start.keys():
            path.unlink()
        for path, content in at_start.items():
            path.write_bytes(content)
        assert forked([killed, proposal], point)[0] == -9
        verdict = chance.choice(["accept", "reject", "tbd", "undo"])
        code, _, said = forked([verdict, proposal])
        assert code == 0 or verdict in ("tbd", "undo"), (point, said)
        [(status,)] = machine.rows("SELECT status FROM proposals WHERE id = ?", proposal)
        assert written() == (accepted if status == "accepted" else original), (point, verdict)
        assert forked(["reject", proposal])[0] == 0
        assert written() == original, (point, verdict)


def limited(machine, arguments, limit):
    done = subprocess.run(
        [machine.programs / "rem-reflect", *arguments],
        env=machine.env,
        preexec_fn=limit,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def test_a_database_that_cannot_grow_loses_nothing(machine):
    arguments = running(machine)
    claude_session(machine.home, "/srv/big", [f"Prompt {n} {'words ' * 500}" for n in range(400)])
    done = limited(machine, arguments, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000)))
    assert (done.returncode, "disk has room" in done.stderr) == (1, True)
    machine.run(*arguments)
    machine.run("verify")
    assert len(machine.json("lessons")) == 1


def test_a_read_only_store_is_named_and_hooks_stay_quiet(machine):
    root, lesson = learned(machine)
    before = machine.store_bytes()
    for path in (*machine.store.rglob("*"), machine.store):
        path.chmod(0o500 if path.is_dir() else 0o400)
    for arguments in (["run"], ["accept", lesson], ["memory", "remember", "x"], ["config", "slots", "on"]):
        done = limited(machine, arguments, without_roots_override)
        assert (done.returncode, str(machine.store) in done.stderr) == (1, True), done.stderr
    assert (
        limited(machine, ["recall", "--agent", "codex", "--cwd", root], without_roots_override).returncode
        == 0
    )
    assert machine.store_bytes() == before


def test_eight_hooks_beside_a_run_lose_nothing(machine):
    root, lesson = learned(machine)
    machine.run("accept", lesson)
    machine.configure("slots = true")

    def work(n):
        for _ in range(2):
            path = claude_session(machine.home, root, name=f"s{n}")
            machine.hook(
                "stop", "claude-code", {"session_id": f"s{n}", "transcript_path": str(path), "cwd": str(root)}
            )

    with ThreadPoolExecutor(9) as pool:
        jobs = [pool.submit(machine.run, "run"), *(pool.submit(work, n) for n in range(8))]
        assert all(job.exception() is None for job in jobs)
    machine.run("verify")
    assert machine.json("stats", "summary")["agents"]["claude-code"]["tool_calls"] == 2 + 8 * 2 * 2
    assert lesson in machine.context(root)


@pytest.mark.parametrize(
    "damage", [lambda b: b[:4096] + b"\xff" * (len(b) - 4096), lambda b: b"junk" * 999, lambda b: b""]
)
@pytest.mark.parametrize("has_weekly_copy", [True, False])
def test_a_damaged_store_comes_back_with_the_latest_decisions(machine, damage, has_weekly_copy):
    root, lesson = learned(machine)
    claude_session(machine.home, root, ["A private matter"], name="private")
    machine.run("purge", "--session", "private", "--yes")
    machine.run("restore", "--yes", code=1)
    machine.run("accept", lesson)
    machine.run("memory", "remember", "Staging is slow.", cwd=root)
    if not has_weekly_copy:
        (machine.store / "backups/store.db").unlink()
    database = machine.store / "reflect.db"
    database.write_bytes(damage(database.read_bytes()))
    done = machine.run("status", code=1)
    assert "rem-reflect restore" in done.stdout + done.stderr
    machine.run("restore", "--yes")
    machine.run("run")
    assert all(words in machine.context(root) for words in (lesson, "Staging is slow."))
    assert machine.json("memory", "recall", "staging", cwd=root)
    assert b"private matter" not in machine.store_bytes()
    assert machine.json("undo")["status"] == "pending"
