"""Reads the `events.jsonl` of a GitHub Copilot CLI session.

- A record's id is its key. A call's id is no key: local models reuse them.
- A resume appends to the file. So do subagents, whose records name the subagent or the call that started it.
- A command that exits with an error is recorded as a successful call, with its exit code.
- A user message with a `source` was sent by the program or another agent. The text with which a hook sends
  the agent back has none, and is known by the hook's record before it.
- Only the system prompt tells that a script runs the session. A subagent's says the same, whoever began it.
- Each response has a usage record. The totals at an exit are used only for a run that wrote none.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.json import Decoder

from ..._decoding import arguments, decode, digest, remember, seconds, try_decode
from ..._events import (
    Event,
    HookRun,
    HookStatus,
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
from ..._questions import answers, told_in
from ..._waiting_calls import next_waiting, wait
from . import records, totals, wording
from .records import Data, Error, HookOutput, Place, Record, Request, Target

_KINDS: dict[str, ToolKind] = {
    "bash": "shell", "powershell": "shell",
    "view": "read",
    "create": "edit", "edit": "edit", "apply_patch": "edit", "str_replace_editor": "edit",
    "grep": "search", "rg": "search", "glob": "search",
    "web_fetch": "fetch", "web_search": "fetch",
    "skill": "skill",
    "task": "agent",
}  # fmt: skip
_QUESTIONS: dict[str, ToldKind] = {"ask_user": "question"}
_Where = tuple[str, str, int, float | None]


class _Memory(Struct, omit_defaults=True):
    session: str = ""
    cwd: str | None = None
    is_subagent: bool = False
    is_attended: bool = False
    """A person has run it, so a script that resumes it does not make it a script's."""
    subagents: dict[str, bool] = {}
    """Those that have had their SessionInfo."""
    awaited: dict[str, tuple[str, str]] = {}
    """For each unanswered call: its key, and "shell", "question" or nothing."""
    sent_back_with: str = ""
    """The digest of a stop hook's text, until it arrives as a user message."""
    has_usage_records: bool = False
    responses: int = 0
    """This and the field above are about the run since the last exit; the two below, about that exit."""
    exit_requests: int = 0
    exit_tokens: totals.Counts = {}


