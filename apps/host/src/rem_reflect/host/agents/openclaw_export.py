"""OpenClaw's sessions by way of its own commands, for a database whose schema is unknown.

This is slow, and the export replaces any text that looks like broken JSON, so it is the last resort.
"""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from rem_reflect.transcripts import Reading, State, read_rows

from .. import processes
from ..sources import Unreadable

T = TypeVar("T")

DEADLINE_SECONDS = 60.0
_PATH_FIELDS = ("cwd", "workdir", "path")


class _ListedSession(Struct, frozen=True, rename="camel"):
    key: str
    session_id: str = ""
    agent_id: str = ""
    updated_at: float | None = None
    session_started_at: float | None = None
    parent_session_key: str | None = None


class _SessionList(Struct):
    sessions: list[_ListedSession]


class _Branch(Struct):
    """Only the header is used, because this file holds just the first few entries."""

    header: dict[str, object] | None


class _ExportedEvent(Struct, rename="camel"):
    source: str = ""
    ts: str | None = None
    entry_id: str | None = None
    data: object = None


class _ErrorDetail(Struct):
    message: str


class _ErrorReply(Struct):
    error: _ErrorDetail


class Program(Struct):
    home: Path
    state: Path
    hung: bool = False
    """After one missed deadline, the other sessions wait for the next run."""

    def run(self, scratch: str, *arguments: str) -> bytes:
        program, called = shutil.which("openclaw"), f"`openclaw sessions {arguments[0]}`"
        if not program:
            raise Unreadable("its schema is unknown, and `openclaw` is not on PATH to export it")
        if not self.hung:
            env = os.environ | {"OPENCLAW_STATE_DIR": str(self.state)}
            argv = [program, "sessions", *arguments, "--json"]
            done = processes.run(argv, env=env, cwd=scratch, timeout=DEADLINE_SECONDS)
            self.hung = done.timed_out
        if self.hung:
            raise Unreadable(f"{called} took more than {DEADLINE_SECONDS:g} seconds")
        if done.code:
            try:
                reason = _decoded(done.stdout, _ErrorReply).error.message[:200]
            except Unreadable:
                reason = f"exit {done.code}"
            raise Unreadable(f"{called} failed: {reason}")
        return done.stdout

    def with_real_paths(self, value: object, field: str = "") -> object:
        """Undoes the export's rewriting of paths."""
        if isinstance(value, dict):
            return {name: self.with_real_paths(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.with_real_paths(item) for item in value]
        if not isinstance(value, str):
            return value
        if field in _PATH_FIELDS and value.startswith("~/"):
            return f"{self.home}{value[1:]}"
        return value.replace("$OPENCLAW_STATE_DIR", str(self.state))


class ExportedSession(Struct, frozen=True):
    name: str
    path: str
    stamp: str
    program: Program
    listed: _ListedSession
    parent: str | None
    agent: str = "openclaw"
    size: int = 1
    is_transcript: bool = True
    is_slow: bool = True

    def age(self) -> tuple[float, float]:
        return (self.listed.session_started_at or 0) / 1000, (self.listed.updated_at or 0) / 1000

    def fingerprint(self, state: State) -> str:
        return ""

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        session = {
            "session_id": self.listed.session_id,
            "session_key": self.listed.key,
            "parent": self.parent,
            "workspace": str(self.program.state / "workspace"),
        }
        # Without a workspace of its own, the export lands in the owner's repository.
        with tempfile.TemporaryDirectory(prefix="rem-reflect-") as scratch:
            where = ("--workspace", scratch, "--output", "export")
            self.program.run(scratch, "export-trajectory", "--session-key", self.listed.key, *where)
            rows = (
                (line, {"event_json": msgspec.json.encode(self.program.with_real_paths(entry))})
                for line, entry in _entries(Path(scratch, ".openclaw", "trajectory-exports", "export"))
            )
            reading = read_rows("openclaw", session, rows, state, whole=whole)
        yield reading


def _entries(folder: Path) -> Iterator[tuple[int, object]]:
    """Yields (line, entry) for each exported message, in the database's form.

    Runtime and call events repeat the messages, and are skipped.
    """
    yield 0, _decoded((folder / "session-branch.json").read_bytes(), _Branch).header or {"type": "session"}
    with (folder / "events.jsonl").open("rb") as file:
        for line, text in enumerate(file, 1):
            try:
                event = _decoded(text, _ExportedEvent)
            except Unreadable:
                # Not an entry, so the reader counts one bad row.
                yield line, None
                continue
            message = event.data.get("message") if isinstance(event.data, dict) else None
            if event.source == "transcript" and isinstance(message, dict):
                yield (
                    line,
                    {"type": "message", "id": event.entry_id, "timestamp": event.ts, "message": message},
                )


def sessions(home: Path, state: Path, agent_ids: Collection[str]) -> list[ExportedSession]:
    program = Program(home, state)
    with tempfile.TemporaryDirectory(prefix="rem-reflect-") as scratch:
        listed = _decoded(
            program.run(scratch, "list", "--all-agents", "--limit", "all"), _SessionList
        ).sessions
    ids = {each.key: each.session_id for each in listed}
    return [
        ExportedSession(
            # Not its name in the database, so that damaged text never replaces what was read there.
            name=f"{each.agent_id}/{each.session_id}/exported",
            path=str(state / "agents" / each.agent_id / "agent" / "openclaw-agent.sqlite"),
            stamp=str(each.updated_at),
            program=program,
            listed=each,
            parent=ids.get(each.parent_session_key or ""),
        )
        for each in listed
        if each.agent_id in agent_ids and each.session_id and ":sno-oneshot-" not in each.key
    ]


def _decoded(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"`openclaw sessions` answered in an unknown form: {error}") from error
