"""Expands `demo_story.toml` into the transcripts that Claude Code and Codex would have written."""

import json
import re
import tomllib
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import msgspec

_Record = dict[str, object]
_SECONDS_PER_STEP = 20


class _Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    owner: str = ""
    agent: str = ""
    run: str = ""
    read: str = ""
    output: str = ""
    exit: int = 0


class _Session(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    agent: str
    days_ago: float
    steps: list[_Step]
    cwd: str
    remote: str
    branch: str = "main"

    def id(self, *parts: object) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{self.remote} {self.days_ago} {parts}"))


def write(home: Path, now: float) -> None:
    """Write the demo's sessions under `home`, dated in the two weeks before `now`."""
    story = tomllib.loads(files("rem_reflect.cli.demo").joinpath("demo_story.toml").read_text("utf-8"))
    for entry in story.pop("sessions"):
        session = msgspec.convert(story | entry, _Session)
        start = now - session.days_ago * 86_400
        if session.agent == "codex":
            stamp = _timestamp(start)
            name = f"rollout-{stamp[:19].replace(':', '-')}-{session.id()}.jsonl"
            path = home.joinpath(".codex", "sessions", *stamp[:10].split("-"), name)
            records = _codex_records(session, start)
        else:
            path = home / ".claude" / "projects" / re.sub(r"\W", "-", session.cwd) / f"{session.id()}.jsonl"
            records = _claude_records(session, start)
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps(record, separators=(",", ":")) + "\n" for record in records)
        path.write_bytes("".join(lines).encode())


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _claude_records(session: _Session, start: float) -> Iterator[_Record]:
    parent = None
    for number, step in enumerate(session.steps):
        for offset, message in enumerate(_claude_messages(session, number, step)):
            record_id = session.id(number, offset)
            yield {
                "parentUuid": parent,
                "isSidechain": False,
                "type": message["role"],
                "message": message,
                "uuid": record_id,
                "timestamp": _timestamp(start + number * _SECONDS_PER_STEP + offset),
                "cwd": session.cwd,
                "sessionId": session.id(),
                "version": "2.1.220",
                "gitBranch": session.branch,
            }
            parent = record_id


def _claude_messages(session: _Session, number: int, step: _Step) -> list[_Record]:
    if step.owner:
        return [{"role": "user", "content": step.owner}]
    usage = {"input_tokens": 6, "cache_read_input_tokens": 14_000 + 400 * number, "output_tokens": 120}
    reply: _Record = {"id": f"msg_{session.id(number)}", "role": "assistant", "model": "demo", "usage": usage}
    if step.agent:
        return [reply | {"content": [{"type": "text", "text": step.agent}]}]
    if step.run:
        tool, arguments, failed = "Bash", {"command": step.run}, step.exit != 0
        output = f"Exit code {step.exit}\n{step.output}".strip() if failed else step.output
    else:
        tool, arguments, failed = "Read", {"file_path": f"{session.cwd}/{step.read}"}, not step.output
        numbered = (f"{line}\t{text}" for line, text in enumerate(step.output.splitlines(), 1))
        output = "\n".join(numbered) or "File does not exist."
    call = f"toolu_{session.id(number)}"
    result = {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": failed}
    return [
        reply | {"content": [{"type": "tool_use", "id": call, "name": tool, "input": arguments}]},
        {"role": "user", "content": [result]},
    ]


def _codex_records(session: _Session, start: float) -> Iterator[_Record]:
    git = {"branch": session.branch, "repository_url": session.remote}
    header = {"id": session.id(), "timestamp": _timestamp(start), "cwd": session.cwd, "git": git}
    header |= {"originator": "codex_cli_rs", "cli_version": "0.177.3", "source": "cli"}
    yield {"timestamp": _timestamp(start), "type": "session_meta", "payload": header}
    yield {
        "timestamp": _timestamp(start),
        "type": "turn_context",
        "payload": {"cwd": session.cwd, "model": "demo"},
    }
    for number, step in enumerate(session.steps):
        for offset, (kind, payload) in enumerate(_codex_payloads(session.id(number), number, step), 1):
            stamp = _timestamp(start + number * _SECONDS_PER_STEP + offset)
            yield {"timestamp": stamp, "type": kind, "payload": payload}


def _codex_payloads(step_id: str, number: int, step: _Step) -> Iterator[tuple[str, _Record]]:
    """Codex records most things twice: as the model saw them, and as an item on the screen."""
    item: _Record = {"id": step_id}
    if text := step.owner or step.agent:
        role, part = ("user", "input_text") if step.owner else ("assistant", "output_text")
        yield "response_item", {"type": "message", "role": role, "content": [{"type": part, "text": text}]}
        kind, part = ("UserMessage", "text") if step.owner else ("AgentMessage", "Text")
        item |= {"type": kind, "content": [{"type": part, "text": text}]}
        yield "event_msg", {"type": "item_completed", "item": item}
    else:
        command, output, code = step.run or f"cat {step.read}", step.output, step.exit
        if step.read and not output:
            output, code = f"cat: {step.read}: No such file or directory", 1
        call: _Record = {"type": "function_call", "name": "exec_command", "call_id": step_id}
        yield "response_item", call | {"arguments": json.dumps({"cmd": command})}
        item |= {"type": "CommandExecution", "command": ["/bin/bash", "-lc", command], "exit_code": code}
        item |= {"status": "failed" if code else "completed", "aggregated_output": output}
        yield "event_msg", {"type": "item_completed", "item": item}
        shown = f"Process exited with code {code}\nOutput:\n{output}"
        yield "response_item", {"type": "function_call_output", "call_id": step_id, "output": shown}
    if not step.owner:
        usage = {"input_tokens": 12_400 + 400 * number, "cached_input_tokens": 12_000, "output_tokens": 120}
        yield "token_usage_record", {"response_id": f"resp_{step_id}", "usage": usage}
