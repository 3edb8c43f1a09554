"""Reads the sessions of pi and of omp, which grew from it.

- A fork repeats entries with their ids and timestamps, and the two together are the key. Format 1 has no
  ids, so the message's own clock stands in. A call's id is no key: local models reuse them.
- Entries form a tree. All of them happened, so abandoned branches are read too, in file order.
- Only assistant messages give usage. omp's `task` result repeats what the subagent's own file holds.
- An extension's message is never a prompt, though omp attributes it to the user.
- The calls that a `codemode` script makes have no entries. The script's result lists them.
"""

from msgspec import Raw, Struct, ValidationError
from msgspec.json import Decoder

from ..._decoding import arguments, decode, digest, seconds, text_of, try_decode
from ..._events import (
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
from ..._questions import answers, told_in
from ..._waiting_calls import next_waiting, wait
from . import questions, records, wording
from .records import Block, Details, Entry, Message, NestedCall, Target

_KINDS: dict[str, ToolKind] = {
    "bash": "shell", "powershell": "shell",
    "read": "read",
    "edit": "edit", "write": "edit", "apply_patch": "edit", "ast_edit": "edit", "notebook": "edit",
    "grep": "search", "find": "search", "glob": "search", "ls": "search", "search": "search",
    "ast_grep": "search",
    "fetch": "fetch", "web_search": "fetch",
    "task": "agent", "subagent": "agent",
}  # fmt: skip
_SKILL_URL = "skill://"


class _Memory(Struct, omit_defaults=True):
    session: str = ""
    subagent: bool = False
    parent: str | None = None
    awaited: dict[str, tuple[str, str]] = {}
    """For each unanswered call: its key, and "shell", "question", "skill " with a name or path, or nothing."""


_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._name, self._whole, self._line = name, whole, 0
        self._at: float | None = None

    def take(self, data: bytes | memoryview, line: int) -> bool:
        try:
            entry = decode(records.ENTRY, data)
        except ValidationError:
            kind = decode(records.TYPED, data).type
            if kind in records.READ:
                raise
            return kind in records.IGNORED
        if entry.type not in records.READ:
            return entry.type in records.IGNORED
        if entry.type == "session":
            self._header(entry)
        elif entry.type == "session_init":
            # omp writes it for subagents alone.
            self._begin_record(entry, line)
            self.memory.subagent = True
            self.events.append(SessionInfo(self.memory.session, subagent=True, parent=self.memory.parent))
        elif entry.type == "custom_message":
            if entry.custom_type == "skill-prompt" and entry.attribution != "agent":
                self._skill_prompt(entry, self._begin_record(entry, line))
        elif entry.message is None:
            raise ValidationError("an entry without its message")
        else:
            return self._message(entry, entry.message, line)
        return True

    def _header(self, entry: Entry) -> None:
        memory = self.memory
        if not memory.session:
            memory.session = entry.id or self._name
            # The parent is an id, or the path of `<time>_<id>.jsonl`.
            parent = (entry.parent_session or entry.branched_from or "").replace("\\", "/")
            memory.parent = parent.rpartition("/")[2].removesuffix(".jsonl").rpartition("_")[2] or None
            self.events.append(SessionInfo(memory.session, cwd=entry.cwd or None))

    def _begin_record(self, entry: Entry, line: int) -> str:
        """Returns the entry's key, and sets the current line and time."""
        if not self.memory.session:
            self.memory.session = self._name or "unnamed"
            self.events.append(SessionInfo(self.memory.session))
        self._line, self._at = line, seconds(entry.timestamp)
        if entry.id and self._at:
            return f"{entry.id}@{self._at}"
        if entry.message and (sent := seconds(entry.message.timestamp)):
            self._at = self._at or sent
            return f"{digest(bytes(entry.message.content).decode('latin-1'))}@{sent}"
        return f"{self.memory.session}:{line}"

    def _where(self, key: str) -> tuple[str, str, int, float | None]:
        return self.memory.session, key, self._line, self._at

    def _message(self, entry: Entry, message: Message, line: int) -> bool:
        if message.role == "assistant":
            content = decode(records.CONTENT, message.content)
            self._assistant(message, content or [], self._begin_record(entry, line))
        elif message.role == "toolResult":
            self._begin_record(entry, line)
            self._result(message)
        elif message.role == "user":
            self._user(message, self._begin_record(entry, line))
        else:
            return message.role in records.IGNORED_ROLES
        return True

    def _user(self, message: Message, key: str) -> None:
        if message.attribution == "agent" or message.synthetic or message.custom_type:
            return
        text = wording.owner_words(text_of(message.content))
        if invoked := wording.skill_command(text):
            name, path, typed = invoked
            self._skill_command(key, name, path, f"/skill:{name} {typed}")
        elif text and not self.memory.subagent:
            self.events.append(Prompt(*self._where(key), text))

    def _skill_prompt(self, entry: Entry, key: str) -> None:
        if (skill := try_decode(records.DETAILS, entry.details)) and skill.name:
            typed = skill.prompt or f"/skill:{skill.name} {skill.args or ''}"
            self._skill_command(key, skill.name, skill.path, typed)

    def _skill_command(self, key: str, name: str, path: str, typed: str) -> None:
        if not self.memory.subagent:
            self.events.append(Prompt(*self._where(key), typed.strip(), "command"))
        found = wording.skill_at(path)
        self.events.append(SkillLoad(*self._where(key), name, found[1] if found else None))

    def _assistant(self, message: Message, content: str | list[Block], key: str) -> None:
        if isinstance(content, str):
            self._reply(key, content)
        else:
            for index, block in enumerate(content):
                if block.type == "toolCall":
                    self._call(block, f"{key}:{index}", ran=message.stop_reason not in ("aborted", "error"))
                elif block.type == "text":
                    self._reply(f"{key}:{index}", text_of(block.text))
        if message.stop_reason == "aborted" and not self.memory.subagent:
            self.events.append(Told(*self._where(f"{key}:interrupt"), "", "interrupt"))
        if used := try_decode(records.TOKENS, message.usage):
            counts = (used.input or 0, used.cache_read or 0, used.cache_write or 0, used.output or 0)
            thinking = used.reasoning_tokens if used.reasoning is None else used.reasoning
            if any(counts):
                self.events.append(Usage(*self._where(key), message.model or "", *counts, thinking))

    def _reply(self, key: str, text: str) -> None:
        if text.strip():
            self.events.append(Reply(*self._where(key), text))

    def _add_call(self, tool: str, raw: Raw, key: str) -> ToolCall:
        kind = _KINDS.get(tool) or ("mcp" if tool.startswith("mcp_") else "other")
        given = (None if kind in ("mcp", "other") else try_decode(records.TARGET, raw)) or Target()
        target = given.command or given.pattern or given.url or given.query or given.path
        target = target or given.file_path or given.agent or ""
        inputs = arguments(raw) if self._whole or kind not in ("shell", "read", "edit") else None
        call = ToolCall(*self._where(key), tool, kind, target, inputs, given.cwd or None)
        self.events.append(call)
        return call

    def _nested_call(self, nested: NestedCall, key: str) -> None:
        call, where = self._add_call(nested.name, nested.arguments, key), self._where(key)
        if nested.status == "error":
            self.events.append(ToolResult(*where, *wording.ending(nested.error or "", call.kind == "shell")))
        elif nested.status == "ok":
            self.events.append(ToolResult(*where, "ok"))
            if call.kind == "read" and (skill := wording.skill_at(call.target)):
                self.events.append(SkillLoad(*where, *skill))

    def _call(self, block: Block, key: str, ran: bool) -> None:
        call = self._add_call(block.name, block.arguments, key)
        if not ran:
            self.events.append(ToolResult(*self._where(key), "cancelled"))
            return
        wanted = "shell" if call.kind == "shell" else ""
        if call.kind == "read" and (skill := _skill_read(call.target)):
            wanted = "skill " + skill
        if not self.memory.subagent and (asked := told_in(call, questions.TOOLS)):
            self.events += asked
            wanted = "question"
        wait(self.memory.awaited, block.id, str(self._line), (key, wanted), 128)

    def _result(self, message: Message) -> None:
        awaited = self.memory.awaited.pop(next_waiting(self.memory.awaited, message.tool_call_id), None)
        if awaited is None:
            return
        where, wanted = self._where(awaited[0]), awaited[1]
        nested = try_decode(records.NESTED, message.nested_calls)
        calls = nested.calls if nested else []
        for number, call in enumerate(calls):
            self._nested_call(call, f"{awaited[0]}:{number}")
        # A script that an inner call brought down is not a second failure.
        if message.is_error and not any(call.status == "error" for call in calls):
            self.events.append(
                ToolResult(*where, *wording.ending(text_of(message.content), wanted == "shell"))
            )
            return
        output = text_of(message.content) if wanted == "shell" or self._whole else ""
        self.events.append(
            ToolResult(*where, "ok", wording.unwrapped(output) if wanted == "shell" else output)
        )
        if wanted == "question":
            self.events += answers(where, *questions.picked_and_typed(message.details))
        elif wanted.startswith("skill "):
            path = wanted.removeprefix("skill ")
            resolved = (try_decode(records.DETAILS, message.details) or Details()).resolved_path
            name, folder = wording.skill_at(resolved) or wording.skill_at(path) or (path, None)
            self.events.append(SkillLoad(*where, name, folder))


def _skill_read(target: str) -> str:
    """The skill's name or file, if reading `target` loads one. `skill://name/notes.md` does not."""
    if target.startswith(_SKILL_URL):
        name, _, inner = target.removeprefix(_SKILL_URL).partition("/")
        return name[:200] if inner in ("", "SKILL.md") else ""
    return target if len(target) <= 1024 and wording.skill_at(target) else ""
