"""Reads Gemini CLI's log of a session.

- A reply is written again under its id when its calls are made, and again when they end. Each part is read once.
- `$set`, `$patch` and `$rewindTo` change what the model is shown next. What happened stays, so they give no events.
- After a summary, the messages that are kept are written again under new ids. A copied reply names no model.
- A call's id may repeat, so its key is its place in its reply.
- The file names neither its folder nor its parent. A subagent's `name` is `<parent id>/<id>`.
"""

from msgspec import Struct
from msgspec.json import Decoder

from ..._decoding import ABSENT, arguments, decode, digest, remember, seconds, text_of, texts_of, try_decode
from ..._events import (
    Event,
    Prompt,
    Reply,
    SessionInfo,
    SkillLoad,
    Told,
    ToldKind,
    ToolCall,
    ToolKind,
    ToolResult,
    Usage,
)
from ..._questions import answers, labels_in, told_in
from . import records, wording
from .records import Call, Record, Response, Target

_KINDS: dict[str, ToolKind] = {
    "run_shell_command": "shell",
    "read_file": "read", "read_many_files": "read",
    "write_file": "edit", "replace": "edit",
    "glob": "search", "grep_search": "search", "search_file_content": "search", "list_directory": "search",
    "web_fetch": "fetch", "google_web_search": "fetch",
    "activate_skill": "skill",
    "invoke_agent": "agent", "delegate_to_agent": "agent", "codebase_investigator": "agent",
}  # fmt: skip
_QUESTIONS: dict[str, ToldKind] = {"ask_user": "question"}
_ENDED = ("success", "error", "cancelled")
_MOST_MESSAGES, _MOST_PROMPTS = 32, 256
_Where = tuple[str, str, int, float | None]


class _Seen(Struct, array_like=True):
    """How much of a message has been read."""

    tokens: bool = False
    calls: int = 0
    ended: list[int] = []


class _Memory(Struct, omit_defaults=True):
    session: str = ""
    subagent: bool = False
    messages: dict[str, _Seen] = {}
    prompts: dict[str, bool] = {}
    """Digests of recent prompts, by which their copies are known."""
    copying: bool = False
    """The last reply was a copy, so the next user message may be one."""


