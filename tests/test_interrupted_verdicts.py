"""A verdict that is killed between its effect and its commit."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from rem_reflect import cli

pytestmark = pytest.mark.slow

ORIGINAL = "# Notes\n\n## Learned\n\n- **Deploys** — Ask before any deploy.\n"
DIES_BEFORE_SAVING = """
import os, sys
from rem_reflect.cli import application
from rem_reflect.store import queue
queue.record = lambda *_: os._exit(9)
application.run(sys.argv[1:])
"""


class Shop:
    def __init__(self, machine):
        self.machine, self.root = machine, machine.repository("shop")
        self.run = partial(machine.run, cwd=self.root)
        self.file = self.root / "AGENTS.md"
        self.file.write_text(ORIGINAL)
        self.run("queue", "init")

    def offer(self, *more):
        arguments = ("propose", "--title", "Deploys", "--text", "Use ./ship.", *more)
        return self.machine.json(*arguments, cwd=self.root)["id"]

    def kill(self, *arguments):
        command = [sys.executable, "-P", "-c", DIES_BEFORE_SAVING, *arguments]
        assert subprocess.run(command, env=self.machine.env, cwd=self.root).returncode == 9


@pytest.fixture
def shop(machine):
    return Shop(machine)


def test_any_command_takes_it_back_and_keeps_the_owners_edit(shop):
    shop.kill("accept", offer := shop.offer())
    shop.file.write_text(shop.file.read_text() + "\nMine.\n")
    assert "interrupted" in shop.run("queue").stderr
    assert shop.file.read_text() == ORIGINAL + "\nMine.\n"
    shop.run("accept", offer, "--force")
    shop.kill("undo")
    shop.run("undo")
    assert shop.file.read_text() == ORIGINAL + "\nMine.\n"


def test_nothing_is_taken_back_while_the_write_lock_is_held(machine, shop):
    shop.kill("accept", shop.offer())
    with closing(sqlite3.connect(machine.store / "reflect.db")) as db:
        db.execute("BEGIN IMMEDIATE")
        shop.run("undo", "--help")
        assert "./ship" in shop.file.read_text()
    shop.run("undo", "--help")
    assert shop.file.read_text() == ORIGINAL


def test_a_read_only_file_is_put_back_once_it_is_writable(shop):
    shop.kill("accept", offer := shop.offer())
    shop.file.chmod(0o444)
    assert "read-only" in shop.run("reject", offer, code=1).stderr
    shop.file.chmod(0o644)
    shop.run("reject", offer)
    assert shop.file.read_text() == ORIGINAL


def test_a_purge_leaves_no_copy_in_an_intent(machine, shop):
    shop.kill("accept", shop.offer())
    shop.file.chmod(0o444)
    shop.run("purge", "--text", "Use ./ship", "--yes")
    assert not list((machine.store / "intents").iterdir())


def test_a_command_that_may_have_run_needs_force(shop):
    (shop.root / ".semimem.toml").write_text('[targets.log]\nwrite = "echo ran >> log"\n')
    shop.run("queue", "trust", "--yes")
    shop.kill("accept", offer := shop.offer("--target", "log"))
    assert "--force" in shop.run("accept", offer, code=1).stderr
    assert (shop.root / "log").read_text() == "ran\n"
    shop.run("accept", offer, "--force")
    assert (shop.root / "log").read_text() == "ran\nran\n"


def test_no_effect_writes_past_the_intent():
    sources = Path(cli.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if "rewrite_together(" in path.read_text()] == ["intents.py"]
