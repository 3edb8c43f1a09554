"""The events that every reader produces.

Rules that hold for all agents:

- `key` names an event among all events of its type from one agent, in every file. A fork or a
  resume that copies history repeats its keys, so keeping one event per key counts everything once.
- Where one key is emitted twice by a session, the later event is the better one.
- `line` is 1-based in the source file, or a row id in a database. `at` is in Unix seconds.
- Text is whole and not redacted.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

Via: TypeAlias = Literal["typed", "queued", "command", "denial", "history", "imported", "choice"]
ToolKind: TypeAlias = Literal["shell", "read", "edit", "search", "fetch", "skill", "agent", "mcp", "other"]
Outcome: TypeAlias = Literal["ok", "failed", "denied", "blocked", "interrupted", "cancelled"]
Denier: TypeAlias = Literal["owner", "rule", "no-approver"]
ToldKind: TypeAlias = Literal["reply", "question", "plan", "interrupt"]
HookStatus: TypeAlias = Literal["ok", "error", "blocked", "cancelled"]

ANSWER_KEY_END = ":answer"
"""Ends the key of a Prompt that answers one of the agent's questions."""
ONE_SHOT_MARK = "[sno-oneshot]"
"""Starts the prompt of a model call that we made ourselves."""
ONE_SHOT = "our own one-shot call"
"""The `SessionInfo.skip` of such a call."""


class SessionInfo(Struct, frozen=True, gc=False):
    """Describes a session. It precedes the session's other events and may recur with more filled in."""

    session: str
    cwd: str | None = None
    """Where the session started."""
    remote: str | None = None
    branch: str | None = None
    version: str | None = None
    subagent: bool = False
    parent: str | None = None
    automated: bool = False
    """A script started it, so its prompts may not be a person's."""
    skip: str | None = None
    """Why nothing in this session should be counted."""
    attended: bool = False
    """A person turned out to drive it, which overrides an earlier `automated`."""


class _Event(Struct, frozen=True, gc=False):
    session: str
    key: str
    line: int
    at: float | None


class Prompt(_Event, frozen=True, gc=False):
    """The owner's words. `denial` is the reason given for refusing a call, or a typed answer to a question.

    `choice` is an option that the agent wrote and the owner picked. Neither of the two is a turn.
    `imported` was copied from another agent's session, which may also have been read.
    """

    text: str
    via: Via = "typed"


class ChatMessage(_Event, frozen=True, gc=False):
    """Words from a chat platform, which are a Prompt only if the owner has listed their sender.

    With neither a platform nor a sender, the record does not say whose they are, so no list can claim them.
    """

    text: str
    platform: str = ""
    sender: str = ""
    presumed_owner: bool = False
    """An old record of a direct message. It is the owner's unless the owner has listed other ids."""


class Retracted(_Event, frozen=True, gc=False):
    """The Prompt with this key was taken back, or has arrived again under a key of its own."""


class Reply(_Event, frozen=True, gc=False):
    """The agent's prose. Only produced on request."""

    text: str


class Told(_Event, frozen=True, gc=False):
    """What the agent put to the owner: its latest prose in a turn, a question with its options, or a plan.

    An `interrupt` has no text. It marks where the turn was cut short, so the prose before it closed nothing.
    """

    text: str
    kind: ToldKind = "reply"
    chat_message: str = ""
    """The key of the ChatMessage that began the turn, which may not be the owner's."""


class ToolCall(_Event, frozen=True, gc=False):
    tool: str
    """The agent's own name for the tool; `mcp__<server>__<tool>` for MCP."""
    kind: ToolKind
    target: str
    """The shell command, path, pattern, URL or skill name; empty when the tool has none."""
    arguments: dict[str, object] | None = None
    """The decoded input. Left out for shell, read and edit calls unless asked for."""
    cwd: str | None = None
    skill: str | None = None
    """The skill that the agent credits this call to."""
    escalated: bool = False
    """The agent asked to run it with more rights than its sandbox gives."""


class ToolResult(_Event, frozen=True, gc=False):
    """How the call with the same `key` ended. `blocked` is by a hook; `cancelled` never ran."""

    outcome: Outcome
    output: str = ""
    """Without the agent's own wrapping. Empty for a successful call other than shell, unless asked for."""
    exit_code: int | None = None
    denier: Denier | None = None


class Usage(_Event, frozen=True, gc=False):
    """One model response. `input` leaves out cached tokens; `output` includes `thinking`."""

    model: str
    input: int
    cache_read: int
    cache_write: int
    output: int
    thinking: int | None = None


class HookRun(_Event, frozen=True, gc=False):
    name: str
    event: str
    status: HookStatus
    command: str = ""
    exit_code: int | None = None
    duration_ms: int | None = None


class SkillLoad(_Event, frozen=True, gc=False):
    name: str
    folder: str | None = None


Event: TypeAlias = (
    SessionInfo
    | Prompt
    | ChatMessage
    | Retracted
    | Reply
    | Told
    | ToolCall
    | ToolResult
    | Usage
    | HookRun
    | SkillLoad
)