_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._whole = whole
        self._handlers: dict[str, Callable[[Data, _Where], None]] = {
            "session.start": lambda data, where: None,
            "system.message": self._system,
            "user.message": self._user,
            "assistant.message": self._assistant,
            "tool.execution_complete": self._result,
            "session.usage_record": self._usage_record,
            "session.shutdown": self._exit,
            "skill.invoked": self._skill,
            "skill.invoked_ref": self._skill,
            "hook.end": self._hook,
            "abort": self._abort,
        }

    def take(self, data: bytes | memoryview, line: int) -> bool:
        record = decode(records.RECORD, data)
        if record.type not in self._handlers:
            return record.type.partition(".")[0] in records.FAMILIES
        fields = decode(records.DATA, record.data)
        if not self.memory.session:
            self._open(record, fields)
        key = record.id or f"{self.memory.session}:{line}"
        where = (self._session_of(record, fields), key, line, seconds(record.timestamp))
        self._handlers[record.type](fields, where)
        return True

    def _open(self, record: Record, data: Data) -> None:
        """Names the session. All the files have one name, so without a header the first record's id serves."""
        memory, place = self.memory, data.context or Place()
        parent = data.detached_from_spawning_parent_session_id
        memory.session = data.session_id or record.id or "unnamed"
        memory.cwd, memory.is_subagent = place.cwd or None, bool(parent)
        self.events.append(
            SessionInfo(
                memory.session,
                cwd=memory.cwd,
                branch=place.branch,
                version=data.copilot_version,
                subagent=memory.is_subagent,
                parent=parent,
            )
        )

    def _session_of(self, record: Record, data: Data) -> str:
        """The session that the record belongs to. A subagent's is announced with its first record."""
        memory = self.memory
        if not (record.agent_id or data.parent_tool_call_id):
            return memory.session
        session = record.agent_id or f"{memory.session}:{data.parent_tool_call_id}"
        if session not in memory.subagents:
            remember(memory.subagents, session, True, 64)
            self.events.append(SessionInfo(session, cwd=memory.cwd, subagent=True, parent=memory.session))
        return session

    def _is_with_owner(self, where: _Where) -> bool:
        return where[0] == self.memory.session and not self.memory.is_subagent

    def _system(self, data: Data, where: _Where) -> None:
        memory, driver = self.memory, wording.driver(data.content or "")
        if driver and self._is_with_owner(where) and not memory.is_attended:
            memory.is_attended = driver == "person"
            self.events.append(
                SessionInfo(memory.session, automated=driver == "script", attended=memory.is_attended)
            )

    def _user(self, data: Data, where: _Where) -> None:
        text = (data.content or "").strip()
        if not text or not self._is_with_owner(where):
            return
        if digest(text) == self.memory.sent_back_with:
            self.memory.sent_back_with = ""
        elif data.source in (None, "", "user") and not data.is_autopilot_continuation:
            is_queued = data.delivery in ("queued", "steering")
            self.events.append(Prompt(*where, text, "queued" if is_queued else "typed"))

    def _assistant(self, data: Data, where: _Where) -> None:
        self.memory.responses += 1
        if data.content and data.content.strip():
            self.events.append(Reply(*where, data.content))
        for index, request in enumerate(data.tool_requests or ()):
            self._call(request, _under(where, index))

    def _call(self, request: Request, where: _Where) -> None:
        tool, kind = request.name, _KINDS.get(request.name, "other")
        if request.mcp_server_name:
            tool, kind = f"mcp__{request.mcp_server_name}__{request.mcp_tool_name or tool}", "mcp"
        given = try_decode(records.TARGET, request.arguments) or Target()
        if isinstance(given, str):
            given = Target(input=given)
        if tool == "str_replace_editor" and given.command == "view":
            kind = "read"
        inputs = (
            arguments(request.arguments) if self._whole or kind not in ("shell", "read", "edit") else None
        )
        if self._whole and inputs is None and given.input:
            inputs = {"input": given.input}
        call = ToolCall(*where, tool, kind, _target(kind, given), inputs)
        asked = told_in(call, _QUESTIONS) if self._is_with_owner(where) else []
        self.events += [call, *asked]
        wanted = "question" if asked else "shell" if kind == "shell" else ""
        wait(self.memory.awaited, where[0] + request.tool_call_id, str(where[2]), (call.key, wanted), 128)

    def _result(self, data: Data, at: _Where) -> None:
        session, _, line, moment = at
        awaited = self.memory.awaited.pop(
            next_waiting(self.memory.awaited, session + data.tool_call_id), None
        )
        if awaited is None:
            return
        where, wanted = (session, awaited[0], line, moment), awaited[1]
        output, code = wording.output_and_exit_code((data.result and data.result.content) or "")
        if data.success is False:
            self._unsuccessful(data.error or Error(output), where)
        elif wanted == "shell":
            code = data.shell_execution.exit_code if data.shell_execution else code
            self.events.append(ToolResult(*where, "failed" if code else "ok", output, code or None))
        else:
            self.events.append(ToolResult(*where, "ok", output if self._whole else ""))
            if wanted == "question":
                self.events += answers(where, *wording.picked_and_typed(output))

    def _unsuccessful(self, error: Error, where: _Where) -> None:
        message = error.message or ""
        outcome, denier = wording.ending(message, error.code)
        self.events.append(ToolResult(*where, outcome, message, None, denier))
        if denier == "owner" and (reason := wording.feedback(message)):
            self.events.append(Prompt(*where, reason, "denial"))

    def _usage_record(self, data: Data, where: _Where) -> None:
        if data.usage:
            self.memory.has_usage_records = True
            self._usage(data.usage.model or "", data.usage.counts, where)

    def _exit(self, data: Data, where: _Where) -> None:
        memory, metrics = self.memory, data.model_metrics or {}
        tokens, requests = totals.counts_in(metrics), totals.requests_in(metrics)
        if not memory.has_usage_records:
            # Totals run on across a resume if they count the earlier requests as well as this run's.
            run_on = requests >= memory.exit_requests + memory.responses
            for model, counts in totals.added(tokens, memory.exit_tokens if run_on else {}).items():
                self._usage(model, counts, _under(where, model))
        memory.has_usage_records, memory.responses = False, 0
        memory.exit_requests, memory.exit_tokens = requests, tokens

    def _usage(self, model: str, counts: list[int], where: _Where) -> None:
        sent, read, written, output, thinking = counts
        if any(counts):
            uncached = max(sent - read - written, 0)
            self.events.append(Usage(*where, model, uncached, read, written, output, thinking or None))

    def _skill(self, data: Data, where: _Where) -> None:
        if data.name:
            folder = (data.path or "").removesuffix("SKILL.md").rstrip("/\\")
            self.events.append(SkillLoad(*where, data.name, folder or None))

    def _hook(self, data: Data, where: _Where) -> None:
        output = try_decode(records.HOOK_OUTPUT, data.output) or HookOutput()
        status: HookStatus = "error" if data.success is False else "ok"
        if output.decision == "block":
            status = "blocked"
            if data.hook_type == "agentStop" and self._is_with_owner(where):
                self.memory.sent_back_with = digest((output.reason or "").strip())
        self.events.append(HookRun(*where, data.hook_type, data.hook_type, status))

    def _abort(self, data: Data, where: _Where) -> None:
        if self._is_with_owner(where) and data.reason != "autopilot_credit_limit":
            self.events.append(Told(*where, "", "interrupt"))


def _under(where: _Where, part: object) -> _Where:
    """The place of one of the several events that a record gives."""
    session, key, line, at = where
    return session, f"{key}:{part}", line, at


def _target(kind: ToolKind, given: Target) -> str:
    if kind in ("mcp", "other"):
        return ""
    if kind == "shell":
        return given.command or ""
    named = given.pattern or given.url or given.query or given.path or given.skill or given.agent_type
    return named or wording.patched_file(given.input or "")
