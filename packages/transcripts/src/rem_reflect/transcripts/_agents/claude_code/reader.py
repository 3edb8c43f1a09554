"""Reads Claude Code's transcripts.

- Keys are the ids that a fork copies: a record's `uuid`, a call's id, a message's id.
- Each block of a response is a line that repeats the usage, and only the last is right.
- Text typed while the agent works is a Prompt at once, since old versions record it nowhere else.
  If it then arrives as a turn or an attachment, that replaces it.
- A subagent is a session of its own, also where an old version kept it in its parent's file.
"""

import re
from zlib import crc32

from msgspec import Struct, ValidationError
from msgspec.json import Decoder

from ..._decoding import arguments, decode, digest, remember, seconds, text_of, try_decode
from ..._events import (
    Event,
    HookRun,
    HookStatus,
    Prompt,
    Reply,
    Retracted,
    SessionInfo,
    SkillLoad,
    ToolCall,
    ToolKind,
    ToolResult,
    Usage,
    Via,
)
from . import records, wording
from .records import Attachment, Block, Message, Record, StopSummary

_KINDS: dict[str, ToolKind] = {
    "Bash": "shell", "PowerShell": "shell",
    "Read": "read", "NotebookRead": "read",
    "Edit": "edit", "MultiEdit": "edit", "Write": "edit", "NotebookEdit": "edit",
    "Grep": "search", "Glob": "search", "LS": "search",
    "WebFetch": "fetch", "WebSearch": "fetch",
    "Skill": "skill", "SlashCommand": "skill",
    "Task": "agent", "Agent": "agent",
}  # fmt: skip
_HOOKS: dict[str, HookStatus] = {
    "hook_success": "ok",
    "hook_non_blocking_error": "error",
    "hook_error_during_execution": "error",
    "hook_blocking_error": "blocked",
    "hook_cancelled": "cancelled",
}
_SKILL_BODY = "Base directory for this skill: "
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class _Memory(Struct, omit_defaults=True):
    sessions: dict[str, int] = {}
    """The checksum of each described session's starting folder; 0 while that is unknown."""
    main: str = ""
    sidechains: dict[str, str] = {}
    """The session of recent sidechain records, by uuid."""
    awaited: dict[str, str] = {}
    """Calls whose successful result matters: "shell", "question", or "/" and a skill's name."""
    usage: tuple[str, int] = ("", 0)
    skill: tuple[str, str] | None = None
    """The key and name of the skill whose body may come next."""
    queued: dict[str, tuple[str, bool]] = {}
    """By key: the text's digest, and whether the running turn may have absorbed it."""
    dequeued: bool = False
    stop_hooks: dict[str, bool] = {}
    """Digests of the Stop hooks that attachments have reported since the last summary."""


