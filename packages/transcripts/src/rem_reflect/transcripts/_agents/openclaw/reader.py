"""Reads OpenClaw's transcript events, which are the same in its database and in its older files.

- A fork, an export or a migration keeps each entry's id and time, so those two make its key.
- `isError` misses commands that exited non-zero.
- `tool_call` wraps most tools. The pair counts as one call, under the inner tool's name.
- In Code Mode `exec` runs a script. Each call that the script makes has one record, with its result.
- An agent that lives in OpenClaw's own workspace shows its repository only by where its commands run.
  Such a session has no `cwd` until one runs elsewhere.
- There is no skill tool: loading a skill is reading its SKILL.md.
"""

import re

from msgspec import Struct
from msgspec.json import Decoder

from ..._columns import text_in
from ..._decoding import arguments, decode, digest, seconds, text_of, try_decode
from ..._events import (
    ONE_SHOT,
    ONE_SHOT_MARK,
    Event,
    Outcome,
    Prompt,
    Reply,
    SessionInfo,
    SkillLoad,
    ToldKind,
    ToolCall,
    ToolKind,
    ToolResult,
    Usage,
)
from ..._formats import Columns
from ..._questions import answers, labels_in, told_in
from ..._waiting_calls import next_waiting, wait
from . import chats, records
from .records import Block, Details, Message
from .wording import is_owners, is_script, split_exit_note, unwrapped

_MAX_OPEN_CALLS = 256
_TOOLS: dict[str, tuple[ToolKind, str]] = {
    "exec": ("shell", "command"),
    "bash": ("shell", "command"),
    "read": ("read", "path"),
    "edit": ("edit", "path"),
    "write": ("edit", "path"),
    "apply_patch": ("edit", "path"),
    "web_search": ("search", "query"),
    "memory_search": ("search", "query"),
    "web_fetch": ("fetch", "url"),
    "sessions_spawn": ("agent", ""),
}
_ASKING: dict[str, ToldKind] = {"ask_user": "question"}
_OWN_WORKSPACE = re.compile(r"[/\\]\.(?:openclaw|clawdbot)(?:-[\w-]{1,64})?[/\\]workspace")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:[/\\]")
_LEADING_CD = re.compile(r"""cd ["']?(/[^\s"';&|$`]++)["']? ?(?:&&|;)""")
_PATCHED = re.compile(r"(?m)^\*\*\* (?:Add|Update|Delete) File: ([^\n]++)")


class _OpenCall(Struct, array_like=True):
    key: str
    shell: bool
    wrapped: bool
    skill_folder: str
    answered: bool = False
    """The inner call's own record has given the result."""
    inner_failed: bool = False
    offered: list[str] | None = None
    """For a question to the owner, the digests of its options."""


class _Memory(Struct, omit_defaults=True):
    session: str = ""
    subagent: bool = False
    spoken: bool = False
    in_chat: bool = False
    """A chat message has come, so an answer to a question may be anyone's."""
    cwd: str = ""
    """A digest."""
    homeless: bool = False
    """The session's folder is not known yet."""
    waiting: dict[str, _OpenCall] = {}