_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._name, self._whole = name, whole

    def take(self, data: bytes | memoryview, line: int) -> bool:
        record = decode(records.RECORD, data)
        if record.patch is not ABSENT:
            self.memory.copying = False
        elif record.id:
            return self._message(record, line)
        elif record.session_id:
            self.open(record)
        else:
            return record.settings is not ABSENT or record.rewind_to is not None
        return True

    def open(self, header: Record) -> None:
        """Begins the session, unless it has begun."""
        memory = self.memory
        if not memory.session:
            parent, _, own = self._name.rpartition("/")
            memory.session = header.session_id or own or "unnamed"
            memory.subagent = header.kind == "subagent" or bool(parent)
            self.events.append(SessionInfo(memory.session, subagent=memory.subagent, parent=parent or None))

    def _message(self, message: Record, line: int) -> bool:
        if message.type not in ("user", "gemini", "info"):
            return message.type in ("error", "warning")
        self.open(Record())
        memory, name = self.memory, digest(message.id)
        where = (memory.session, message.id, line, seconds(message.timestamp))
        if name not in memory.messages:
            remember(memory.messages, name, _Seen(), _MOST_MESSAGES)
            self._words(message, where)
        if message.type == "gemini":
            self._tokens(message, memory.messages[name], where)
            self._calls(message.tool_calls or [], memory.messages[name], where)
        return True

    def _words(self, message: Record, where: _Where) -> None:
        memory, text = self.memory, "".join(texts_of(message.content))
        if message.type == "user":
            self._prompt(wording.owner_words(text), message, where)
        elif text in wording.CANCELLED and not message.model:
            if not (memory.subagent or memory.copying):
                self.events.append(Told(*where, "", "interrupt"))
        elif message.type == "gemini":
            memory.copying = not message.model and bytes(message.content).startswith(b"[")
            if text.strip() and not memory.copying:
                self.events.append(Reply(*where, text))

    def _prompt(self, words: str, message: Record, where: _Where) -> None:
        memory = self.memory
        if not words or memory.subagent or (memory.copying and digest(words) in memory.prompts):
            return
        remember(memory.prompts, digest(words), True, _MOST_PROMPTS)
        shown = wording.owner_words(text_of(message.display_content))
        if shown.startswith("/") and shown != words:
            self.events.append(Prompt(*where, shown, "command"))
        else:
            self.events.append(Prompt(*where, words))

    def _tokens(self, message: Record, seen: _Seen, where: _Where) -> None:
        if not seen.tokens and (used := try_decode(records.TOKENS, message.tokens)):
            seen.tokens = True
            counts = (
                max(used.input - used.cached, 0) + used.tool,
                used.cached,
                0,
                used.output + used.thoughts,
            )
            if any(counts):
                self.events.append(Usage(*where, message.model or "", *counts, used.thoughts))

    def _calls(self, calls: list[Call], seen: _Seen, where: _Where) -> None:
        session, message_id, line, at = where
        for index, given in enumerate(calls):
            if index in seen.ended:
                continue
            call = self._call(given, (session, f"{message_id}:{index}", line, at))
            if index >= seen.calls:
                seen.calls = index + 1
                self.events.append(call)
                self.events += [] if self.memory.subagent else told_in(call, _QUESTIONS)
            if given.status in _ENDED:
                seen.ended.append(index)
                self._result(call, given, (session, call.key, line, seconds(given.timestamp) or at))

    def _call(self, call: Call, where: _Where) -> ToolCall:
        kind = _KINDS.get(call.name) or ("mcp" if call.name.startswith("mcp_") else "other")
        given = (None if kind in ("mcp", "other") else try_decode(records.TARGET, call.args)) or Target()
        folder = given.dir_path or given.directory
        target = given.command or given.pattern or given.query or given.url or given.file_path
        target = target or given.absolute_path or given.name or given.agent_name or given.path or folder or ""
        inputs = arguments(call.args) if self._whole or kind not in ("shell", "read", "edit") else None
        return ToolCall(*where, call.name, kind, target, inputs, folder if kind == "shell" else None)

    def _result(self, call: ToolCall, given: Call, where: _Where) -> None:
        response = _response(given)
        text = wording.unwrapped(response.error or response.output)
        if given.status != "success":
            self.events.append(ToolResult(*where, *wording.error_ending(given.status, text)))
        elif call.kind == "shell":
            self.events.append(ToolResult(*where, *wording.shell_ending(text)))
        elif call.tool == "exit_plan_mode" and text.startswith(wording.PLAN_REJECTED):
            self.events.append(ToolResult(*where, "denied", denier="owner"))
            self.events += answers(where, [], [text.removeprefix(wording.PLAN_REJECTED).partition("\n\n")[0]])
        else:
            self.events.append(ToolResult(*where, "ok", text if self._whole else ""))
            if call.kind == "skill" and call.target:
                self.events.append(SkillLoad(*where, call.target))
            elif call.tool in _QUESTIONS and not self.memory.subagent:
                self.events += _answers(call, text, where)


def _response(call: Call) -> Response:
    parts = try_decode(records.PARTS, call.result) or []
    return next((part.function_response.response for part in parts if part.function_response), Response())


def _answers(question: ToolCall, text: str, where: _Where) -> list[Prompt]:
    """The owner's answers. Several picked options are joined by commas."""
    given = (try_decode(records.ANSWERS, text) or records.Answers()).answers.values()
    offered = {*labels_in(question), "Yes", "No"}
    picked = [each for each in given if each in offered or offered.issuperset(each.split(", "))]
    return answers(where, picked, [each for each in given if each not in picked])
