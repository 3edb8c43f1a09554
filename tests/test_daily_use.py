"""Small things that an owner meets in daily use."""

import json
import os
import runpy
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from rem_reflect.lessons import Signature
from support.accepted import add_lessons

LESSON = {"trigger": "writing a migration", "advice": "Make every migration reversible."}


def test_add_takes_a_project_and_says_when_it_has_none(machine):
    shop = machine.repository("code/shop", "git@example.com:acme/shop.git")
    named = machine.run("add", "Keep commits small.", "--project", str(shop), cwd=machine.home).stdout
    assert "accepted for example.com/acme/shop" in named
    assert "no git repository" not in named
    assert "no git repository" in machine.run("add", "Be brief.", cwd=machine.home).stdout


@pytest.mark.parametrize(
    ("command", "usage"),
    [("add", "TEXT"), ("search", "WORDS..."), ("share", "[ID]..."), ("edit", "ID [TEXT]")],
)
def test_help_writes_arguments_and_numbers_plainly(machine, command, usage):
    page = machine.run(command, "--help").stdout
    assert page.splitlines()[0].endswith(f"[OPTIONS] {usage}")
    assert "<=x" not in page


def test_two_lessons_in_the_same_words_are_told_once(machine):
    add_lessons(machine, LESSON, LESSON)
    assert machine.context(machine.home).count("reversible") == 1
    machine.run("lessons")
    assert len(machine.rows("SELECT DISTINCT proposal FROM deliveries")) == 2


def test_a_check_is_live_without_the_hook_for_subagents(machine):
    shop = machine.repository("code/shop", "git@example.com:acme/shop.git")
    path = machine.home / ".claude/settings.json"
    path.parent.mkdir()
    add = ("add", "Leave dist alone.", "--check", 'never edit "dist/**"', "--yes")
    machine.run(*add, cwd=shop)
    machine.run("setup", "--yes", "--no-schedule")
    settings = json.loads(path.read_text())
    del settings["hooks"]["SubagentStart"]
    path.write_text(json.dumps(settings))
    assert "Enforced in claude-code." in machine.run(*add[:-1], cwd=shop).stdout


@pytest.mark.parametrize(
    ("platform", "sender", "is_told"),
    [("cli", "", True), ("telegram", "7", True), ("telegram", "8", False), (None, None, False)],
)
def test_hermes_gives_a_strangers_turn_no_hint(machine, monkeypatch, platform, sender, is_told):
    signature = Signature("k", wrong=("make", "test"), error="No rule to make target", fix="make verify")
    add_lessons(machine, {"trigger": "running make", "advice": "Use `make verify`.", "signature": signature})
    machine.configure('owner_senders = ["telegram:7"]\n')
    (machine.home / ".hermes").mkdir()
    machine.run("setup", "--yes", "--no-schedule")
    hooks = {}
    plugin = runpy.run_path(str(machine.home / ".hermes/plugins/rem-reflect/__init__.py"))
    plugin["register"](SimpleNamespace(register_hook=hooks.__setitem__))
    if platform:
        hooks["pre_llm_call"](session_id="s", platform=platform, sender_id=sender)
    monkeypatch.chdir(machine.home)
    result = json.dumps({"exit_code": 2, "output": "make: *** No rule to make target 'test'."})
    with patch.dict(os.environ, machine.env, clear=True):
        told = hooks["transform_tool_result"]("terminal", {"command": "make test"}, result, "s")
    assert ("make verify" in (told or "")) == is_told