_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._name, self._whole = name, whole
        self._session_row: Columns = {}
        self._line = 0
        self._at: float | None = None

    def take(self, data: bytes | memoryview, line: int) -> bool:
        entry = decode(records.ENTRY, data)
        if entry.type not in ("session", "message"):
            return entry.type in records.IGNORED
        if entry.type == "session":
            self._describe(entry.id, entry.cwd)
            return True
        message = decode(records.MESSAGE, entry.message)
        self._describe(None, None)
        self._line, self._at = line, seconds(entry.timestamp)
        key = f"{entry.id}:{self._at}" if entry.id and self._at else f"{self.memory.session}:{line}"
        if message.role == "user":
            self._user(message, key)
        elif message.role == "assistant":
            self._assistant(message, key)
        elif message.role == "toolResult":
            self._outer_result(message)
        elif message.role == "custom":
            self._nested(message, key)
        else:
            return message.role in records.IGNORED_ROLES
        return True

    def _describe(self, header_id: str | None, cwd: str | None) -> None:
        memory, row = self.memory, self._session_row
        if memory.session:
            return
        memory.session = text_in(row, "session_id") or header_id or self._name or "unnamed"
        key = text_in(row, "session_key")
        memory.subagent = ":subagent:" in key or bool(row.get("spawned_by"))
        memory.homeless = not cwd or self._in_workspace(cwd)
        memory.cwd = "" if memory.homeless else digest(cwd or "")
        ours = ":sno-oneshot-" in key or memory.session.startswith("sno-oneshot-")
        self.events.append(
            SessionInfo(
                memory.session,
                cwd=None if memory.homeless else cwd,
                subagent=memory.subagent,
                parent=(text_in(row, "parent") or None) if memory.subagent else None,
                automated=":cron:" in key or ":hook:" in key or key.endswith(":heartbeat"),
                skip=ONE_SHOT if ours else None,
            )
        )

    def _in_workspace(self, folder: str) -> bool:
        workspace = text_in(self._session_row, "workspace")
        return bool(_OWN_WORKSPACE.search(folder) or (workspace and folder.startswith(workspace)))

    def _note_working_folder(self, folder: str) -> None:
        memory = self.memory
        elsewhere = _ABSOLUTE.match(folder) and folder.rstrip("/") not in ("", "/tmp")
        if memory.homeless and elsewhere and not self._in_workspace(folder):
            memory.homeless, memory.cwd = False, digest(folder)
            self.events.append(SessionInfo(memory.session, cwd=folder))

    def _user(self, message: Message, key: str) -> None:
        memory, text = self.memory, unwrapped(text_of(message.content))
        if not memory.spoken and text.startswith(ONE_SHOT_MARK):
            self.events.append(SessionInfo(memory.session, skip=ONE_SHOT))
        if not memory.spoken and text.startswith("[Subagent Context]"):
            memory.subagent = True
            self.events.append(SessionInfo(memory.session, subagent=True))
        memory.spoken = True
        relayed = message.provenance and message.provenance.kind not in ("", "external_user")
        if not (memory.subagent or relayed) and is_owners(text):
            prompt = Prompt(memory.session, key, self._line, self._at, text)
            said = chats.spoken(prompt, message, text_in(self._session_row, "session_key"))
            memory.in_chat = memory.in_chat or not isinstance(said, Prompt)
            self.events.append(said)

    def _assistant(self, message: Message, key: str) -> None:
        where = (self.memory.session, key, self._line, self._at)
        if (text := text_of(message.content)).strip():
            self.events.append(Reply(*where, text))
        for number, block in enumerate(try_decode(records.BLOCKS, message.content) or ()):
            if block.type == "toolCall":
                self._call(block, f"{key}:{number}")
        if used := try_decode(records.TOKENS, message.usage):
            counts = (used.input, used.cache_read, used.cache_write, used.output)
            if any(counts):
                self.events.append(Usage(*where, message.model or "", *counts))

    def _call(self, block: Block, key: str) -> None:
        call = self._add_call(block.name or "", arguments(block.arguments) or {}, key)
        wait(self.memory.waiting, block.id or "", str(self._line), call, _MAX_OPEN_CALLS)

    def _add_call(self, tool: str, given: dict[str, object], key: str) -> _OpenCall:
        memory = self.memory
        wrapped = tool == "tool_call" and bool(text_in(given, "id"))
        if wrapped:
            tool, inner = text_in(given, "id").rpartition(":")[2], given.get("args")
            given = inner if isinstance(inner, dict) else {}
        kind, argument = _TOOLS.get(tool, ("mcp" if tool.startswith("mcp__") else "other", ""))
        if tool == "exec" and is_script(given):
            kind, argument = "other", ""
        target = text_in(given, argument)
        if not target and argument == "path":
            patched = _PATCHED.search(text_in(given, "input"))
            target = patched[1] if patched else text_in(given, "file_path")
        workdir = text_in(given, "workdir")
        if kind == "shell":
            moved = _LEADING_CD.match(target)
            self._note_working_folder(moved[1] if moved else workdir)
        is_skill = kind == "read" and target.endswith(("/SKILL.md", "\\SKILL.md"))
        waiting = _OpenCall(key, kind == "shell", wrapped, target[: -len("/SKILL.md")] if is_skill else "")
        inputs = given if self._whole or kind not in ("shell", "read", "edit") else None
        cwd = workdir if workdir and digest(workdir) != memory.cwd else None
        call = ToolCall(memory.session, key, self._line, self._at, tool, kind, target, inputs, cwd)
        self.events.append(call)
        if not memory.subagent and (asked := told_in(call, _ASKING)):
            self.events += asked
            waiting.offered = None if memory.in_chat else [digest(label) for label in labels_in(call)]
        return waiting

    def _nested(self, message: Message, key: str) -> None:
        if message.custom_type != "openclaw.nested-tool.v1":
            return
        if not (nested := try_decode(records.NESTED, message.details)):
            return
        waiting, is_error = self.memory.waiting, bool(nested.is_error or nested.result.is_error)
        parent_id = nested.parent_tool_call_id
        parent = (
            waiting.get(next_waiting(waiting, parent_id))
            if parent_id
            else next(reversed(waiting.values()), None)
        )
        if parent and parent.wrapped:
            parent.answered = True
            self._result(parent, nested.result, is_error)
        elif nested.tool_name:
            call = self._add_call(nested.tool_name, arguments(nested.input) or {}, key)
            outcome = self._result(call, nested.result, is_error)
            if parent and outcome != "ok":
                parent.inner_failed = True
            if parent and parent.shell and parent_id:
                # Only a script makes calls, however much its text looked like a command.
                parent.shell = False
                where = (self.memory.session, parent.key, self._line, self._at)
                self.events.append(ToolCall(*where, "exec", "other", ""))

    def _outer_result(self, message: Message) -> None:
        call = self.memory.waiting.pop(next_waiting(self.memory.waiting, message.tool_call_id or ""), None)
        if call and call.inner_failed and not call.shell:
            # A script that an inner call brought down is not a second failure.
            self.events.append(ToolResult(self.memory.session, call.key, self._line, self._at, "ok"))
        elif call and (message.is_error or not call.answered):
            self._result(call, message, bool(message.is_error))

    def _result(self, call: _OpenCall, message: Message, is_error: bool) -> Outcome:
        details = try_decode(records.DETAILS, message.details) or Details()
        failed = is_error or bool(details.exit_code) or details.status in ("error", "failed", "blocked")
        output, code = text_of(message.content) if failed or call.shell or self._whole else "", None
        if call.shell:
            self._note_working_folder(details.cwd or "")
            output, code = split_exit_note(output)
        code = code if details.exit_code is None else details.exit_code
        outcome: Outcome = "failed" if failed or code else "ok"
        if details.status == "blocked":
            outcome = "blocked"
        where = (self.memory.session, call.key, self._line, self._at)
        self.events.append(ToolResult(*where, outcome, output, code))
        if call.offered is not None:
            given = records.answers_in(text_of(message.content))
            picked = [text for text in given if digest(text) in call.offered]
            self.events += answers(where, picked, [text for text in given if text not in picked])
        if call.skill_folder and outcome == "ok":
            name = call.skill_folder.replace("\\", "/").rpartition("/")[2]
            self.events.append(SkillLoad(*where, name, call.skill_folder))
        return outcome


class RowReader(Reader):
    def __init__(self, memory: str, session: Columns, whole: bool) -> None:
        super().__init__(memory, "", whole)
        self._session_row = session

    def take_row(self, row: Columns, line: int) -> bool:
        event = row.get("event_json")
        return self.take(event if isinstance(event, bytes) else text_in(row, "event_json").encode(), line)
