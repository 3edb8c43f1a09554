"""Reads the `messages` rows of one Hermes session.

- Compaction inserts the head and tail of the history again, with new ids and times a microsecond apart.
  A prompt that repeats within such a burst is a copy. The first row of a burst is only recognised
  at the next row, so it is emitted and then retracted.
- A branch, and old-style compaction, copy history into a child session. Keys therefore name the
  `ancestor`, the session that the history began in.
- Some providers number their calls afresh in each turn, so only a long, random id is trusted to be unique.
- A prompt that was taken back is retracted. The calls of its turn did run, and stay.
- Usage is one total for the session, emitted again under the same key whenever it has grown.
"""

import re

from msgspec import Raw, Struct
from msgspec.json import Decoder

from ..._columns import number_in, text_in
from ..._decoding import arguments, decode, digest, remember, seconds, text_of, try_decode
from ..._events import (
    ONE_SHOT,
    ONE_SHOT_MARK,
    ChatMessage,
    Event,
    Prompt,
    Reply,
    Retracted,
    SessionInfo,
    SkillLoad,
    ToolCall,
    ToolResult,
    Usage,
)
from ..._formats import Columns
from ..._questions import answers, told_in
from ..._waiting_calls import next_waiting, wait, waiting_with
from . import chats, questions, wording
from .tools import TOOLS, ending, result_fields, target_of

_BURST_SECONDS = 1e-5
_MAX_REMEMBERED = 4000
_PARTS = "\x00json:"
_SUMMARY = re.compile(r"\[(?:PRIOR CONTEXT|CONTEXT COMPACTION|CONTEXT SUMMARY)")
_SKILL = re.compile(r'\[(?:IMPORTANT|SYSTEM): The user has invoked the "([^"\n]{1,200})" skill')
_UNIQUE_ID = re.compile(r"(?=.*[A-Za-z0-9]{12})[\w|-]{16,}")
_TOTALS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens", "reasoning_tokens")


class _Function(Struct):
    name: str = ""
    arguments: Raw = Raw(b"{}")


class _Call(Struct):
    function: _Function
    id: str | None = None


class _Memory(Struct, omit_defaults=True):
    described: bool = False
    spoken: bool = False
    totals: str = ""
    last_at: float | None = None
    prompts: dict[str, int] = {}
    """How often each text was said, by digest."""
    repeat: str = ""
    """The last row's digest, if it was a prompt that had been said before."""
    calls: dict[str, int] = {}
    waiting: dict[str, str] = {}
    """The tool of each call that has no result yet."""


_MEMORY, _CALLS, _STRING = Decoder(_Memory), Decoder(list[_Call] | None), Decoder(str)


