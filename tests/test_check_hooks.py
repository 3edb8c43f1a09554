"""Turning a check on leaves it working, or says what is left to do."""

import json
import os
import pty
import subprocess

import pytest

from support.stories import learned

pytestmark = pytest.mark.slow

NEVER_RUN, NEVER_EDIT = "never run `make release`", "never edit `dist/**`"
FINISHING = "run `make verify` before finishing if `src/**` changed"


@pytest.fixture
def shop(machine):
    for folder in (".claude", ".codex"):
        (machine.home / folder).mkdir()
    return machine.repository("shop")


def set_up(machine, *agents):
    machine.run("setup", "--yes", "--no-schedule", *(f"--agent={agent}" for agent in agents))


def offered(machine, check):
    """The id of a waiting lesson that has the check."""
    _, lesson_id = learned(machine)
    sql = "UPDATE proposals SET detail = json_set(detail, '$.check', ?) WHERE id = ?"
    machine.rows(sql, check, lesson_id)
    return lesson_id


def add(machine, shop, check, *flags):
    return machine.run("add", f"Mind this: {check}", "--when", "working", "--check", check, *flags, cwd=shop)


def hooked(machine, event="PreToolUse", file=".claude/settings.json"):
    groups = json.loads((machine.home / file).read_text())["hooks"].get(event, [])
    return [tool for group in groups for tool in group["matcher"].split("|")]


def states(machine, lesson_id):
    return {each["agent"]: each["state"] for each in machine.json("show", lesson_id)["enforcement"]}


def test_yes_widens_the_agents_that_are_set_up_and_no_other(machine, shop):
    set_up(machine, "claude")
    assert hooked(machine) == []
    done = add(machine, shop, NEVER_EDIT, "--yes", "--json")
    assert "Write" in hooked(machine)
    assert hooked(machine, "PostToolUse") == []
    assert list((machine.home / ".codex").iterdir()) == []
    assert "Not live yet in codex. Run `rem-reflect setup`." in done.stderr
    assert states(machine, json.loads(done.stdout)["id"]) == {"claude-code": "enforced", "codex": "not-live"}
    assert "Enforced in claude-code." in machine.run("status", code=None).stdout


def test_codex_must_trust_the_new_hook(machine, shop):
    set_up(machine, "codex")
    assert "Not live yet in codex. Start Codex, type /hooks" in add(machine, shop, NEVER_EDIT, "--yes").stderr
    assert hooked(machine, file=".codex/hooks.json") == ["Bash", "apply_patch"]


def test_with_no_agent_it_says_to_run_setup(machine):
    done = add(machine, machine.repository("shop"), NEVER_RUN, "--yes")
    assert "Not live yet: no agent has our hooks. Run `rem-reflect setup`." in done.stderr


@pytest.mark.parametrize(("typed", "is_live"), [(b"y\n", True), (b"n\n", False)])
def test_a_terminal_is_asked(machine, typed, is_live):
    lesson_id = offered(machine, NEVER_RUN)
    set_up(machine, "claude")
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n" + typed)  # The first question is about the check itself.
    command = [machine.programs / "rem-reflect", "accept", lesson_id]
    subprocess.run(command, stdin=theirs, env=machine.env, capture_output=True, timeout=120, check=True)
    os.close(ours)
    os.close(theirs)
    assert ("Bash" in hooked(machine)) == is_live
    assert states(machine, lesson_id)["claude-code"] == ("enforced" if is_live else "not-live")


def test_without_agreement_nothing_is_written_and_stderr_says_what_to_run(machine, shop):
    set_up(machine, "claude")
    lesson_id = json.loads(add(machine, shop, NEVER_RUN, "--yes", "--json").stdout)["id"]
    done = machine.run("edit", lesson_id, "--check", FINISHING, "--json")
    assert "Run `rem-reflect setup`" in done.stderr
    assert hooked(machine) == ["Bash", "PowerShell"]
    machine.run("edit", lesson_id, "--check", NEVER_EDIT, "--yes")
    assert "Write" in hooked(machine)


def test_a_check_stays_live_when_another_goes_and_the_last_one_takes_its_hooks_along(machine, shop):
    set_up(machine, "claude")
    plain = (machine.home / ".claude/settings.json").read_text()
    first, second = (
        json.loads(add(machine, shop, check, "--yes", "--json").stdout)["id"]
        for check in (NEVER_RUN, FINISHING)
    )
    assert "Write" in hooked(machine, "PostToolUse")
    machine.run("reject", second)
    assert states(machine, first)["claude-code"] == "enforced"
    machine.run("reject", first)
    set_up(machine, "claude")
    assert (machine.home / ".claude/settings.json").read_text() == plain
    assert "Not live yet in claude-code" in machine.run("undo", first).stderr


def test_uninstall_takes_out_what_a_check_added(machine, shop):
    set_up(machine)
    add(machine, shop, FINISHING, "--yes")
    machine.run("uninstall", "--yes")
    assert [path for folder in (".claude", ".codex") for path in (machine.home / folder).iterdir()] == []


def test_a_waiting_check_says_where_it_could_be_enforced_and_adds_no_hook(machine):
    lesson_id = offered(machine, NEVER_RUN)
    set_up(machine, "claude")
    assert hooked(machine) == []
    assert "Once accepted, it can be enforced in claude-code" in machine.run("show", lesson_id).stdout
