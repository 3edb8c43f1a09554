"""Short sessions written into a scratch home, in Claude Code's and Codex's own formats."""

import time
from datetime import UTC, datetime
from itertools import count

from . import transcript_lines as lines

_numbers = count()
WRONG_THEN_RIGHT = (
    "Run the tests",
    ("npm test", 1, 'npm error Missing script: "test"'),
    ("pnpm vitest run", 0, "12 passed"),
)


def stamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def claude_session(home, cwd, steps=WRONG_THEN_RIGHT, *, name=None, at=None):
    """Returns the transcript's path, after appending the steps. A step is a prompt, or (command, exit code, output)."""
    name = name or f"session-{next(_numbers)}"
    records = []
    for step in steps:
        if isinstance(step, str):
            records.append(lines.claude_user(step))
        else:
            command, code, output = step
            key, shown = f"call-{next(_numbers)}", f"Exit code {code}\n{output}" if code else output
            records += [
                lines.claude_call(key, "Bash", {"command": command}),
                lines.claude_result(key, shown, bool(code)),
            ]
    records = [record | {"sessionId": name, "cwd": str(cwd)} for record in records]
    return _append(home / ".claude" / "projects" / "slug" / f"{name}.jsonl", records, at)


def codex_session(home, cwd, steps=WRONG_THEN_RIGHT, *, remote=None, name=None, at=None):
    name = name or f"session-{next(_numbers)}"
    records = [lines.codex("session_meta", id=name, cwd=str(cwd), git={"repository_url": remote})]
    for step in steps:
        if isinstance(step, str):
            records.append(lines.codex_event("user_message", message=step))
        else:
            command, code, output = step
            key, shown = f"call-{next(_numbers)}", f"Process exited with code {code}\nOutput:\n{output}"
            records += [lines.codex_call(key, "exec_command", cmd=command), lines.codex_output(key, shown)]
    return _append(home / ".codex" / "sessions" / "2026" / f"rollout-{name}.jsonl", records, at)


def _append(path, records, at):
    start = time.time() - 7200 if at is None else at
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(
            lines.jsonl(*(record | {"timestamp": stamp(start + n)} for n, record in enumerate(records)))
        )
    return path


def learned(machine, name="shop", remote="git@example.com:acme/shop.git", steps=WRONG_THEN_RIGHT):
    """Returns (a new repository, a lesson's id), after a run on two sessions that made the same mistake there."""
    root = machine.repository(name, remote)
    claude_session(machine.home, root, steps)
    codex_session(machine.home, root, steps)
    before = (
        {each["id"] for each in machine.json("queue", "--status", "all")} if machine.store.exists() else set()
    )
    [lesson] = [each for each in machine.json("run")["proposals"] if each["id"] not in before]
    return root, lesson["id"]
