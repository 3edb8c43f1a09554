"""Hermes's rows and OpenClaw's events, and databases that hold them."""

import json
import sqlite3
import time
from itertools import count

import zstandard

_numbers = count()
_START = time.time() - 7200


def hermes_rows(steps):
    """The rows of Hermes's `messages` table for these steps. A step is a prompt, or (command, exit code, output)."""
    rows = []
    for step in steps:
        if isinstance(step, str):
            rows.append({"role": "user", "content": step})
        else:
            command, code, output = step
            result = json.dumps({"output": output, "exit_code": code, "error": None})
            rows += hermes_call("terminal", {"command": command}, result)
    return [row | {"timestamp": _START + next(_numbers) / 100} for row in rows]


def hermes_call(tool, given, result, call_id=None):
    call_id = call_id or f"call_{next(_numbers):012}"
    calls = [{"id": call_id, "function": {"name": tool, "arguments": json.dumps(given)}}]
    return [
        {"role": "assistant", "content": "", "tool_calls": json.dumps(calls)},
        {"role": "tool", "content": result, "tool_call_id": call_id},
    ]


def compacted(rows):
    """Copies of the rows with later times, as Hermes inserts them when it compacts a session."""
    at = _START + next(_numbers) / 100
    return [row | {"timestamp": at + n / 1e6} for n, row in enumerate(rows)]


def _connect(path, schema):
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; {schema}")
    return db


def _insert(db, table, row):
    marks = ", ".join("?" * len(row))
    db.execute(f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values()))


def hermes_database(folder):
    return _connect(
        folder / "state.db",
        """CREATE TABLE sessions (id TEXT PRIMARY KEY, source, cwd, model_config, parent_session_id,
            started_at, input_tokens);
        CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id, role, content, tool_calls,
            tool_call_id, timestamp, active DEFAULT 1, compacted DEFAULT 0);""",
    )


def hermes_session(db, name, rows, **columns):
    _insert(
        db, "sessions", {"id": name, "source": "cli", "started_at": _START + next(_numbers) / 100} | columns
    )
    for row in rows:
        _insert(db, "messages", row | {"session_id": name})


def openclaw_message(role, content, **more):
    number = next(_numbers)
    message = {"role": role, "content": content, **more}
    return {"type": "message", "id": f"e{number}", "timestamp": _START + number / 100, "message": message}


def openclaw_call(tool, given, text, **result):
    block = {"type": "toolCall", "id": "call_0", "name": tool, "arguments": given}
    return [
        openclaw_message("assistant", [block], usage={"input": 10, "output": 1}),
        openclaw_message("toolResult", [{"type": "text", "text": text}], toolCallId="call_0", **result),
    ]


def openclaw_events(cwd, steps, **given):
    events = [{"type": "session", "cwd": str(cwd)}]
    for step in steps:
        if isinstance(step, str):
            events.append(openclaw_message("user", step))
        else:
            command, code, output = step
            text = f"{output}\n\n(Command exited with code {code})" if code else output
            events += openclaw_call("exec", {"command": command, **given}, text, details={"exitCode": code})
    return events


def openclaw_database(state, agent="main"):
    return _connect(
        state / "agents" / agent / "agent" / "openclaw-agent.sqlite",
        """CREATE TABLE session_windows (session_id TEXT PRIMARY KEY, session_key, spawned_by);
        CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd,
            PRIMARY KEY (session_id, seq));""",
    )


def openclaw_session(db, name, events):
    """Inserts the events that the session lacks, compressing every second one."""
    _insert(db, "session_windows", {"session_id": name, "session_key": f"agent:main:explicit:{name}"})
    for seq, event in enumerate(events):
        text = json.dumps(event)
        body = {"event_zstd": zstandard.compress(text.encode())} if seq % 2 else {"event_json": text}
        _insert(db, "transcript_events", {"session_id": name, "seq": seq} | body)


def captured_summary(truth):
    """What `stats summary` should say of a captured sample."""
    own, both = truth["totals"]["owner_sessions_only"], truth["totals"]["without_one_shots"]
    counts = ("sessions", "tool_calls", "failed_tool_calls")
    spent = {name: both["tokens"][name] - value for name, value in own["tokens"].items()}
    return {name: own[name] for name in (*counts, "owner_prompts")} | {
        "denials": 0,
        "tokens": own["tokens"] | {"cache_write": 0},
        "subagents": {name: both[name] - own[name] for name in counts}
        | {"tokens": spent | {"cache_write": 0}},
    }