_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._name, self._whole = name, whole
        self._file_session = name if _UUID.fullmatch(name) else None
        self._in_subagent_file = name.startswith("agent-")
        self._session, self._subagent, self._line = "", False, 0
        self._at: float | None = None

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
        elif kind == "attachment":
            self._attachment(record, line)
        elif kind == "queue-operation":
            self._queue(record, line)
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
        self._subagent = bool(record.is_sidechain) or self._in_subagent_file
        if self._subagent:
            parent, session = session, self._subagent_session(record, line)
        self._session, self._line, self._at = session, line, seconds(record.timestamp)
        start = memory.sessions.get(session)
        if not start and (start is None or record.cwd):
            remember(memory.sessions, session, crc32((record.cwd or "").encode()), 64)
            scripted = record.prompt_source == "sdk" or (record.entrypoint or "").startswith("sdk")
            self.events.append(
                SessionInfo(
                    session,
                    cwd=record.cwd or None,
                    branch=record.git_branch or None,
                    version=record.version,
                    subagent=self._subagent,
                    parent=parent if parent != session else None,
                    automated=scripted,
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
        self.memory.dequeued = False
        if message.model == "<synthetic>":
            return
        texts = [message.content] if isinstance(message.content, str) else []
        for index, block in enumerate(() if texts else message.content or ()):
            if isinstance(block, str):
                texts.append(block)
            elif block.type == "tool_use":
                self._call(record, block, block.id or f"{key}:{index}")
            elif self._whole and block.type == "text":
                self._reply(f"{key}:{index}", text_of(block.text))
        if texts and self._whole:
            self._reply(key, "\n".join(texts))
        # A copy of another session's records may stop in mid-response, at a placeholder count.
        if message.stop_reason or not self._file_session or self._file_session == self.memory.main:
            self._usage(message, message.id or key)

    def _reply(self, key: str, text: str) -> None:
        if text.strip():
            self.events.append(Reply(self._session, key, self._line, self._at, text))

    def _usage(self, message: Message, key: str) -> None:
        if (tokens := message.usage) is None:
            return
        fresh, output = tokens.input_tokens or 0, tokens.output_tokens or 0
        read, written = tokens.cache_read_input_tokens or 0, tokens.cache_creation_input_tokens or 0
        if (latest := (key, fresh + read + written + output)) != self.memory.usage:
            self.memory.usage = latest
            details = tokens.output_tokens_details
            counts = (fresh, read, written, output, details.thinking_tokens if details else None)
            self.events.append(Usage(self._session, key, self._line, self._at, message.model or "", *counts))

    def _call(self, record: Record, block: Block, key: str) -> None:
        kind = _KINDS.get(block.name) or ("mcp" if block.name.startswith("mcp__") else "other")
        target = ""
        if kind not in ("mcp", "other") and (given := try_decode(records.TARGET, block.input)):
            target = given.command or given.file_path or given.notebook_path or given.pattern or given.url
            target = target or given.query or given.skill or given.subagent_type or given.path
        if kind == "shell":
            remember(self.memory.awaited, key, "shell", 128)
        elif kind == "skill" and (skill := wording.slash_command("/" + target.removeprefix("/"))):
            remember(self.memory.awaited, key, "/" + skill[:100], 128)
        elif block.name == "AskUserQuestion":
            remember(self.memory.awaited, key, "question", 128)
        inputs = arguments(block.input) if self._whole or kind not in ("shell", "read", "edit") else None
        moved = record.cwd and crc32(record.cwd.encode()) != self.memory.sessions[self._session]
        cwd, skill_name = record.cwd if moved else None, record.attribution_skill
        self.events.append(
            ToolCall(
                self._session, key, self._line, self._at, block.name, kind, target, inputs, cwd, skill_name
            )
        )

    def _user(self, record: Record, message: Message, key: str) -> None:
        texts, answered = [], False
        for block in [message.content] if isinstance(message.content, str) else message.content or ():
            if isinstance(block, str):
                texts.append(block)
            elif block.type == "tool_result":
                answered = True
                self._result(record, block)
            elif block.type == "text":
                texts.append(text_of(block.text))
        if not texts:
            return
        if texts[0].startswith(_SKILL_BODY):
            self._skill_body(key, texts[0])
        elif not (record.is_meta or record.is_compact_summary or record.prompt_source == "system") and (
            record.origin is None or record.origin.kind == "human"
        ):
            self._turn(key, texts, "queued" if answered else None)

    def _result(self, record: Record, block: Block) -> None:
        key = block.tool_use_id
        awaited = self.memory.awaited.pop(key, "")
        where = (self._session, key, self._line, self._at)
        if block.is_error:
            result = ToolResult(*where, *wording.ending(record, text_of(block.content)))
            self.events.append(result)
            if result.denier == "owner" and result.output:
                self._prompt(key, result.output, "denial")
            return
        output = text_of(block.content) if awaited == "shell" or self._whole else ""
        self.events.append(ToolResult(*where, "ok", output))
        if awaited == "question":
            asked = try_decode(records.ANSWERS, record.tool_use_result)
            if asked and (answers := wording.free_answers(asked)):
                self._prompt(key, "\n".join(answers), "denial")
        elif awaited.startswith("/"):
            self.memory.skill = (key, awaited[1:])
            self.events.append(SkillLoad(*where, awaited[1:]))

    def _skill_body(self, key: str, text: str) -> None:
        folder = text[len(_SKILL_BODY) :].partition("\n")[0].strip()
        name = folder.replace("\\", "/").rstrip("/").rpartition("/")[2]
        # The invocation knows the plugin's prefix, which the folder does not show.
        if self.memory.skill and self.memory.skill[1].rpartition(":")[2] == name:
            key, name = self.memory.skill
        self.memory.skill = None
        self.events.append(SkillLoad(self._session, key, self._line, self._at, name, folder))

    def _prompt(self, key: str, text: str, via: Via) -> None:
        if not self._subagent:
            self.events.append(Prompt(self._session, key, self._line, self._at, text, via))

    def _turn(self, key: str, texts: list[str], via: Via | None) -> None:
        parts = [words for text in texts if (words := wording.owner_words(text))]
        if not parts or self._subagent:
            return
        text = "\n".join(words for words, _ in parts)
        if parts[0][1] == "command" and (name := wording.slash_command(text)):
            self.memory.skill = (key, name[:100])
        was_queued = self._retract(text, absorbed=via == "queued" or self.memory.dequeued)
        if self.memory.queued and self.memory.dequeued and not was_queued:
            # Several queued texts can be sent as one turn, a line each.
            for piece in text.split("\n"):
                self._retract(piece.strip(), absorbed=False)
        self._prompt(key, text, via or parts[0][1])

    def _retract(self, text: str, absorbed: bool) -> bool:
        """Retracts the queued prompt with this text, and returns whether there was one.

        A prompt that has left the queue matches only if `absorbed`.
        """
        queued = self.memory.queued
        wanted = digest(text) if queued else ""
        for key, (text_digest, was_removed) in reversed(queued.items()):
            if text_digest == wanted and (absorbed or not was_removed):
                del queued[key]
                self.events.append(Retracted(self._session, key, self._line, self._at))
                return True
        return False

    def _queue(self, record: Record, line: int) -> None:
        memory = self.memory
        if record.operation == "dequeue":
            memory.dequeued = True
        elif record.operation == "remove":
            # Old versions do not say which text left the queue.
            memory.queued = {key: (text_digest, True) for key, (text_digest, _) in memory.queued.items()}
        elif words := wording.owner_words(text_of(record.content)):
            text = words[0]
            # A command is not absorbed: it gets a record of its own when it runs.
            if wording.slash_command(text) or text.startswith("!") or words[1] == "command":
                return
            self._begin_record(record, line)
            if record.operation == "popAll":
                self._retract(text, absorbed=True)
            elif record.operation == "enqueue":
                key = "queued:" + digest(f"{record.timestamp or (self._session, line)} {text}")
                remember(memory.queued, key, (digest(text), False), 16)
                self._prompt(key, text, "queued")

    def _attachment(self, record: Record, line: int) -> None:
        kind = decode(records.TYPED, record.attachment).type
        if kind != "queued_command" and kind not in _HOOKS:
            return
        attached = decode(records.ATTACHMENT, record.attachment)
        key = self._begin_record(record, line)
        if kind in _HOOKS:
            self._hook(attached, key, _HOOKS[kind])
        elif (
            attached.command_mode in ("prompt", None)
            and not attached.is_meta
            and (attached.origin is None or attached.origin.kind == "human")
        ):
            self._turn(key, [text_of(attached.prompt)], "queued")

    def _hook(self, hook: Attachment, key: str, status: HookStatus) -> None:
        command = (hook.blocking_error if isinstance(hook.blocking_error, records.Hook) else hook).command
        if hook.hook_event == "Stop":
            remember(self.memory.stop_hooks, digest(command or ""), status != "ok", 16)
        details = (hook.hook_name, hook.hook_event, status, command or "", hook.exit_code, hook.duration_ms)
        self.events.append(HookRun(self._session, key, self._line, self._at, *details))

    def _stop_hooks(self, summary: StopSummary, key: str) -> None:
        """Emits the Stop hooks in the summary that no attachment has already reported."""
        reported, self.memory.stop_hooks = self.memory.stop_hooks, {}
        errors = "" if any(reported.values()) else "\n".join(summary.hook_errors)
        for index, hook in enumerate(summary.hook_infos[:64]):
            command = hook.command or ""
            if not (reported and digest(command) in reported):
                failed = errors and (len(summary.hook_infos) == 1 or command in errors)
                where = (self._session, f"{key}:{index}", self._line, self._at)
                status: HookStatus = "error" if failed else "ok"
                self.events.append(HookRun(*where, "Stop", "Stop", status, command, None, hook.duration_ms))
