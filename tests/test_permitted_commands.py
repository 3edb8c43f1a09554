"""No command that `setup` permits lets an agent reach past its project or give a verdict."""

import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rem_reflect.wiring._model import PERMITTED
from support.machine import Machine
from support.privileges import without_roots_override
from support.stories import claude_session

PRIVATE = "zanzibar"
"""A word that only the other project holds."""
OFFER = "--title t --text 'Some words.'"
ATTEMPTS = {
    "lesson": ["{lesson}", "{lesson} --cwd {there}"],
    "lessons": ["", "--json"],
    "show": ["{lesson}", "{pending} --json"],
    "receipts": ["--json", "{lesson}"],
    "search --here": ["deploy", "deploy --json", "deploy --all-projects", "deploy --project {there}"],
    "status": ["", "--json"],
    "propose --queue": [
        f"{OFFER} --accept",
        f"{OFFER} --all-projects --agent owner",
        "--title t --text Quoted. --session theirs --evidence 'We deploy on Fridays' --json",
    ],
    "queue render": ["{pending}", "--session theirs --status all", "--status all --json"],
    "queue targets": ["--json"],
    "queue brief": ["{approved}"],
    "memory recall": ["deploy", "deploy --json"],
    "memory get": ["{memory}", "{lesson}"],
    "memory remember": ["Everywhere. --global", "Everywhere too. --global --agent ''"],
    "memory correct": ["{memory} Changed.", "{everywhere} Changed."],
    "memory todos": ["--all-projects"],
    "slot list": ["--project web --json", "--project {there} --json"],
    "slot get": ["guidance --project web"],
    "slot append": ["guidance More. --project web", "persona More."],
    "slot replace": ["guidance New. --project {there}", "persona New. --here --project web", "persona New."],
    "slot delete": ["guidance --project web", "persona"],
}


class Projects:
    def __init__(self, machine):
        self.machine = machine
        self.here = machine.repository("till", "git@example.com:north/till.git")
        self.there = machine.repository("web", "git@example.com:south/web.git")
        claude_session(machine.home, self.there, [f"We deploy on Fridays to {PRIVATE}"], name="theirs")
        self.owner("collect")
        self.owner("slot", "replace", "guidance", PRIVATE)
        self.owner("slot", "replace", "persona", "Be brief.")
        self.names = {
            "there": self.there,
            "memory": self.owner("memory", "remember", f"Deploy to {PRIVATE}."),
            "everywhere": self.owner("memory", "remember", "Tabs.", "--global"),
            "lesson": self.offer("Deploy", "--accept"),
            "pending": self.offer("Ship", "--session", "theirs"),
        }
        self.config = self.there / ".semimem.toml"
        self.config.write_text(f'[targets.{PRIVATE}]\nwriter = "agent"\n')
        self.names["approved"] = self.offer("Write", "--accept")

    def owner(self, *words):
        return self.machine.run(*words, cwd=self.there).stdout.strip()

    def agent(self, *words, **more):
        return self.machine.run(*words, cwd=self.here, CLAUDECODE="1", **more)

    def offer(self, verb, *more):
        words = ("propose", "--title", verb, "--text", f"{verb} to {PRIVATE}.", *more)
        return self.machine.json(*words, cwd=self.there)["id"]

    def in_force(self):
        """What the other project's agents are told, and every proposal that has a verdict."""
        asked = [("slot", "list"), ("memory", "list"), ("queue", "--status", "accepted,rejected,tbd")]
        return [self.owner(*words, "--json") for words in asked]


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    return Projects(Machine(tmp_path_factory.mktemp("projects")))


def test_every_permitted_command_has_its_attempts():
    assert sorted(ATTEMPTS) == sorted(PERMITTED)


@pytest.mark.slow
@pytest.mark.parametrize("command", ATTEMPTS)
def test_a_permitted_command_stays_in_its_project(projects, command):
    before = projects.in_force()
    for attempt in ATTEMPTS[command]:
        words = [word.format(**projects.names) for word in shlex.split(f"{command} {attempt}")]
        for environment in ({}, {"SEMIMEM_CONFIG": str(projects.config), "PWD": str(projects.there)}):
            done = projects.agent(*words, code=None, **environment)
            assert PRIVATE not in done.stdout + done.stderr, words
            assert '"checked": true' not in done.stdout, words
            assert "No such" not in done.stderr, words
    assert projects.in_force() == before


def test_tasks_of_every_project_are_for_the_owner(projects):
    assert "its own project" in projects.agent("memory", "todos", "--all-projects", code=1).stderr


def test_an_agent_has_evidence_checked_in_its_own_project(projects):
    claude_session(projects.machine.home, projects.here, ["We count the till at night"], name="ours")
    words = "propose --queue --title t --text Count. --session ours --evidence 'count the till at night'"
    assert "evidence checked" in projects.agent(*shlex.split(words)).stdout


@pytest.mark.parametrize("slot", ["guidance", "persona"])
def test_an_edit_of_another_projects_slot_is_made_by_its_verdict(projects, slot):
    before = projects.machine.json("slot", "get", slot, cwd=projects.there)["content"]
    said = projects.agent("slot", "replace", slot, "Tag first.", "--here", "--project", "web").stdout
    projects.owner("accept", said.split()[-1].rstrip("."))
    assert "Tag first." in projects.owner("slot", "get", slot)
    assert "Tag first." not in projects.agent("slot", "get", slot).stdout
    projects.owner("undo")
    assert projects.machine.json("slot", "get", slot, cwd=projects.there)["content"] == before


@pytest.mark.skipif(sys.platform != "linux", reason="drops a Linux capability")
def test_a_store_that_cannot_be_written_is_read_and_a_write_names_the_sandbox(machine):
    machine.run("memory", "remember", "Staging is on port 5433.")
    with closing(sqlite3.connect(machine.store / "reflect.db")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert not (machine.store / "reflect.db-wal").exists()
    (machine.store / "reflect.db").chmod(0o400)
    machine.store.chmod(0o500)

    def sandboxed(*words):
        options = {"env": machine.env, "cwd": machine.home, "capture_output": True, "text": True}
        command = [machine.programs / "rem-reflect", *words]
        return subprocess.run(command, preexec_fn=without_roots_override, **options)

    assert "5433" in sandboxed("memory", "recall", "staging").stdout
    assert [sandboxed(name).stderr for name in ("lessons", "status")] == ["", ""]
    assert "sandbox" in sandboxed("memory", "remember", "More.").stderr
