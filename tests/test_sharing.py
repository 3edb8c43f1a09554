"""Lessons that a team shares through AGENTS.md."""

import subprocess
import sys

import pytest

from support.machine import Machine
from support.stories import learned

REMOTE = "https://example.com/acme/shop.git"
ADVICE, CHECK = "Open pull requests as drafts.", "run `gh pr create` with `--draft`"


@pytest.fixture
def shop(machine):
    return machine.repository("shop", REMOTE)


def add(machine, root, advice=ADVICE, *more):
    return machine.json("add", advice, *more, cwd=root)["id"]


def share(machine, root, *more):
    return machine.json("share", "--yes", *more, cwd=root)


def test_two_homes_share_a_lesson_through_git(machine, shop, tmp_path):
    add(machine, shop, ADVICE, "--when", "opening a pull request", "--check", CHECK)
    share(machine, shop)
    machine.git(shop, "add", ".")
    machine.git(shop, "commit", "-qm", "Share lessons")
    mate = Machine(tmp_path / "mate")
    clone, own = learned(mate)
    mate.git(clone, "pull", "-q", shop, "HEAD")
    mate.run("run", "--since", "all")
    [offered] = [each for each in mate.json("queue") if each["check"] == CHECK]
    assert (offered["advice"], offered["trigger"]) == (ADVICE, "opening a pull request")
    assert offered["status"] == "pending"
    mate.run("accept", offered["id"])
    mate.run("accept", own)
    assert share(mate, clone)["added"] == [own]
    assert (clone / "AGENTS.md").read_text().count(ADVICE) == 1
    assert ADVICE not in mate.context(clone)
    call = {
        "session_id": "s",
        "cwd": str(clone),
        "tool_name": "Bash",
        "tool_input": {"command": "gh pr create"},
    }
    assert "deny" in mate.hook("before-tool", "claude-code", call)
    (clone / "CLAUDE.md").unlink()
    assert ADVICE in mate.context(clone, session="other")


def test_it_asks_repeats_follows_edits_and_is_undone(machine, shop):
    file, original = shop / "AGENTS.md", b"# Shop\r\n\r\ncaf\xe9"
    file.write_bytes(original)
    key = add(machine, shop)
    assert ADVICE in machine.run("share", cwd=shop, code=1).stdout
    assert not share(machine, shop, "--dry-run")["written"]
    assert file.read_bytes() == original
    assert share(machine, shop)["added"] == [key]
    assert share(machine, shop)["files"] == []
    machine.run("edit", key, "Drafts first.")
    assert "Drafts first." in machine.context(shop)
    assert share(machine, shop)["updated"] == [key]
    machine.run("reject", key)
    assert share(machine, shop)["removed"] == [key]
    for _ in range(3):
        share(machine, shop, "--undo")
    assert file.read_bytes() == original
    assert not (shop / "CLAUDE.md").exists()


def test_a_teammates_edit_and_deletion_stay_until_the_lesson_is_named(machine, shop):
    edited, deleted = add(machine, shop), add(machine, shop, "Keep commits small.")
    share(machine, shop)
    file = shop / "AGENTS.md"
    lines = file.read_text().replace("drafts", "ready").splitlines(keepends=True)
    file.write_text("".join(line for line in lines if deleted not in line))
    again = share(machine, shop)
    assert (again["files"], {each["id"] for each in again["left_out"]}) == ([], {edited, deleted})
    assert share(machine, shop, edited)["updated"] == [edited]


def test_trials_habits_and_personal_paths_stay_at_home(machine, shop):
    machine.run("accept", add(machine, shop), "--trial")
    add(machine, shop, "Read /home/me/notes.txt first.")
    habit = add(machine, shop, "Answer briefly.", "--all-projects")
    result = share(machine, shop)
    assert (result["files"], len(result["left_out"])) == ([], 3)
    assert share(machine, shop, habit)["added"] == [habit]
    assert share(machine, shop)["files"] == []


def test_only_an_agent_that_reads_the_file_is_spared_the_lesson(machine, shop):
    add(machine, shop)
    (shop / "CLAUDE.md").symlink_to("AGENTS.md")
    assert share(machine, shop)["files"] == [str(shop / "AGENTS.md")]
    assert ADVICE not in machine.context(shop) + machine.context(shop, agent="codex")
    assert ADVICE not in machine.context(shop, "prompt", prompt="open pull requests as drafts")
    assert machine.json("lessons")[0]["delivered"] == 2
    (shop / "AGENTS.override.md").write_text("Mine.\n")
    assert ADVICE in machine.context(shop, agent="codex", session="other")


def test_a_lesson_sent_to_a_target_reaches_claude_code_once(machine, shop):
    machine.run("queue", "init", cwd=shop)
    machine.run("accept", add(machine, shop), "--target", "agents", cwd=shop)
    assert (shop / "CLAUDE.md").read_text() == "@AGENTS.md\n"
    assert ADVICE not in machine.context(shop) + machine.context(shop, agent="codex")
    machine.run("undo")
    assert not (shop / "CLAUDE.md").exists()


@pytest.mark.parametrize(("dies_in", "stands"), [("notes.put_json", False), ("intents._finish", True)])
def test_a_killed_share_is_taken_back_unless_it_was_saved(machine, shop, dies_in, stands):
    add(machine, shop)
    script = f"""
import os
from rem_reflect.cli import application
from rem_reflect.cli.verdicts import intents
from rem_reflect.store import notes
{dies_in} = lambda *_: os._exit(9)
application.run(["share", "--yes"])
"""
    assert subprocess.run([sys.executable, "-P", "-c", script], env=machine.env, cwd=shop).returncode == 9
    assert (shop / "AGENTS.md").exists()
    machine.run("lessons")
    assert [(shop / name).exists() for name in ("AGENTS.md", "CLAUDE.md")] == [stands, stands]


@pytest.mark.parametrize("files", [(), ("CLAUDE.md",), ("CLAUDE.md", "AGENTS.md")])
def test_a_new_agents_md_warns_of_the_rules_that_it_hides(machine, shop, files):
    for name in files:
        (shop / name).write_text("Use tabs.\n")
    key = add(machine, shop)
    shared = machine.run("share", "--dry-run", cwd=shop)
    machine.run("queue", "init", cwd=shop)
    sent = machine.run("accept", key, "--target", "agents", cwd=shop)
    for each in (shared, sent):
        assert ("not read by pi or opencode" in each.stdout + each.stderr) == (files == ("CLAUDE.md",))
