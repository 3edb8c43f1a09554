"""Gemini CLI's sessions, from the disk to the store."""

import json
from datetime import UTC, datetime
from hashlib import sha256

AT = datetime.now(UTC).isoformat()
RESULT = [{"functionResponse": {"response": {"output": "Output: No rule\nExit Code: 2"}}}]


def messages(name):
    call = {
        "name": "run_shell_command",
        "args": {"command": "make test"},
        "status": "success",
        "result": RESULT,
    }
    return [
        {"id": f"{name}-u", "timestamp": AT, "type": "user", "content": f"Does {name} build?"},
        {"id": f"{name}-r", "timestamp": AT, "type": "gemini", "content": "", "toolCalls": [call]},
    ]


def write(path, *records, indent=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(each, indent=indent) + "\n" for each in records), "utf-8")


def counts(machine):
    machine.run("collect")
    counted = machine.json("stats", "summary")["agents"]["gemini"]
    return [counted[name] for name in ("owner_prompts", "tool_calls", "failed_tool_calls")]


def test_an_older_session_is_counted_once_as_it_grows_moves_and_is_resumed(machine):
    project, root = (
        machine.repository("code/atlas", "git@example.com:acme/atlas.git"),
        machine.home / ".gemini",
    )
    write(root / "projects.json", {"projects": {str(project): "atlas"}})
    older = root / "tmp" / sha256(str(project).encode()).hexdigest() / "chats/session-1.json"
    write(older, {"sessionId": "s1", "messages": messages("a")}, indent=2)
    assert counts(machine) == [1, 1, 1]
    assert machine.rows("SELECT cwd FROM sessions") == [(str(project),)]

    both = [*messages("a"), *messages("b")]
    for path in (older, root / "tmp/atlas/chats/session-1.json"):
        write(path, {"sessionId": "s1", "messages": both}, indent=2)
    assert counts(machine) == [2, 2, 2]

    write(
        root / "tmp/atlas/chats/session-1.jsonl", {"sessionId": "s1"}, *both, *messages("c"), messages("c")[1]
    )
    write(root / "tmp/atlas/chats/s1/s2.jsonl", {"sessionId": "s2", "kind": "subagent"}, *messages("d"))
    assert counts(machine) == [3, 3, 3]
    of_subagents = (
        "SELECT name, parent, outcome FROM calls JOIN sessions ON sessions.id = session WHERE subagent"
    )
    assert machine.rows(of_subagents) == [("s2", "s1", "failed")]
    assert machine.json("verify")["ok"]
