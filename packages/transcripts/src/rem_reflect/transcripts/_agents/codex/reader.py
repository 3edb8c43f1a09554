"""Reads Codex's rollout files.

- The first `session_meta` names the session. A fork or subagent may then repeat its parent's records
  with new timestamps; ordinals or turn ids tell which, and they are skipped.
- Copies from before either existed get the keys of their originals, which name the first ancestor.
- Prompts come from the screen's events: `role: "user"` messages also hold injected context.
"""

import re

from msgspec import Struct, ValidationError, field
from msgspec.json import Decoder
from msgspec.structs import replace

from ..._call_keys import CallKeys
from ..._decoding import ABSENT, decode, digest, seconds, text_of, texts_of, try_decode
from ..._events import Event, Prompt, Reply, SessionInfo, SkillLoad, Told, Usage, Via
from . import questions, records, speakers
from .calls import CallsMemory, CallTracker
from .records import Header, Payload, Record, Tokens, Totals

_TIME_ORDERED = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-")
_ID_IN_NAME = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
_SKILL = re.compile(r"<skill>\s*+<name>([^<]++)</name>(?:\s*+<path>([^<]++)</path>)?")
_CWD = re.compile(r"<cwd>([^<]++)</cwd>|Current working directory: ([^\n]++)")


class _Memory(Struct, omit_defaults=True):
    session: str = ""
    ancestor: str = ""
    subagent: bool = False
    awaits_timer: bool = False
    """An automation opened the thread, and its prompt is yet to come. The owner may reply after it."""
    timer_prompt: str = ""
    """The digest of that prompt."""
    forked: bool = False
    first_ordinal: int = 0
    copying: bool = False
    importing: bool = False
    """The turn is a copy from another agent's session."""
    turn: str = ""
    prompts: dict[str, int] = {}
    """How many prompts the turn has had in each record shape; a file may give each in two."""
    model: str = ""
    totals: str = ""
    itemised: bool = False
    """The file has `token_usage_record`s, which are better than the running totals."""
    call_keys: CallKeys = field(default_factory=CallKeys)
    calls_made: int = 0
    """How many calls the turn has had."""
    calls: CallsMemory = field(default_factory=CallsMemory)


_MEMORY = Decoder(_Memory)


