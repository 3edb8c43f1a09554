"""Reading a session version again from its source, as redacted records to show to a model.

The store says which lines are the session's own, so copied history and retracted prompts are left out.
"""

import re
from collections.abc import Iterator, Sequence

import msgspec

from rem_reflect import shell
from rem_reflect.host import agents
from rem_reflect.host.sources import Home, Source, Unreadable
from rem_reflect.lessons import Call, Session
from rem_reflect.quotes import Record, ends
from rem_reflect.redaction import redact, redact_json
from rem_reflect.transcripts import Event, Prompt, Reply, State, ToolCall, ToolResult

UNREADABLE = (OSError, Unreadable, ValueError, OverflowError, RecursionError, MemoryError)
"""What reading a source can raise."""
_OPEN, _CLOSE, _MARK = "<rem-reflect>", "</rem-reflect>", "[rem-reflect]"
_LEFT_OUT = "[rem-reflect's own text left out]"
_SURROGATE = re.compile("[\ud800-\udfff]")


def transcripts_on_disk(homes: Sequence[Home]) -> dict[tuple[str, str], Source]:
    """By agent and source name."""
    return {(s.agent, s.name): s for s in agents.find_sources(homes).sources if s.is_transcript}


class Rendering:
    """Iterates over the records of `own`, which holds the store's events after `after_line`."""

    def __init__(self, source: Source, own: Session, after_line: int = 0) -> None:
        self._source, self._own, self._after = source, own, after_line
        self._prompts = {each.line for each in own.said}
        self._calls: dict[int, list[Call]] = {}
        for call in own.calls:
            self._calls.setdefault(call.line, []).append(call)
        self._results = {call.result_line for call in own.calls if call.result_line}
        lines = self._prompts | self._calls.keys() | self._results
        self._first, self._last = min(lines, default=0), max(lines, default=0)
        self.through_line = max(self._last, after_line)
        """The last source line covered, once the records have been read."""

    def __iter__(self) -> Iterator[Record]:
        calls: dict[str, Call] = {}
        shown: set[tuple[type, str]] = set()
        for event in self._events():
            if isinstance(event, ToolCall) and (call := self._stored(event)):
                calls.setdefault(event.key, call)
            if event.line <= self._after or (type(event), event.key) in shown:
                continue
            if record := self._record(event, calls.get(event.key)):
                if not isinstance(event, Reply):
                    shown.add((type(event), event.key))
                self.through_line = max(self.through_line, event.line)
                yield record

    def _events(self) -> Iterator[Prompt | Reply | ToolCall | ToolResult]:
        readings = self._source.read(State(), whole=True) if self._last else ()
        events: Iterator[Event] = (event for reading in readings for event in reading.events)
        for event in events:
            if isinstance(event, Prompt | Reply | ToolCall | ToolResult) and event.session == self._own.name:
                # What the store has not seen yet belongs to the next version.
                if event.line > self._last and not isinstance(event, Reply):
                    return
                if event.line >= self._first:
                    yield event

    def _stored(self, event: ToolCall) -> Call | None:
        """Calls that share a line were stored in the order in which they are read."""
        waiting = self._calls.get(event.line, [])
        return waiting.pop(0) if len(waiting) > 1 else next(iter(waiting), None)

    def _record(self, event: Prompt | Reply | ToolCall | ToolResult, call: Call | None) -> Record | None:
        if isinstance(event, Reply):
            return Record("reply", event.line, event.at, _safe(event.text))
        if isinstance(event, Prompt):
            if event.line not in self._prompts:
                return None
            return Record(
                "script" if self._own.automated else "prompt", event.line, event.at, _safe(event.text)
            )
        if call is None:
            return None
        command = call.target if call.kind == "shell" else ""
        # The store keeps the output of a "successful" call only where a pipe hid its failure.
        outcome = "failed" if call.outcome == "ok" and call.output else call.outcome
        if isinstance(event, ToolCall):
            text = _arguments(event)
            return Record("call", event.line, event.at, text, call.tool, command, outcome, None, event.key)
        if event.line not in self._results:
            return None
        text = _LEFT_OUT if runs_us(command) else _safe(event.output)
        about = (call.tool, command, outcome, event.exit_code or None, event.key, call.target)
        if call.kind == "skill" or call.target.endswith("SKILL.md"):
            return Record("skill", event.line, event.at, text, *about)
        return Record("result", event.line, event.at, text, *about)


def _arguments(call: ToolCall) -> str:
    given = {"command": call.target} if call.kind == "shell" else call.arguments or {"target": call.target}
    return without_ours(msgspec.json.encode(redact_json(given)).decode())


def runs_us(command: str) -> bool:
    runs = shell.split(command) if "rem-reflect" in command else ()
    return any(
        word.rpartition("/")[2] == "rem-reflect"
        for each in runs
        if each.words[0] != "cd"
        for word in each.words[:2]
    )


def _safe(text: str) -> str:
    return redact(without_ours(_SURROGATE.sub("\ufffd", ends(text).replace("\0", "")))).strip()


def without_ours(text: str) -> str:
    """A lesson that we delivered must not come back as evidence."""
    if "rem-reflect" not in text:
        return text
    first, *others = text.split(_OPEN)
    text = first + "".join(other.partition(_CLOSE)[2] for other in others)
    return "\n".join(_LEFT_OUT if _MARK in line else line for line in text.split("\n"))
