"""Someone who uses neither Sno nor slots reads about neither."""

import re

import pytest

from rem_reflect.cli.command_table import EVERYDAY, SUMMARIES
from support.stories import learned

pytestmark = pytest.mark.slow

UNUSED = re.compile(r".*(?:(?<![.\w])sno\b|\bslots?\b|semimem|earlier tool).*", re.IGNORECASE)
SET_UP = ("setup", "--yes", "--no-schedule")


def test_a_new_owner_meets_neither(machine):
    for folder in (".claude", ".codex"):
        (machine.home / folder).mkdir()
    texts = []

    def run(*arguments, cwd=None):
        done = machine.run(*arguments, code=None, cwd=cwd)
        texts.append(done.stdout + done.stderr)

    for arguments in ([], ["--help"], ["status"], ["run"], ["learn"], ["review"]):
        run(*arguments)
    root, lesson = learned(machine)
    for line in (
        *("run", "learn", "learn --dry-run", "review", "setup --dry-run --no-schedule", " ".join(SET_UP)),
        *(
            f"accept {lesson}",
            "accept nothing",
            "run",
            "status",
            "lessons",
            "audit",
            "receipts",
            "report",
            "",
        ),
    ):
        run(*line.split(), cwd=root)
    for name in SUMMARIES.keys() & EVERYDAY:
        run(name, "--help")
    pages, skills = [*machine.store.rglob("*.html")], [*machine.home.rglob("SKILL.md")]
    assert pages
    assert skills
    texts += [file.read_text("utf-8") for file in (*pages, *skills)]
    assert UNUSED.findall("\n".join(texts)) == []


def test_the_slots_skill_comes_and_goes_with_the_setting(machine):
    (machine.home / ".claude").mkdir()
    skill = machine.home / ".claude/skills/rem-reflect-slots/SKILL.md"
    machine.run(*SET_UP)
    assert not skill.exists()
    for value, is_there in (("on", True), ("off", False)):
        assert "rem-reflect setup" in machine.run("config", "slots", value).stderr
        machine.run(*SET_UP)
        assert skill.parent.exists() is is_there
        assert "slot append *" in (machine.home / ".claude/settings.json").read_text()


def test_an_edit_says_when_slots_are_off(machine):
    root = machine.repository("shop")
    assert "Slots are off" in machine.run("slot", "append", "guidance", "One.", cwd=root).stderr
    machine.run("config", "slots", "on")
    assert machine.run("slot", "append", "guidance", "Two.", cwd=root).stderr == ""
