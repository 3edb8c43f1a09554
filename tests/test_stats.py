"""The stats views, and what status says of a format that has drifted."""

import pytest

from support import transcript_lines as lines
from support.stories import claude_session, codex_session

VIEWS = ("summary", "tools", "hooks", "skills", "sessions", "tokens", "io", "mcp")
JANUARY, JUNE = 1_767_300_000, 1_780_400_000


def write(machine, *records, name="s"):
    path = machine.home / ".claude" / "projects" / "slug" / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lines.jsonl(*records))
    machine.run("collect")


def call(key, tool, given, text="", error=False):
    return lines.claude_call(key, tool, given), lines.claude_result(key, text, error)


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_prints_when_empty_and_when_filtered(machine, view):
    assert "(none)" in machine.run("stats", view).stdout
    claude_session(machine.home, machine.repository("shop", "git@example.com:acme/shop.git"))
    machine.run("collect")
    filters = ("--since", "2020-01-01", "--harness", "claude", "--project", "shop", "--limit", 1)
    assert machine.run("stats", view, *filters).stdout


def test_filters_choose_the_time_the_agent_and_the_project(machine):
    shop = machine.repository("a", "git@example.com:acme/shop.git")
    claude_session(machine.home, shop, name="old", at=JANUARY)
    codex_session(
        machine.home, machine.repository("b", "git@example.com:acme/shop-api.git"), name="new", at=JUNE
    )
    machine.run("collect")
    for filters, names in [
        ((), ["new", "old"]),
        (("--since", "2026-03-01"), ["new"]),
        (("--agent", "claude"), ["old"]),
        (("--project", "shop"), ["old"]),
        (("--project", "API"), ["new"]),
        (("--project", shop / "src"), ["old"]),
    ]:
        assert [row["session"] for row in machine.json("stats", "sessions", *filters)["sessions"]] == names
    assert "several projects" in machine.run("stats", "tools", "--project", "acme", code=1).stderr
    assert "example.com/acme/shop" in machine.run("stats", "tools", "--project", "nope", code=1).stderr


def test_token_totals_include_subagents_and_outlast_the_limit(machine):
    claude_session(machine.home, "/repo", name="inner")
    write(machine, lines.claude_reply(id="one", output=7))
    machine.rows("UPDATE sessions SET subagent = 1 WHERE name = 'inner'")
    machine.rows("UPDATE usage SET model = 'other' WHERE output = 7")
    found = machine.json("stats", "tokens", "--limit", 1)
    assert found["totals"] == {"input": 9, "cache_read": 300, "cache_write": 0, "output": 17}
    assert pick(found["models"], "turns", "subagent_turns", "thinking") == [(2, 2, None)]
    assert found["omitted"] == {"models": 1}
    assert pick(machine.json("stats", "tools")["tools"], "calls", "subagent_calls") == [(0, 2)]


def test_what_is_not_recorded_is_null_and_skipped_sessions_count_nowhere(machine):
    for name in ("blind", "ours"):
        claude_session(machine.home, "/repo", name=name)
    machine.run("collect")
    machine.rows("UPDATE sessions SET agent = 'cursor' WHERE name = 'blind'")
    machine.rows("UPDATE sessions SET skip = 'a one-shot call' WHERE name = 'ours'")
    machine.rows("UPDATE calls SET outcome = NULL")
    summary = machine.json("stats", "summary")
    figures = pick(summary["agents"].values(), "tool_calls", "failed_tool_calls", "denials", "tokens")
    assert figures == [(2, None, None, None)]
    assert pick(machine.json("stats", "tools")["tools"], "failed", "failed_pct") == [(None, None)]
    assert pick(machine.json("stats", "sessions")["sessions"], "failed") == [(None,)]
    assert "Skipped 1 claude-code session: a one-shot call" in machine.run("stats", "summary").stdout


def test_servers_blocks_and_references(machine):
    memory = f"{machine.home}/.claude/projects/slug/memory/a.md"
    write(
        machine,
        *call("1", "mcp__db__run__sql", {}, "broke", True),
        *call("2", "mcp__db__list", {}),
        *call("3", "Bash", {"command": "git push"}, "PreToolUse:Bash hook error: [sh /x/guard.sh]: no", True),
        *call("4", "Bash", {"command": "cat ~/.claude/projects/slug/memory/a.md"}),
        *call("5", "Read", {"file_path": memory}),
    )
    machine.rows("INSERT INTO memory_changes VALUES ('claude-code', 's', ?, 'created', ?)", JUNE, memory)
    mcp, io = machine.json("stats", "mcp"), machine.json("stats", "io")
    assert pick(mcp["servers"], "server", "calls", "failed_pct", "sessions") == [("db", 2, 50.0, 1)]
    assert pick(mcp["tools"], "tool") == [("list",), ("run__sql",)]
    assert pick(machine.json("stats", "hooks")["blocks"], "hook", "tool", "blocks") == [
        ("guard.sh", "Bash", 1)
    ]
    assert pick(io["references"], "kind", "reference", "calls") == [("memory", memory, 2)]
    assert pick(io["memory_changes"], "change", "path") == [("created", memory)]


def test_a_skill_is_unused_only_if_it_was_never_loaded(machine):
    root, shop = machine.home / ".claude" / "skills", machine.repository("shop")
    for folder, text in {
        root / "one": b"",
        root / "two": b"---\nname: second\n---\n",
        root / "group" / "deep": b"\xef\xbb\xbf---\r\nname: 'nested'\r\n---\r\n",
        machine.home / "elsewhere": b"\xff---\nname: [",
        shop / ".claude" / "skills" / "local": b"",
    }.items():
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_bytes(text)
    (root / "linked").symlink_to(machine.home / "elsewhere")
    (root / "loop").symlink_to(root)
    (root / "dangling").symlink_to(root / "nothing")
    claude_session(machine.home, shop)
    write(machine, *call("1", "Skill", {"skill": "one"}), *call("2", "Skill", {"skill": "two"}))
    assert pick(machine.json("stats", "skills")["skills"], "skill", "loads") == [("one", 1), ("two", 1)]
    later = machine.json("stats", "skills", "--since", "2100-01-01")
    assert (later["skills"], pick(later["unused"], "skill")) == ([], [("linked",), ("local",), ("nested",)])


@pytest.mark.parametrize("record", [lines.claude("turn-v2"), lines.claude("user", words="hello")])
def test_status_names_the_agent_whose_format_drifted(machine, record):
    codex_session(machine.home, "/repo", ["Go", *[("ls", 0, "")] * 10])
    machine.run("run")
    assert machine.json("status", code=1)["drift"] == []
    write(machine, *[record] * 30)
    assert "format of claude-code may have changed" in machine.run("status", code=1).stdout
    assert pick(machine.json("status", code=1)["drift"], "agent") == [("claude-code",)]
