"""What the store keeps of each event. Text is redacted first and cut second, so no cut splits a secret."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.projects import ONE_SHOT, clues
from rem_reflect.quotes import ends, shorten
from rem_reflect.redaction import redact, redact_json
from rem_reflect.transcripts import (
    ChatMessage,
    Event,
    HookRun,
    Prompt,
    Retracted,
    SessionInfo,
    SkillLoad,
    Told,
    ToolCall,
    ToolResult,
    Usage,
)

from ._causes import with_cause
from ._hidden_failures import hidden_failure

PROMPT_LIMIT = 4000
TOLD_LIMITS = {"reply": 1000, "question": 1500, "plan": 2000, "interrupt": 0}
TARGET_LIMIT = 1000
OUTPUT_LIMIT = 2000
ARGUMENT_LIMIT = 200
HOOK_COMMAND_LIMIT = 200
_MAX_TODOS = 30
_GUARD_MARK, _GUARD_WITHIN = "[rem-reflect] The owner's ", 200
_ONE_SHOT_MARK = "[sno-oneshot]"
# Later in a session, the mark is something that the owner pasted.
_OPENING_LINES = 20
# Paths and short commands come again and again.
_SHORT_TEXT = 200
_redact_short = lru_cache(maxsize=4096)(redact)


class _Todo(Struct):
    status: str
    content: str = ""
    step: str = ""


class Kept(Struct):
    """Events that are safe to store, by type; of events with the same key, the last is kept."""

    sessions: list[SessionInfo] = []
    prompts: dict[str, Prompt] = {}
    retracted: list[Retracted] = []
    calls: dict[str, ToolCall] = {}
    arguments: dict[str, str] = {}
    """A call's input as JSON, by the call's key."""
    results: dict[str, ToolResult] = {}
    usage: dict[str, Usage] = {}
    hooks: list[HookRun] = []
    skills: list[SkillLoad] = []
    clues: set[tuple[str, str, str]] = set()
    """(session, kind, value): what commands showed about the repository that they ran in."""
    senders: set[tuple[str, str, str]] = set()
    """(session, platform, sender) of the chat messages that are not the owner's. Their words are not kept."""
    told: dict[str, Told] = {}
    with_causes: dict[str, ToolResult] = {}
    """Better forms of some `results`: the output also has the line of the cause, from the part that was cut."""


def keep(events: Iterable[Event], earlier_command: Callable[[str], str]) -> Kept:
    """Redact and cap `events`. `earlier_command` gives the kept command of a call from an earlier batch."""
    kept = Kept()
    for event in events:
        # Exact types, most frequent first: this loop runs for every record of a history.
        if type(event) is Usage:
            kept.usage[event.key] = event
        elif type(event) is ToolCall:
            _keep_call(kept, event)
        elif type(event) is ToolResult:
            _keep_result(kept, event, earlier_command)
        elif type(event) is Told:
            kept.told[event.key] = event
        else:
            _keep_other(kept, event)
    # Most prose is replaced by later prose in its turn, and need not be redacted.
    for key, told in kept.told.items():
        kept.told[key] = replace(told, text=_redact_and_cap(told.text.strip(), TOLD_LIMITS[told.kind]))
    return kept


def _keep_other(kept: Kept, event: Event) -> None:
    match event:
        case Prompt():
            if event.line <= _OPENING_LINES and event.text.startswith(_ONE_SHOT_MARK):
                kept.sessions.append(SessionInfo(event.session, skip=ONE_SHOT))
            kept.prompts[event.key] = replace(event, text=_redact_and_cap(event.text, PROMPT_LIMIT))
        case ChatMessage():
            kept.senders.add((event.session, event.platform[:ARGUMENT_LIMIT], event.sender[:ARGUMENT_LIMIT]))
        case Retracted():
            kept.prompts.pop(event.key, None)
            kept.retracted.append(event)
        case SessionInfo():
            kept.sessions.append(replace(event, remote=event.remote and redact(event.remote)))
        case HookRun():
            kept.hooks.append(replace(event, command=_redact_and_cap(event.command, HOOK_COMMAND_LIMIT)))
        case SkillLoad():
            kept.skills.append(event)


def _keep_call(kept: Kept, call: ToolCall) -> None:
    target = _redact_and_cap(call.target, TARGET_LIMIT)
    if call.arguments:
        kept.arguments[call.key] = _arguments_json(call.arguments)
    unchanged = target == call.target and call.arguments is None
    kept.calls[call.key] = call if unchanged else replace(call, target=target, arguments=None)


def _keep_result(kept: Kept, result: ToolResult, earlier_command: Callable[[str], str]) -> None:
    kept.with_causes.pop(result.key, None)
    if result.outcome != "ok":
        # Some agents record a block by our guard or check as any other failure.
        outcome = "blocked" if _GUARD_MARK in result.output[:_GUARD_WITHIN] else result.outcome
        bounded = ends(result.output)
        redacted = redact(bounded)
        # Where `ends` has cut a huge output, the middle may hold half a secret.
        if bounded == result.output and (output := with_cause(redacted, OUTPUT_LIMIT)):
            kept.with_causes[result.key] = replace(result, outcome=outcome, output=output)
        result = replace(result, outcome=outcome, output=shorten(redacted, OUTPUT_LIMIT))
    elif result.output:
        if call := kept.calls.get(result.key):
            command = call.target if call.kind == "shell" else ""
        else:
            command = earlier_command(result.key)
        result = replace(result, output=_read_successful_output(kept, result, command) if command else "")
    kept.results[result.key] = result


def _read_successful_output(kept: Kept, result: ToolResult, command: str) -> str:
    """The part of the output that shows a hidden failure, or "". Clues to the project are added to `kept`."""
    for kind, value in clues(command, result.output):
        kept.clues.add((result.session, kind, redact(value)))
    if hidden_failure(command, result.output) is None:
        return ""
    # Cutting out the failure could split a secret, so it is done again on redacted text.
    return shorten(hidden_failure(command, redact(ends(result.output))) or "", OUTPUT_LIMIT)


def _redact_and_cap(text: str, limit: int) -> str:
    return shorten(_redact_short(text) if len(text) <= _SHORT_TEXT else redact(ends(text)), limit)


def _arguments_json(arguments: dict[str, object]) -> str:
    """The arguments as redacted JSON. Long values are cut one by one, so that it usually stays valid."""
    masked = redact_json(arguments)
    assert isinstance(masked, dict)
    if (items := _todo_items(masked)) is not None:
        return msgspec.json.encode({"items": items}).decode()
    short = {name: _shortened(value) for name, value in masked.items()}
    return msgspec.json.encode(short).decode()[:TARGET_LIMIT]


def _todo_items(arguments: dict[str, object]) -> list[tuple[str, str]] | None:
    """A to-do list as (text, status) pairs for the slots, or None if the arguments hold no such list."""
    given = arguments.get("todos", arguments.get("plan"))
    if given is None:
        return None
    try:
        listed = msgspec.convert(given, list[_Todo])
    except msgspec.ValidationError:
        return None
    return [((each.content or each.step)[:ARGUMENT_LIMIT], each.status[:20]) for each in listed[:_MAX_TODOS]]


def _shortened(value: object) -> object:
    if isinstance(value, list | dict):
        text = msgspec.json.encode(value).decode()
        return value if len(text) <= ARGUMENT_LIMIT else shorten(text, ARGUMENT_LIMIT)
    return shorten(value, ARGUMENT_LIMIT) if isinstance(value, str) else value
