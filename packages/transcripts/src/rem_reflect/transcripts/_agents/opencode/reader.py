"""Reads the messages of one OpenCode session.

- A row is one message: its `id` and `data`, with either its `parts` or, from `session_message`, its `type`.
- A fork copies messages under new ids and keeps their times, so a key is a time and what was said or done.
  Subagents start in the same millisecond and are not forked, so their keys hold the message's id.
- Each step has its own tokens. A message repeats those of its last step.
- After a request overflows, compaction sends the last prompt again.
"""

from msgspec import Struct
from msgspec.json import Decoder

from ..._columns import text_in
from ..._decoding import arguments, decode, digest, seconds, try_decode
from ..._events import (
    ONE_SHOT,
    ONE_SHOT_MARK,
    Event,
    Prompt,
    Reply,
    SessionInfo,
    SkillLoad,
    Told,
    ToolCall,
    ToolKind,
    ToolResult,
    Usage,
)
from ..._formats import Columns
from ..._questions import answers, labels_in, told_in
from . import records, wording
from .records import CallState, Message, Part, Tokens

# Each tool's kind, and the argument that is its target.
_TOOLS: dict[str, tuple[ToolKind, str]] = {
    "bash": ("shell", "command"),
    "read": ("read", "filePath"),
    "write": ("edit", "filePath"),
    "edit": ("edit", "filePath"),
    "multiedit": ("edit", "filePath"),
    "apply_patch": ("edit", "filePath"),
    "grep": ("search", "pattern"),
    "glob": ("search", "pattern"),
    "list": ("search", "path"),
    "webfetch": ("fetch", "url"),
    "websearch": ("fetch", "query"),
    "skill": ("skill", "name"),
    "task": ("agent", "subagent_type"),
}
_PATCH_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ")


class _Memory(Struct, omit_defaults=True):
    described: bool = False
    last_prompt: str = ""
    """Its digest."""
    after_summary: bool = False
    owners_command: bool = False


_MEMORY = Decoder(_Memory)


