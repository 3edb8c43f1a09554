"""Cursor's conversations, from the disk to a lesson."""

import os
import re

import pytest

from support import pi_cursor_lines as t
from support.transcript_lines import jsonl


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def folder(machine, slug="repo"):
    return machine.home / ".cursor" / "projects" / slug / "agent-transcripts"


def summary(machine):
    machine.run("collect")
    return machine.json("stats", "summary")["agents"]["cursor"]


def test_an_owners_rule_becomes_a_lesson_for_the_folder_that_the_calls_name(machine):
    repo = machine.repository("shop", "https://github.com/acme/shop.git")
    for day in (2, 3, 4):
        clock = f"Monday, Mar {day}, 2026, 3:01 PM (UTC)"
        records = jsonl(
            t.cursor_user("Add the date library", clock),
            t.cursor_call("Shell", {"command": f"cd {repo} && npm install dayjs"}),
            t.cursor_user("No, never use npm in this repo. Always use pnpm.", clock),
        )
        write(folder(machine, re.sub(r"[\W_]", "-", str(repo)[1:])) / f"c{day}/c{day}.jsonl", records)
    machine.run("run", "--since", "all")
    (lesson,) = machine.json("queue")
    assert "pnpm" in lesson["advice"]
    assert (lesson["project"], lesson["evidence"][0]["agent"]) == ("github.com/acme/shop", "cursor")


def test_every_layout_is_read_and_copied_history_counts_once(machine):
    opening = [t.cursor_user("Look"), t.cursor_call("Shell", {"command": "ls"})]
    task = [t.cursor_user("You are the forked subagent"), t.cursor_call("Read", {"path": "a"})]
    plain, here = b"user:\nHello\nassistant:\n[Tool call] Shell\n  command: pwd", folder(machine)
    write(here / "a/subagents/child.jsonl", jsonl(*opening, *task))
    write(here / "a/a.jsonl", jsonl(*opening))
    write(here / "fork.jsonl", jsonl(*opening, t.cursor_user("Again")))
    for name in ("old.txt", "a.txt", "../agent-tools/spilled.txt"):
        write(here / name, plain)
    found = summary(machine)
    assert [found[name] for name in ("sessions", "owner_prompts", "tool_calls")] == [3, 3, 2]
    assert (found["subagents"]["sessions"], found["subagents"]["tool_calls"]) == (1, 1)
    write(here / "old.txt", plain + b"\nuser:\nMore\n")
    assert [summary(machine)[name] for name in ("owner_prompts", "tool_calls")] == [4, 2]


@pytest.mark.parametrize("records", [".sno/cursor/conversations", ".sno/experience/cursor"])
def test_a_late_record_gives_the_project_and_the_file_gives_the_time(machine, records):
    os.utime(write(folder(machine) / "c.jsonl", jsonl(t.cursor_user("Look", None))), (1772359200,) * 2)
    machine.run("collect")
    write(machine.home / records / "c.json", jsonl({"project": "/code/shop"}))
    machine.run("collect")
    assert machine.rows("SELECT cwd FROM sessions") == [("/code/shop",)]
    assert machine.rows("SELECT at FROM prompts") == [(1772359200,)]


def test_every_public_transcript_is_read(shared, machine):
    paths = list((shared / "samples" / "public" / "cursor").rglob("*.jsonl"))
    for path in paths:
        write(folder(machine) / path.name, path.read_bytes())
    assert summary(machine)["sessions"] == len(paths)
