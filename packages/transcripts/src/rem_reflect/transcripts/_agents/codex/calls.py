"""Pairs Codex's calls with their endings.

A call can be answered by an item, by its output, by its script's output or by a later poll, in any
order. Each answer is emitted at once and a better one replaces it: a refusal or an interrupt outranks
an item, and an item outranks what the output's text suggests.
"""

from msgspec import Struct

from ..._decoding import arguments, digest, remember, try_decode
from ..._events import Event, SkillLoad, ToolCall, ToolKind, ToolResult
from ..._questions import answers, labels_in, told_in
from . import questions, records, wording
from .records import Item, ToolInput
from .script import calls_in
from .wording import CallResult

_KINDS: dict[str, ToolKind] = {
    "exec_command": "shell", "shell": "shell", "shell_command": "shell", "local_shell": "shell",
    "container.exec": "shell", "apply_patch": "edit", "view_image": "read", "read_file": "read",
    "list_dir": "search", "grep_files": "search", "spawn_agent": "agent",
}  # fmt: skip
_ITEMS: dict[str, ToolKind] = {"CommandExecution": "shell", "FileChange": "edit", "McpToolCall": "mcp"}
_STOPPED = ("denied", "blocked", "interrupted")
_MAX_OPEN_CALLS = 64


class _OpenCall(Struct, omit_defaults=True, gc=False):
    kind: ToolKind
    command: str = ""
    """The digest of a scripted command, by which its item is recognised."""
    polls: str = ""
    """The process or script that this call waits for."""
    settled: str = ""
    """The outcome, once an item or a refusal has given it."""
    offered: list[str] | None = None
    """For a question, the digests of its options."""


class CallsMemory(Struct, omit_defaults=True):
    cwd: str = ""
    """The digest of the session's starting folder."""
    subagent: bool = False
    calls: dict[str, _OpenCall] = {}
    scripts: dict[str, list[str]] = {}
    """The keys of the calls in each unfinished script."""
    running: dict[str, str] = {}
    """The key of the call or script behind each process or cell."""


def _polled(tool: str, given: ToolInput) -> str:
    if tool == "write_stdin":
        return digest(f"process {given.session_id}")
    return digest(f"cell {given.cell_id}") if tool == "wait" else ""


