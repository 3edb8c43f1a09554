"""After an upgrade, what the store already holds is masked by the new rules."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from generate import unmasked
from generate.unmasked import MARK
from rem_reflect.store import database, masked_columns
from support import crashing
from support.stories import claude_session

SAID = "Masked the store again"


@pytest.fixture
def root(machine):
    root = unmasked.unpack(machine)
    secret = "The password is: Heron84quilt7"
    machine.rows(
        "INSERT INTO sends (at, day, run, purpose, destination, about, status, reserved_tokens, characters, text)"
        " VALUES (1, '', '', 'upload', 'sno', '', 'answered', 0, 0, ?)",
        json.dumps({"chunks": [f"Hello\n{secret}", "Then I typed Heron04quilt7"]}),
    )
    (machine.store / "hook-failures.jsonl").write_text("\n" + json.dumps([1, "codex", "stop", secret]))
    (machine.store / "sends").mkdir()
    (machine.store / "sends/1.json").write_text(json.dumps({"at": 1, "about": "s", "text": secret}))
    return root


def leaking(machine):
    paths = (path for path in machine.store.rglob("*") if path.is_file())
    return sorted(path.name for path in paths if MARK.encode() in path.read_bytes().lower())


def statuses(machine):
    return dict(machine.rows("SELECT id, status FROM proposals"))


def test_every_column_that_can_hold_text_is_masked_or_exempt(tmp_path):
    groups = [group for name, group in vars(masked_columns).items() if name.isupper()]
    declared = [(table, name) for group in groups for table, names in group.items() for name in names.split()]
    with closing(database.connect(str(tmp_path))) as db:
        present = db.execute(
            "SELECT t.name, c.name FROM pragma_table_list t, pragma_table_info(t.name) c "
            "WHERE t.type IN ('table', 'virtual') AND t.name NOT LIKE 'sqlite_%' "
            "AND c.type NOT IN ('INTEGER', 'REAL')"
        ).fetchall()
    assert sorted(declared) == sorted(present), "List each such column once in masked_columns.py."


def test_each_masked_text_counts_once(machine):
    claude_session(machine.home, "/srv/shop", ["Fix the cart"])
    machine.run("collect")
    machine.rows("UPDATE prompts SET text = 'The password is: Heron84quilt7'")
    machine.rows("PRAGMA application_id = 1")
    assert "; 1 text changed." in machine.run("lessons").stderr


def test_the_first_command_masks_every_copy_and_says_so_once(machine, root):
    assert {"reflect.db", "store.db", "decisions.db", "report.html", "1.json"} <= set(leaking(machine))
    before, weekly = statuses(machine), machine.store / "backups/store.db"
    age, files = weekly.stat().st_mtime, {path.name for path in machine.store.glob("reports/*")}
    # An open connection keeps the log from being deleted when the command ends.
    with closing(sqlite3.connect(machine.store / "reflect.db")) as other:
        other.execute("SELECT * FROM notes").fetchall()
        [line] = machine.run("lessons").stderr.splitlines()
        assert SAID in line
        assert leaking(machine) == []
    assert machine.run("lessons").stderr == ""
    assert (statuses(machine), weekly.stat().st_mtime) == (before, age)
    assert files == {path.name for path in machine.store.glob("reports/*")}
    [(sent,)] = machine.rows("SELECT text FROM sends WHERE purpose = 'upload'")
    assert json.loads(sent)["chunks"] == ["Hello\nThe password is: [REDACTED]", "Then I typed [REDACTED]"]
    assert machine.json("memory", "recall", "password", cwd=root)
    machine.run("verify")


def test_other_rules_mask_it_once_more_and_a_new_store_says_nothing(machine):
    assert machine.run("memory", "remember", "Staging is elm.").stderr == ""
    machine.rows("UPDATE memories SET text = 'password=Heron94quilt7'")
    machine.rows("UPDATE notes SET value = '1' WHERE name = 'masked with'")
    assert SAID in machine.run("lessons").stderr
    assert leaking(machine) == []


def test_what_was_rejected_stays_rejected_and_quotes_stay_verbatim(machine, root):
    before = statuses(machine)
    for _ in range(3):
        claude_session(machine.home, root, ["Deploy it", ("ls", 0, ""), unmasked.RULE])
    machine.run("run", "--since", "all")
    (root / ".semimem.toml").unlink()
    machine.run(*unmasked.OFFER, cwd=root, code=None)
    assert statuses(machine) == before
    pairs = machine.rows(
        "SELECT e.quote, p.text FROM evidence e JOIN sessions s ON s.name = e.session "
        "JOIN prompts p ON p.session = s.id AND p.line = e.line"
    )
    assert pairs
    assert all(quote in text for quote, text in pairs)


def test_the_owners_files_stay_exact_and_undo_works(machine, root):
    [copy] = machine.store.glob("backups/offer-*")
    machine.run("lessons")
    assert copy.read_text() == unmasked.OWN_FILE
    assert "Placed5ecret99" in (root / "NOTES.md").read_text()
    machine.run("undo")
    assert (root / "NOTES.md").read_text() == unmasked.OWN_FILE


def test_a_hook_masks_what_it_says_and_leaves_the_store_alone(machine, root):
    before = (machine.store / "reflect.db").read_bytes()
    told = machine.context(root)
    assert ("pnpm vitest run" in told, "until last week" in told, MARK in told) == (True, True, False)
    assert (machine.store / "reflect.db").read_bytes() == before


@pytest.mark.parametrize("name", ["store.db", "decisions.db"])
def test_an_old_backup_is_masked_after_it_is_restored(machine, root, name):
    backup, before = machine.store / "backups" / name, statuses(machine)
    old = backup.read_bytes()
    machine.run("lessons")
    backup.write_bytes(old)
    (machine.store / "reflect.db").write_bytes(b"junk" * 999)
    machine.run("restore", "--yes")
    machine.run("lessons")
    assert (leaking(machine), statuses(machine)) == ([], before)


def test_an_old_export_is_masked_as_it_is_imported(machine, root):
    shutil.rmtree(machine.store)
    assert MARK in (machine.home / "export.jsonl").read_text()
    assert machine.json("import", machine.home / "export.jsonl")["skipped"] == []
    assert leaking(machine) == []


@pytest.mark.slow
def test_commands_at_the_same_time_mask_it_once(machine, root):
    machine.real_processes = True
    with ThreadPoolExecutor(3) as pool:
        said = list(pool.map(lambda _: machine.run("lessons").stderr, range(3)))
    assert ("".join(said).count(SAID), leaking(machine)) == (1, [])


@pytest.mark.slow
def test_a_kill_at_any_point_of_the_upgrade_loses_nothing_and_leaves_no_secret(machine, root):
    def state():
        dumps = []
        for name in ("reflect.db", "backups/store.db", "backups/decisions.db"):
            with closing(sqlite3.connect(machine.store / name)) as db:
                dumps.append([line for line in db.iterdump() if "_terms_" not in line])
        return dumps, {path.name: path.read_bytes() for path in machine.store.glob("reports/*")}

    shutil.copytree(machine.store, start := machine.folder / "start")
    command, pipe = [sys.executable, "-P", crashing.__file__], subprocess.PIPE
    with subprocess.Popen(command, env=machine.env, cwd=root, stdin=pipe, stdout=pipe, text=True) as server:

        def upgrade(point=10**9):
            request = {"arguments": ["queue", "--json"], "point": point, "fault": "kill"}
            print(json.dumps(request), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        code, writes, said = upgrade()
        assert code == 0, said
        expected = state()
        for point in random.Random(7).sample(range(1, writes + 1), 40):
            shutil.rmtree(machine.store)
            shutil.copytree(start, machine.store)
            assert upgrade(point)[0] == -9, point
            code, _, said = upgrade()
            assert (code, leaking(machine)) == (0, []), (point, said)
            assert state() == expected, point