class Reader:
    def __init__(self, memory: str, name: str, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._calls = CallTracker(self.memory.calls, self.events, whole)
        self._name, self._whole = name, whole

    def take(self, data: bytes | memoryview, line: int) -> bool:
        try:
            record = decode(records.RECORD, data)
        except ValidationError:
            kind = decode(records.TYPED, data).type
            if kind in records.READ_WHOLE or (
                kind in records.ENVELOPES and decode(records.TYPED_PAYLOAD, data).payload.type in records.READ
            ):
                raise
            return kind in records.ENVELOPES or kind in records.IGNORED
        kind, payload = record.type, record.payload
        if kind not in records.ENVELOPES and kind not in records.READ_WHOLE:
            return kind in records.IGNORED or self._take_early_format(record, data, line)
        if payload is None:
            raise ValidationError("a record without a payload")
        if kind == "session_meta":
            self._header(decode(records.HEADER, data).payload)
        elif kind == "turn_context" or payload.type == "task_started":
            self._turn(payload)
        elif payload.type == "token_count":
            self._totals(record, payload.info, line)
        elif kind == "token_usage_record":
            self._usage_record(record, payload, line)
        elif payload.type in records.READ and self._begin_record(record, line):
            self._payload(payload, data)
        return True

    def _take_early_format(self, record: Record, data: bytes | memoryview, line: int) -> bool:
        """Reads a record of Codex's first versions, which wrote no envelopes and no screen events."""
        if not record.type and record.id and record.timestamp and not self.memory.session:
            self._header(decode(records.BARE_HEADER, data))
            return True
        if record.type not in records.BARE:
            return record.record_type == "state"
        payload = decode(records.PAYLOAD, data)
        self._begin_record(record, line)
        if payload.type == "message" and payload.role == "user":
            text = text_of(payload.content)
            found = (
                text.startswith("<environment_context>") and not self.memory.calls.cwd and _CWD.search(text)
            )
            if found:
                cwd = found[1] or found[2]
                self.memory.calls.cwd = digest(cwd.rstrip("/"))
                self.events.append(SessionInfo(self.memory.session, cwd=cwd))
            self._prompt("message", text)
        else:
            self._payload(payload, data)
        return True

    def _header(self, header: Header) -> None:
        memory = self.memory
        if memory.session:
            if memory.forked and header.id != memory.session:
                memory.ancestor = header.forked_from_id or header.id or memory.ancestor
            return
        in_name = _ID_IN_NAME.search(self._name)
        memory.session = header.id or (in_name[0] if in_name else self._name) or "unnamed"
        memory.ancestor = header.forked_from_id or memory.session
        memory.forked = bool(header.forked_from_id)
        memory.first_ordinal = header.subagent_history_start_ordinal or 0
        memory.calls.cwd = digest(header.cwd.rstrip("/")) if header.cwd else ""
        parent = None
        memory.awaits_timer = header.thread_source == "automation" and not memory.forked
        if speakers.is_subagent(header):
            memory.subagent = memory.calls.subagent = True
            kinds = header.source if isinstance(header.source, dict) else {}
            spawned = try_decode(records.SUBAGENT, kinds.get("subagent", ABSENT))
            parent = header.parent_thread_id or (spawned.thread_spawn.parent_thread_id if spawned else None)
            parent = parent or header.forked_from_id or header.session_id
        git = header.git or records.Git()
        self.events.append(
            SessionInfo(
                memory.session,
                cwd=header.cwd or None,
                remote=git.repository_url or None,
                branch=git.branch or None,
                version=header.cli_version,
                subagent=memory.subagent,
                parent=parent if parent != memory.session else None,
                automated=speakers.is_scripted(header),
                skip="delegated from Claude Code" if header.originator == "Claude Code" else None,
            )
        )

    def _turn(self, payload: Payload) -> None:
        memory = self.memory
        memory.model = payload.model or memory.model
        turn = payload.turn_id
        if turn:
            memory.importing = turn.startswith("external-import-turn-")
        # Some versions number their turns, and those numbers repeat across sessions.
        if turn and turn != memory.turn and _TIME_ORDERED.match(turn):
            memory.turn, memory.prompts, memory.calls_made = turn, {}, 0
            comparable = memory.forked and not memory.first_ordinal and _TIME_ORDERED.match(memory.session)
            memory.copying = bool(comparable) and turn[:13] < memory.session[:13]

    def _begin_record(self, record: Record, line: int) -> bool:
        """Sets the current line and time. Returns False if the record is a copy of the parent's."""
        memory = self.memory
        if not memory.session:
            self._header(Header())
        self._calls.where = (memory.session, line, seconds(record.timestamp))
        return not memory.copying and (record.ordinal is None or record.ordinal >= memory.first_ordinal)

    def _payload(self, payload: Payload, data: bytes | memoryview) -> None:
        kind = payload.type
        if kind in records.OUTPUTS:
            self._calls.output(self.memory.call_keys.answer(payload.call_id or ""), texts_of(payload.output))
        elif kind in records.CALLS:
            self._call(payload)
        elif kind == "message":
            self._message(payload)
        elif kind == "user_message":
            self._prompt("event", text_of(payload.message))
        elif kind == "turn_aborted" and not self.memory.subagent:
            session, line, at = self._calls.where
            self.events.append(Told(session, f"{session}:{line}", line, at, "", "interrupt"))
        elif kind in records.ENDINGS:
            self._item(decode(records.ENDING, data).payload, records.ENDINGS[kind])
        elif kind == "item_completed" and (item := try_decode(records.ITEM, payload.item)):
            if item.type == "UserMessage":
                self._prompt("item", text_of(item.content))
            else:
                self._item(item, item.type)

    def _item(self, item: records.Item, kind: str) -> None:
        key_of = self.memory.call_keys.current
        self._calls.item(replace(item, id=key_of(item.id), call_id=key_of(item.call_id)), kind)

    def _call_key(self, call_id: str | None, given: str) -> str:
        memory = self.memory
        if not call_id:
            session, line, _ = self._calls.where
            return f"{session}:{line}"
        memory.calls_made += 1
        place = f"{memory.turn or memory.ancestor}:{memory.calls_made}:{digest(given)}"
        # Responses are not marked. A call that is unanswered at the next prompt stays so.
        return memory.call_keys.add(call_id, place, f"{memory.turn}:{sum(memory.prompts.values())}")

    def _call(self, payload: Payload) -> None:
        tool = payload.name or "local_shell"
        if payload.type == "custom_tool_call":
            given = payload.input
        else:
            given = payload.action if payload.type == "local_shell_call" else payload.arguments
        text = try_decode(records.STRING, given)
        if text is None:
            text = bytes(given).decode(errors="replace")
        key = self._call_key(payload.call_id, text)
        if payload.namespace and payload.namespace.startswith("mcp__"):
            tool = f"{payload.namespace.rstrip('_')}__{tool.lstrip('_')}"
        if tool == "exec" and payload.type == "custom_tool_call":
            self._calls.script(key, text)
        else:
            self._calls.call(key, tool, text)

    def _message(self, payload: Payload) -> None:
        session, line, at = self._calls.where
        if payload.role == "user" and (skill := _SKILL.match(text_of(payload.content))):
            folder = skill[2].removesuffix("SKILL.md").rstrip("/\\") if skill[2] else None
            self.events.append(SkillLoad(session, f"{session}:{line}", line, at, skill[1], folder))
        elif payload.role == "assistant" and (text := text_of(payload.content)).strip():
            self._reply(text)

    def _reply(self, text: str) -> None:
        session, line, at = self._calls.where
        prose, plan = questions.prose_and_plan(text)
        # An imported reply is counted in the session that it was copied from.
        if self._whole or (prose and not self.memory.importing):
            self.events.append(Reply(session, f"{session}:{line}", line, at, text if self._whole else prose))
        self._plan(plan)

    def _plan(self, plan: str) -> None:
        if plan and not self.memory.subagent:
            session, line, at = self._calls.where
            self.events.append(
                Told(session, f"{self.memory.ancestor}:{digest(plan)}", line, at, plan, "plan")
            )

    def _prompt(self, shape: str, text: str) -> None:
        memory = self.memory
        if memory.awaits_timer:
            memory.awaits_timer, memory.timer_prompt = False, digest(text)
        if memory.subagent or (memory.timer_prompt and memory.timer_prompt == digest(text)):
            return
        self._plan(questions.plan_handed_over(text))
        if text := speakers.imported_words(text) if memory.importing else speakers.owner_words(text):
            number = memory.prompts[shape] = memory.prompts.get(shape, 0) + 1
            session, line, at = self._calls.where
            key = f"{memory.turn or memory.ancestor}:{number}:{digest(text)}"
            via: Via = "queued" if number > 1 and memory.turn else "typed"
            self.events.append(Prompt(session, key, line, at, text, "imported" if memory.importing else via))

    def _usage_record(self, record: Record, payload: Payload, line: int) -> None:
        if payload.usage and self._begin_record(record, line):
            self.memory.itemised = True
            key = payload.response_id or f"{self.memory.session}:{line}"
            self._usage(key, payload.model or self.memory.model, payload.usage)

    def _totals(self, record: Record, info: Totals | None, line: int) -> None:
        """Emits usage from a running total.

        These events repeat, so only a changed total means a new response.
        """
        memory = self.memory
        if memory.itemised or not info or not (total := info.total_token_usage):
            return
        totals = f"{total.input_tokens}:{total.cached_input_tokens}:{total.output_tokens}"
        if totals != memory.totals:
            memory.totals = totals
            last = info.last_token_usage
            if last and (last.input_tokens or last.output_tokens) and self._begin_record(record, line):
                self._usage(f"{memory.turn or memory.ancestor}:{totals}", memory.model, last)

    def _usage(self, key: str, model: str, tokens: Tokens) -> None:
        session, line, at = self._calls.where
        read, written = tokens.cached_input_tokens or 0, tokens.cache_write_input_tokens or 0
        fresh = max(0, tokens.input_tokens - read - written)
        counts = (fresh, read, written, tokens.output_tokens, tokens.reasoning_output_tokens)
        self.events.append(Usage(session, key, line, at, model, *counts))