class RowReader:
    def __init__(self, memory: str, session: Columns, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._whole, self._session, self._line = whole, text_in(session, "id") or "unnamed", 0
        self._at: float | None = None
        self._cwd, parent = text_in(session, "directory"), text_in(session, "parent_id")
        self._subagent = bool(parent)
        # `opencode run` has nobody to ask, so it gives its session this rule.
        rules = try_decode(records.RULES, text_in(session, "permission") or "[]") or []
        self._unattended = records.Rule("question", "deny") in rules
        if not self.memory.described:
            self.memory.described = True
            self.events.append(
                SessionInfo(
                    self._session,
                    cwd=self._cwd or None,
                    version=text_in(session, "version") or None,
                    subagent=self._subagent,
                    parent=parent or None,
                    automated=self._unattended and not self._subagent,
                )
            )

    def take_row(self, row: Columns, line: int) -> bool:
        message = decode(records.MESSAGE, text_in(row, "data"))
        stored = row.get("parts")
        parts = (
            [decode(records.PART, each) for each in stored] if isinstance(stored, list) else message.content
        )
        self._line, self._at = line, seconds(message.time.created)
        key = text_in(row, "id") if self._subagent or self._at is None else f"@{self._at}"
        role = text_in(row, "type") or message.role
        if role == "user":
            self._user(parts or [Part("text", message.text)], key)
        elif role == "assistant":
            self._assistant(message, parts, key)
        else:
            return role in records.IGNORED_ROLES
        return True

    def _where(self, key: str, stamp: float | None = None) -> tuple[str, str, int, float | None]:
        return self._session, key, self._line, seconds(stamp) or self._at

    def _user(self, parts: list[Part], key: str) -> None:
        memory, texts = self.memory, [part for part in parts if part.type == "text"]
        memory.owners_command = any(part.synthetic and part.text == wording.OWNERS_COMMAND for part in texts)
        text = "\n".join(part.text for part in texts if not (part.synthetic or part.ignored)).strip()
        if self._unattended:
            text = wording.unquoted(text)
        if not text or self._subagent or (memory.after_summary and digest(text) == memory.last_prompt):
            return
        if not memory.last_prompt and text.startswith(ONE_SHOT_MARK):
            self.events.append(SessionInfo(self._session, skip=ONE_SHOT))
        memory.last_prompt = digest(text)
        where = self._where(f"{key}:{memory.last_prompt}")
        if skill := wording.skill_command(text):
            self.events += [Prompt(*where, f"/{skill[0]}", "command"), SkillLoad(*where, *skill)]
        else:
            self.events.append(Prompt(*where, text))

    def _assistant(self, message: Message, parts: list[Part], key: str) -> None:
        self.memory.after_summary = bytes(message.summary) == b"true"
        if self.memory.owners_command:
            self.memory.owners_command = False
            return
        for index, part in enumerate(parts):
            if part.type == "tool":
                self._call(part, f"{key}:{index}:{digest(part.call_id or part.id)}")
            elif (
                part.type == "text"
                and part.text.strip()
                and not (part.synthetic or self.memory.after_summary)
            ):
                self.events.append(Reply(*self._where(f"{key}:{index}", part.time.start), part.text))
        steps = [part.tokens for part in parts if part.type == "step-finish"] or [message.tokens]
        for index, tokens in enumerate(steps):
            if tokens:
                self._usage(tokens, message.model_id or message.model.id, f"{key}:{index}")
        if message.error and message.error.name == "MessageAbortedError" and not self._subagent:
            self.events.append(
                Told(*self._where(f"{key}:interrupt", message.time.completed), "", "interrupt")
            )

    def _usage(self, tokens: Tokens, model: str, key: str) -> None:
        counts = (tokens.input, tokens.cache.read, tokens.cache.write)
        # Where the total adds up without `reasoning`, that is already part of `output`.
        output = (
            tokens.output if tokens.total == sum(counts) + tokens.output else tokens.output + tokens.reasoning
        )
        if any(counts) or output:
            where = self._where(f"{key}:{digest(str((counts, output)))}")
            self.events.append(Usage(*where, model, *counts, output, tokens.reasoning or None))

    def _call(self, part: Part, key: str) -> None:
        tool, state = part.tool or part.name, part.state
        if state.status == "pending":
            # The model is still writing its arguments.
            return
        given = arguments(state.input) or {}
        kind, argument = _TOOLS.get(tool, ("other", ""))
        target = text_in(given, argument) or _patched_file(text_in(given, "patchText"))
        if kind in ("read", "edit"):
            target = target or text_in(given, "path")
        inputs = given if self._whole or kind not in ("shell", "read", "edit") else None
        workdir = text_in(given, "workdir")
        cwd = workdir if workdir and workdir != self._cwd else None
        call = ToolCall(*self._where(key, state.time.start), tool, kind, target, inputs, cwd)
        self.events.append(call)
        if not self._subagent:
            self.events += told_in(call, {"question": "question"})
        where = self._where(key, state.time.end or part.time.completed)
        if state.status == "completed":
            self._completed(call, state, where)
        elif state.status == "error":
            outcome, denier = wording.error_ending(state.text, self._unattended)
            self.events.append(ToolResult(*where, outcome, state.text, None, denier))
            if reason := wording.feedback(state.text):
                self.events.append(Prompt(*where, reason, "denial"))

    def _completed(self, call: ToolCall, state: CallState, where: tuple[str, str, int, float | None]) -> None:
        details = state.details
        if call.kind == "shell":
            output = "" if state.text == "(no output)" else state.text
            self.events.append(
                ToolResult(*where, wording.shell_outcome(output, details.exit), output, details.exit)
            )
        elif call.tool == "invalid":
            # OpenCode turns a call with an unknown name or bad arguments into this one.
            self.events.append(ToolResult(*where, "failed", state.text))
        else:
            self.events.append(ToolResult(*where, "ok", state.text if self._whole else ""))
        if call.kind == "skill":
            self.events.append(SkillLoad(*where, details.name or call.target, details.dir))
        elif call.tool == "question" and not self._subagent:
            given, offered = [each for answer in details.answers for each in answer], labels_in(call)
            picked = [each for each in given if each in offered]
            self.events += answers(where, picked, [each for each in given if each not in offered])


def _patched_file(patch: str) -> str:
    """The first file that a patch names, or "" if it names none."""
    headers = (line for line in patch.splitlines() if line.startswith(_PATCH_HEADERS))
    return next(headers, "").partition(": ")[2].strip()
