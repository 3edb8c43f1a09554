"""Reads Claude Code's transcripts.

- Keys are the ids that a fork copies: a record's `uuid`, a call's id, a message's id. `CallKeys` tells
  apart calls that share an id.
- Each block of a response is a line that repeats the usage, and only the last is right.
- A subagent is a session of its own, also where an old version kept it in its parent's file.
"""

import re
from zlib import crc32

from msgspec import ValidationError
from msgspec.json import Decoder

from ..._decoding import ABSENT, decode, digest, remember, seconds, text_of, try_decode
from ..._events import (
    Event,
    HookRun,
    HookStatus,
    Reply,
    SessionInfo,
    Told,
    Usage,
)
from . import records, speakers, wording
from .calls import SKILL_BODY, Calls
from .prompts import TIMER_TOOLS, Prompts
from .records import Attachment, Message, Record, StopSummary
from .state import Memory, Place

_HOOKS: dict[str, HookStatus] = {
    "hook_success": "ok",
    "hook_non_blocking_error": "error",
    "hook_error_during_execution": "error",
    "hook_blocking_error": "blocked",
    "hook_cancelled": "cancelled",
}
_INTERRUPTED = "[Request interrupted by user]"
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


_MEMORY = Decoder(Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or Memory()
        self.events: list[Event] = []
        self._name = name
        self._file_session = name if _UUID.fullmatch(name) else None
        self._in_subagent_file = name.startswith("agent-")
        self._place = Place()
        self._prompts = Prompts(self.memory, self._place, self.events)
        self._calls = Calls(self.memory, self._place, self.events, self._prompts, whole)

    def take(self, data: bytes | memoryview, line: int) -> bool:
        try:
            record = decode(records.RECORD, data)
        except ValidationError:
            kind = decode(records.TYPED, data).type
            if kind in records.READ:
                raise
            return kind in records.IGNORED
        kind = record.type
        if kind not in records.READ:
            return kind in records.IGNORED
        if kind == "system":
            if record.subtype == "stop_hook_summary":
                self._stop_hooks(decode(records.STOP_SUMMARY, data), self._begin_record(record, line))
            elif record.subtype == "scheduled_task_fire":
                self.memory.timer_fired = True
        elif kind == "attachment":
            self._attachment(record, line)
        elif kind == "queue-operation":
            self._prompts.queue(record, lambda: self._begin_record(record, line))
        elif record.message is None:
            raise ValidationError("a turn without a message")
        elif kind == "assistant":
            self._assistant(record, record.message, self._begin_record(record, line))
        else:
            self._user(record, record.message, self._begin_record(record, line))
        return True

    def _begin_record(self, record: Record, line: int) -> str:
        """Returns the record's key.

        Also sets the current session, line and time, and describes a new session.
        """
        memory = self.memory
        # A fork's file starts with records copied from its parent. Once its own begin, other ids are ignored.
        if memory.main != self._file_session:
            is_plan_handover = self._file_session and wording.hands_over_plan(record)
            memory.main = (None if is_plan_handover else record.session_id) or memory.main or self._name
        session = memory.main
        parent = None
        self._place.subagent = bool(record.is_sidechain) or self._in_subagent_file
        if self._place.subagent:
            parent, session = session, self._subagent_session(record, line)
        self._place.session, self._place.line, self._place.at = session, line, seconds(record.timestamp)
        start = memory.sessions.get(session)
        if not start and (start is None or record.cwd):
            remember(memory.sessions, session, crc32((record.cwd or "").encode()), 64)
            if not self._place.subagent:
                memory.driver = ""
            self.events.append(
                SessionInfo(
                    session,
                    cwd=record.cwd or None,
                    branch=record.git_branch or None,
                    version=record.version,
                    subagent=self._place.subagent,
                    parent=parent if parent != session else None,
                    automated=speakers.is_scripted(record),
                )
            )
        return record.uuid or f"{session}:{line}"

    def _subagent_session(self, record: Record, line: int) -> str:
        if self._in_subagent_file:
            return self._name
        if record.agent_id:
            return f"agent-{record.agent_id}"
        # Parallel subagents interleave in old files, and only `parentUuid` tells them apart.
        chains, uuid = self.memory.sidechains, digest(record.uuid or f"{self.memory.main}:{line}")
        session = f"agent-{uuid}"
        if record.parent_uuid:
            session = chains.get(digest(record.parent_uuid)) or next(reversed(chains.values()), session)
        remember(chains, uuid, session, 64)
        return session

    def _assistant(self, record: Record, message: Message, key: str) -> None:
        self._prompts.note_reply()
        if message.model == "<synthetic>":
            return
        texts = [message.content] if isinstance(message.content, str) else []
        for index, block in enumerate(() if texts else message.content or ()):
            if isinstance(block, str):
                texts.append(block)
            elif block.type == "tool_use":
                if block.name in TIMER_TOOLS:
                    self._prompts.note_timer(block)
                place = f"{key}:{index}"
                call = self.memory.call_keys.add(block.id, place, message.id or key) if block.id else place
                self._calls.call(record, block, call)
            elif block.type == "text":
                self._reply(f"{key}:{index}", text_of(block.text))
        if texts:
            self._reply(key, "\n".join(texts))
        # A copy of another session's records may stop in mid-response, at a placeholder count.
        if message.stop_reason or not self._file_session or self._file_session == self.memory.main:
            self._usage(message, message.id or key)

    def _reply(self, key: str, text: str) -> None:
        if text.strip():
            self.events.append(Reply(self._place.session, key, self._place.line, self._place.at, text))

    def _usage(self, message: Message, key: str) -> None:
        if (tokens := message.usage) is None:
            return
        self._advisor_usage(tokens, key)
        fresh, output = tokens.input_tokens or 0, tokens.output_tokens or 0
        read, written = tokens.cache_read_input_tokens or 0, tokens.cache_creation_input_tokens or 0
        if (latest := (key, fresh + read + written + output)) != self.memory.usage:
            self.memory.usage = latest
            details = tokens.output_tokens_details
            counts = (fresh, read, written, output, details.thinking_tokens if details else None)
            self.events.append(
                Usage(
                    self._place.session, key, self._place.line, self._place.at, message.model or "", *counts
                )
            )

    def _advisor_usage(self, tokens: records.Tokens, key: str) -> None:
        """Emits what each advisor used. The response's own counts leave that out."""
        if tokens.iterations is ABSENT or b'"advisor_message"' not in bytes(tokens.iterations):
            return
        steps = try_decode(records.ITERATIONS, tokens.iterations) or []
        for number, step in enumerate(each for each in steps if each.type == "advisor_message"):
            where = (self._place.session, f"{key}:advisor:{number}", self._place.line, self._place.at)
            read, written = step.cache_read_input_tokens or 0, step.cache_creation_input_tokens or 0
            counts = (step.input_tokens or 0, read, written, step.output_tokens or 0)
            self.events.append(Usage(*where, step.model or "", *counts))

    def _user(self, record: Record, message: Message, key: str) -> None:
        texts, answered = [], False
        for block in [message.content] if isinstance(message.content, str) else message.content or ():
            if isinstance(block, str):
                texts.append(block)
            elif block.type == "tool_result":
                answered = True
                self._calls.result(record, block)
            elif block.type == "text":
                texts.append(text_of(block.text))
        if not texts:
            return
        place = self._place
        if texts[0].startswith(_INTERRUPTED) and not place.subagent:
            self.events.append(Told(place.session, f"{key}:interrupt", place.line, place.at, "", "interrupt"))
        if texts[0].startswith(SKILL_BODY):
            self._calls.skill_body(key, texts[0])
        else:
            self._prompts.turn(record, key, texts, "queued" if answered else None)

    def _attachment(self, record: Record, line: int) -> None:
        kind = decode(records.TYPED, record.attachment).type
        if kind != "queued_command" and kind not in _HOOKS:
            return
        attached = decode(records.ATTACHMENT, record.attachment)
        key = self._begin_record(record, line)
        if kind in _HOOKS:
            self._hook(attached, key, _HOOKS[kind])
        else:
            self._prompts.attachment(attached, key)

    def _hook(self, hook: Attachment, key: str, status: HookStatus) -> None:
        command = (hook.blocking_error if isinstance(hook.blocking_error, records.Hook) else hook).command
        if hook.hook_event == "Stop":
            remember(self.memory.stop_hooks, digest(command or ""), status != "ok", 16)
        details = (hook.hook_name, hook.hook_event, status, command or "", hook.exit_code, hook.duration_ms)
        self.events.append(HookRun(self._place.session, key, self._place.line, self._place.at, *details))

    def _stop_hooks(self, summary: StopSummary, key: str) -> None:
        """Emits the Stop hooks in the summary that no attachment has already reported."""
        reported, self.memory.stop_hooks = self.memory.stop_hooks, {}
        errors = "" if any(reported.values()) else "\n".join(summary.hook_errors)
        for index, hook in enumerate(summary.hook_infos[:64]):
            command = hook.command or ""
            if not (reported and digest(command) in reported):
                failed = errors and (len(summary.hook_infos) == 1 or command in errors)
                where = (self._place.session, f"{key}:{index}", self._place.line, self._place.at)
                status: HookStatus = "error" if failed else "ok"
                self.events.append(HookRun(*where, "Stop", "Stop", status, command, None, hook.duration_ms))