class CallTracker:
    """Emits calls and their results. The reader sets `where` (session, line, time) before each record."""

    def __init__(self, memory: CallsMemory, events: list[Event], whole: bool) -> None:
        self._memory, self._events, self._whole = memory, events, whole
        self._start_folder: str | None = None
        self.where: tuple[str, int, float | None] = ("", 0, None)

    def script(self, key: str, source: str) -> None:
        found = calls_in(source)
        keys = [f"{key}:{index}" for index in range(len(found))]
        remember(self._memory.scripts, key, keys[-_MAX_OPEN_CALLS:], 8)
        for call, (tool, given) in zip(keys, found, strict=True):
            self.call(call, tool, given, scripted=True)

    def call(self, key: str, tool: str, text: str, scripted: bool = False) -> None:
        kind = _KINDS.get(tool) or ("mcp" if tool.startswith("mcp__") else "other")
        structured = text.lstrip().startswith("{")
        given = (try_decode(records.TOOL_INPUT, text) if structured else None) or ToolInput()
        target = given.path or given.file_path or ""
        if kind == "shell":
            target = wording.command_line(given.cmd or given.command)
            if target.startswith(("apply_patch", "applypatch")) and (path := wording.patched_path(target)):
                kind, target = "edit", path
        elif kind == "edit":
            target = wording.patched_path(given.input or text)
        elif kind in ("mcp", "other"):
            target = ""
        inputs: dict[str, object] | None = None
        if self._whole or kind not in ("shell", "read", "edit"):
            inputs = arguments(text) if structured else {"input": text}
        command = digest(target) if scripted and kind == "shell" and target and "${" not in target else ""
        remember(self._memory.calls, key, _OpenCall(kind, command, _polled(tool, given)), _MAX_OPEN_CALLS)
        session, line, at = self.where
        cwd = self._cwd_if_different(given.workdir or given.working_directory)
        call = ToolCall(session, key, line, at, tool, kind, target, inputs, cwd, escalated=given.escalated)
        self._events.append(call)
        if tool in questions.TOOLS and not self._memory.subagent:
            self._events += told_in(call, questions.TOOLS)
            self._memory.calls[key].offered = [digest(label) for label in labels_in(call)]
        if kind == "shell" and "SKILL.md" in target:
            for index, folder in enumerate(wording.skills_read(target)):
                name = folder.rpartition("/")[2]
                self._events.append(SkillLoad(session, f"{key}:{index}", line, at, name, folder))

    def _cwd_if_different(self, cwd: str | None) -> str | None:
        if not cwd or cwd in (self._start_folder, "."):
            return None
        if digest(cwd.rstrip("/")) != self._memory.cwd:
            return cwd
        self._start_folder = cwd
        return None

    def item(self, item: Item, kind: str) -> None:
        if kind not in _ITEMS or item.source == "user_shell":
            return
        key: str | None = item.id or item.call_id
        if key not in self._memory.calls:
            key = self._scripted_call_for(item, _ITEMS[kind])
        call = self._memory.calls.get(key or "")
        if key and call and call.settled not in _STOPPED:
            ending = wording.item_ending(item)
            self._emit(key, call.kind, ending)
            # A failure with no exit code and no words never started; the output will say why.
            if ending.outcome != "failed" or ending.output or ending.exit_code is not None:
                call.settled = ending.outcome

    def _scripted_call_for(self, item: Item, kind: ToolKind) -> str | None:
        """The scripted call that an item answers: by its command, else by position."""
        calls, scripts = self._memory.calls, self._memory.scripts
        line = wording.command_line(item.command)
        command = digest(line) if kind == "shell" else ""
        current = [key for keys in reversed(scripts.values()) for key in keys if key in calls]
        waiting = [key for key in current if calls[key].kind == kind and not calls[key].settled]
        earlier = [key for key in reversed(calls) if key not in current] if command else []
        for key in waiting + earlier:
            if calls[key].command == command:
                return key
        if not (scripts and command and line):
            return None
        # The script computed this command, perhaps in a loop, so only the item shows it.
        script = next(reversed(scripts))
        computed = next((key for key in waiting if not calls[key].command), None)
        if computed is None and waiting:
            return waiting[0]
        key = computed or f"{script}:{item.id or item.call_id}"
        remember(calls, key, _OpenCall("shell", command), _MAX_OPEN_CALLS)
        self._events.append(ToolCall(self.where[0], key, *self.where[1:], "exec_command", "shell", line))
        return key

    def output(self, key: str, texts: list[str]) -> None:
        memory = self._memory
        if key in memory.scripts:
            self._script_output(key, texts)
            return
        call = memory.calls.get(key)
        if call and (script := memory.running.get(call.polls)) in memory.scripts:
            self._script_output(script or "", texts)
            self._emit(key, "other", CallResult("ok"))
            del memory.calls[key]
        elif call:
            self._end(key, wording.ending("\n".join(texts)))

    def _script_output(self, script: str, texts: list[str]) -> None:
        memory = self._memory
        head, _, rest = (texts[0] if texts else "").partition("\nOutput:\n")
        if head.startswith("Script running with cell ID "):
            cell = head.partition("\n")[0].rpartition(" ")[2]
            remember(memory.running, digest(f"cell {cell}"), script, 16)
            return
        keys = [key for key in memory.scripts.pop(script) if key in memory.calls]
        parts = [rest, *texts[1:]] if rest else texts[1:]
        stop = wording.refusal(head)
        if head.startswith("Script failed"):
            before, _, error = (parts.pop() if parts else "").rpartition("Script error:\n")
            parts += [before] if before else []
            stop = wording.refusal(error) or CallResult("failed", error)
        endings = self._printed(keys, parts, complete=stop is None)
        if stop:
            endings |= self._stopped([key for key in keys if key not in endings], stop)
        for key in keys:
            self._end(key, endings.get(key, CallResult("ok")))

    def _printed(self, keys: list[str], parts: list[str], complete: bool) -> dict[str, CallResult]:
        """The result that the script printed for each call, if the order shows which belongs to which."""
        calls = self._memory.calls
        commands = [key for key in keys if calls[key].kind == "shell" or calls[key].polls]
        results = [ending for part in parts if (ending := wording.printed(part))]
        if results and (len(results) == len(commands) or not complete):
            return dict(zip(commands, results, strict=False))
        if complete and len(keys) == 1:
            return {keys[0]: CallResult("ok", "\n".join(parts))}
        if complete and len(keys) == len(parts):
            return {
                key: wording.printed(p) or CallResult("ok", p) for key, p in zip(keys, parts, strict=True)
            }
        return {}

    def _stopped(self, keys: list[str], stop: CallResult) -> dict[str, CallResult]:
        """The results of a stopped script's calls.

        It stopped at the first call that should have an item and has none.
        """
        calls = self._memory.calls
        unanswered = [key for key in keys if not calls[key].settled]
        if any(calls[key].settled == "denied" for key in keys):
            return dict.fromkeys(unanswered, CallResult("cancelled"))
        if not unanswered:
            killed = [key for key in keys[-1:] if calls[key].settled == "failed"]
            return dict.fromkeys(killed, stop)
        stopped_at = next((key for key in unanswered if calls[key].kind in _ITEMS.values()), unanswered[-1])
        later = unanswered[unanswered.index(stopped_at) + 1 :]
        return {stopped_at: stop, **dict.fromkeys(later, CallResult("cancelled"))}

    def _end(self, key: str, ending: CallResult) -> None:
        memory = self._memory
        call = memory.calls.get(key)
        if call is None:
            return
        if call.polls in memory.running and ending.exit_code is not None:
            # The exit belongs to the command that was polled, and counts once.
            self._end(memory.running.pop(call.polls), ending)
            ending = CallResult("ok")
        stopped = ending.outcome in _STOPPED
        if not call.settled or (stopped and call.settled != "denied"):
            self._emit(key, call.kind, ending)
        if call.offered is not None:
            session, line, at = self.where
            self._events += answers(
                (session, key, line, at), *questions.picked_and_typed(ending.output, call.offered)
            )
        if ending.process and not call.polls:
            remember(memory.running, digest(f"process {ending.process}"), key, 16)
        elif ending.outcome == "interrupted" and not call.settled:
            call.settled = "interrupted"
        elif call.settled or call.kind != "shell" or ending.outcome != "ok" or ending.exit_code is not None:
            memory.calls.pop(key, None)

    def _emit(self, key: str, kind: ToolKind, ending: CallResult) -> None:
        output = ending.output if self._whole or kind == "shell" or ending.outcome != "ok" else ""
        session, line, at = self.where
        self._events.append(
            ToolResult(session, key, line, at, ending.outcome, output, ending.exit_code, ending.denier)
        )
