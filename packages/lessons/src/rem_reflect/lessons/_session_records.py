"""What a model is shown of a session: redacted records, without rem-reflect's own text.

The store says which lines are the session's own, so copied history and retracted prompts are left out.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

import msgspec

from rem_reflect.quotes import Record, ends, valid_text
from rem_reflect.redaction import redact, redact_json
from rem_reflect.transcripts import Event, Prompt, Reply, Told, ToolCall, ToolResult

from ._model import Call, Session
from ._own_text import LEFT_OUT, runs_rem_reflect, without_own_text
from ._plans import may_hand_over_plan

_Shown: TypeAlias = Prompt | Reply | Told | ToolCall | ToolResult


class SessionRecords:
    """The records of a session after `after_line`. It can be iterated over once.

    `events` come from the transcript, in full. `stored` is the same part of the session as the store has it.
    """

    def __init__(self, events: Iterable[Event], stored: Session, after_line: int = 0) -> None:
        self._events, self._stored, self._after_line = events, stored, after_line
        self._prompt_lines = {each.line for each in stored.said}
        self._calls_by_line: dict[int, list[Call]] = {}
        for call in stored.calls:
            self._calls_by_line.setdefault(call.line, []).append(call)
        self._result_lines = {call.result_line for call in stored.calls if call.result_line}
        lines = self._prompt_lines | self._calls_by_line.keys() | self._result_lines
        self._first_line, self._last_line = min(lines, default=0), max(lines, default=0)
        self.through_line = max(self._last_line, after_line)
        """The last transcript line covered, once the records have been read."""

    def __iter__(self) -> Iterator[Record]:
        calls: dict[str, Call] = {}
        shown: set[tuple[type, str]] = set()
        for event in self._events_in_range():
            if isinstance(event, ToolCall) and (call := self._stored_call(event)):
                calls.setdefault(event.key, call)
            if event.line <= self._after_line or (type(event), event.key) in shown:
                continue
            if record := self._record(event, calls.get(event.key)):
                if not isinstance(event, Reply):
                    shown.add((type(event), event.key))
                self.through_line = max(self.through_line, event.line)
                yield record

    def _events_in_range(self) -> Iterator[_Shown]:
        """The events of the stored lines, after the plan that the session opens with, if it has one."""
        if not self._last_line:
            return
        opening: list[_Shown] = []
        for event in self._events:
            if not isinstance(event, _Shown) or event.session != self._stored.name:
                continue
            if event.line < self._first_line:
                if isinstance(event, Told) and event.kind == "plan":
                    opening = [event]
                elif opening and isinstance(event, Reply):
                    opening.append(event)
                else:
                    opening = []
            # Later plans and questions are already shown, as calls or replies.
            elif not isinstance(event, Told):
                # What the store has not seen yet is shown another night. `stored` has no replies.
                if event.line > self._last_line and not isinstance(event, Reply):
                    return
                yield from opening
                opening = []
                yield event

    def _stored_call(self, event: ToolCall) -> Call | None:
        """The store's copy of the call. Calls that share a line were stored in the order in which they are read."""
        on_line = self._calls_by_line.get(event.line, [])
        if len(on_line) > 1:
            return on_line.pop(0)
        return on_line[0] if on_line else None

    def _record(self, event: _Shown, call: Call | None) -> Record | None:
        """The event as a record, or None if the store does not count it as part of the session."""
        if isinstance(event, Reply):
            return Record("reply", event.line, event.at, _cleaned(event.text))
        if isinstance(event, Told):
            return Record("script", event.line, event.at, _cleaned(event.text))
        if isinstance(event, Prompt):
            if event.line not in self._prompt_lines or event.via == "choice":
                return None
            kind: Literal["script", "prompt"] = "script" if self._stored.automated else "prompt"
            return Record(kind, event.line, event.at, _cleaned(event.text))
        if call is None:
            return None
        command = call.target if call.kind == "shell" else ""
        # The store keeps the output of a "successful" call only where a pipe hid its failure.
        outcome = "failed" if call.outcome == "ok" and call.output else call.outcome
        handed_over = may_hand_over_plan(call) and call.result_line not in self._prompt_lines
        if handed_over:
            outcome = "cancelled"
        if isinstance(event, ToolCall):
            text = _arguments_json(event)
            return Record("call", event.line, event.at, text, call.tool, command, outcome, None, event.key)
        if event.line not in self._result_lines:
            return None
        is_skill = call.kind == "skill" or call.target.endswith("SKILL.md")
        output = "" if handed_over else event.output
        return Record(
            kind="skill" if is_skill else "result",
            source_line=event.line,
            at=event.at,
            text=LEFT_OUT if runs_rem_reflect(command) else _cleaned(output),
            tool=call.tool,
            command=command,
            outcome=outcome,
            exit_code=event.exit_code or None,
            call_id=event.key,
            target=call.target,
        )


def _arguments_json(call: ToolCall) -> str:
    given = {"command": call.target} if call.kind == "shell" else call.arguments or {"target": call.target}
    return without_own_text(msgspec.json.encode(redact_json(given)).decode())


def _cleaned(text: str) -> str:
    return redact(without_own_text(valid_text(ends(text)))).strip()