class RowReader:
    def __init__(self, memory: str, session: Columns, whole: bool) -> None:
        self.memory = try_decode(_MEMORY, memory or "{}") or _Memory()
        self.events: list[Event] = []
        self._whole, self._session = whole, text_in(session, "id") or "unnamed"
        self._ancestor = text_in(session, "ancestor") or self._session
        self._chat = session if chats.is_chat(session) else None
        self._cwd = text_in(session, "cwd") or None
        source, config = text_in(session, "source"), arguments(text_in(session, "model_config") or "{}")
        self._subagent = source == "subagent" or "_delegate_from" in (config or {})
        if not self.memory.described:
            self.memory.described = True
            parent = text_in(session, "parent_session_id") if self._subagent else ""
            self.events.append(
                SessionInfo(
                    self._session,
                    cwd=self._cwd,
                    branch=text_in(session, "git_branch") or None,
                    subagent=self._subagent,
                    parent=parent or None,
                    automated=source in ("cron", "webhook"),
                    skip=ONE_SHOT if source == "tool" else None,
                )
            )
        self._usage(session)

    def _usage(self, session: Columns) -> None:
        totals = [max(0, int(number_in(session, name) or 0)) for name in _TOTALS]
        if any(totals) and str(totals) != self.memory.totals:
            self.memory.totals = str(totals)
            at = seconds(number_in(session, "last_at") or number_in(session, "started_at"))
            fresh, read, written, output, thinking = totals
            counts = (fresh, read, written, output, thinking or None)
            self.events.append(Usage(self._session, self._session, 0, at, text_in(session, "model"), *counts))

    def take_row(self, row: Columns, line: int) -> bool:
        memory, at = self.memory, seconds(number_in(row, "timestamp"))
        burst = at is not None and memory.last_at is not None and at - memory.last_at < _BURST_SECONDS
        if burst and memory.repeat in memory.prompts:
            self.events.append(Retracted(self._session, self._prompt_key(memory.repeat), line, at))
            memory.prompts[memory.repeat] -= 1
        memory.last_at, memory.repeat = at, ""
        role, content = text_in(row, "role"), text_in(row, "content")
        if content.startswith(_PARTS):
            content = text_of(Raw(content.removeprefix(_PARTS)))
        if role == "user" and row.get("observed"):
            # Overheard in a group. It is remembered so that a copy made by compaction is known as one.
            remember(memory.prompts, digest(content.strip()), 1, _MAX_REMEMBERED)
        elif role == "user":
            taken_back = row.get("active") == 0 and not row.get("compacted")
            self._user(content.strip(), line, at, burst, taken_back)
        elif role == "assistant":
            if content.strip() and not burst and not _SUMMARY.match(content):
                self.events.append(Reply(self._session, f"{self._session}:{line}", line, at, content))
            for call in decode(_CALLS, text_in(row, "tool_calls") or "[]") or ():
                self._call(call, line, at, burst)
        elif role == "tool":
            self._result(text_in(row, "tool_call_id"), content, line, at)
        return role in ("user", "assistant", "tool", "system", "session_meta")

    def _user(self, text: str, line: int, at: float | None, burst: bool, taken_back: bool) -> None:
        memory, session = self.memory, self._session
        if not memory.spoken and self._chat is None and text.startswith(ONE_SHOT_MARK):
            self.events.append(SessionInfo(session, skip=ONE_SHOT))
        if not memory.spoken and wording.starts_worker(text):
            self.events.append(SessionInfo(session, automated=True))
        memory.spoken = True
        text_digest = digest(text)
        times = memory.prompts.get(text_digest, 0)
        if not text or (times and burst) or _SUMMARY.match(text):
            return
        remember(memory.prompts, text_digest, times + 1, _MAX_REMEMBERED)
        memory.repeat = text_digest if times else ""
        key = self._prompt_key(text_digest)
        if skill := _SKILL.match(text):
            # A skill load cannot be retracted, so repeats share one key in case they are copies.
            self.events.append(SkillLoad(session, f"{self._ancestor}:{text_digest}", line, at, skill[1]))
        elif taken_back:
            self.events.append(Retracted(session, key, line, at))
        elif not self._subagent:
            self._say(text, key, line, at)

    def _say(self, text: str, key: str, line: int, at: float | None) -> None:
        if self._chat is None:
            if words := wording.owner_words(text):
                self.events.append(Prompt(self._session, key, line, at, words))
        elif words := wording.owner_words(chats.own_words(wording.without_prefaces(text))):
            platform, sender = chats.sender_of(words, self._chat)
            self.events.append(ChatMessage(self._session, key, line, at, words, platform, sender))

    def _prompt_key(self, text_digest: str) -> str:
        return f"{self._ancestor}:{text_digest}:{self.memory.prompts[text_digest]}"

    def _call_key(self, call_id: str, later: int = 0) -> str:
        """The key of the call with this id that has `later` more after it."""
        return f"{self._ancestor}:{digest(call_id)}:{self.memory.calls.get(digest(call_id), 1) - later}"

    def _call(self, call: _Call, line: int, at: float | None, burst: bool) -> None:
        memory, call_id, tool = self.memory, call.id or "", call.function.name
        times = memory.calls.get(digest(call_id), 0)
        if times and (burst or _UNIQUE_ID.fullmatch(call_id)):
            return
        remember(memory.calls, digest(call_id), times + 1, _MAX_REMEMBERED)
        wait(memory.waiting, call_id, str(line), tool, _MAX_REMEMBERED)
        given = arguments(try_decode(_STRING, call.function.arguments) or call.function.arguments) or {}
        kind, target = TOOLS.get(tool, ("mcp" if tool.startswith("mcp_") else "other", ""))
        inputs = given if self._whole or kind not in ("shell", "read", "edit") else None
        workdir = text_in(given, "workdir")
        cwd = workdir if workdir and workdir != self._cwd else None
        key = self._call_key(call_id)
        made = ToolCall(self._session, key, line, at, tool, kind, target_of(given, target), inputs, cwd)
        self.events.append(made)
        if not self._subagent:
            self.events += told_in(made, questions.TOOLS)

    def _result(self, call_id: str, content: str, line: int, at: float | None) -> None:
        tool = self.memory.waiting.pop(next_waiting(self.memory.waiting, call_id), None)
        if tool is None:
            return
        later = len(waiting_with(self.memory.waiting, call_id))
        key, fields = self._call_key(call_id, later), result_fields(content)
        outcome, output, code, denier = ending(tool, fields, content)
        if outcome == "ok" and tool != "terminal" and not self._whole:
            output = ""
        self.events.append(ToolResult(self._session, key, line, at, outcome, output, code, denier))
        # In a chat, the result does not say who answered.
        if tool in questions.TOOLS and self._chat is None and not self._subagent:
            self.events += answers((self._session, key, line, at), *questions.picked_and_typed(fields))
        if tool == "skill_view" and outcome == "ok" and not fields.get("file") and text_in(fields, "name"):
            folder = text_in(fields, "skill_dir") or None
            self.events.append(SkillLoad(self._session, key, line, at, text_in(fields, "name"), folder))
