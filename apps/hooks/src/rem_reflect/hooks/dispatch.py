"""From a hook's command line and standard input to its answer."""

import json
import os
import sys
import time

from rem_reflect import recall
from rem_reflect.host import folders
from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import Connection, SqliteError

from .arguments import parse
from .deadline import LOCAL_SECONDS, OutOfTime, give_up_after

_USAGE = """\
Usage: rem-reflect-hook EVENT --agent AGENT [--session ID] [--cwd DIR]

EVENT is session-start, subagent-start, prompt, before-tool, after-tool, tool-failed or stop.
Reads the agent's hook JSON on standard input and answers in that agent's form.
Example: rem-reflect-hook session-start --agent codex --cwd ."""
# Hermes sends the whole conversation with every turn.
_LARGEST_INPUT = 32 << 20


def answer(arguments: list[str]) -> str:
    """What the hook prints. A failure is logged, and gives an answer that changes nothing."""
    event, options = parse(arguments)
    if not arguments or "help" in options or "h" in options:
        return _USAGE
    if event == "recall":
        event = "prompt" if "first-message" in options else "session-start"
    agent = recall.agent_named(options.get("agent", ""))
    try:
        give_up_after(LOCAL_SECONDS)
        if agent is None:
            raise ValueError(f"--agent must be one of {', '.join(recall.AGENTS)}")
        return _answer(agent, event, options)
    except Exception as error:
        give_up_after(0)
        _log_failure(agent or "", event, error)
        return "{}" if agent and recall.contract(agent).ALWAYS_ANSWERS_JSON else ""
    finally:
        give_up_after(0)


def _answer(agent: str, event: str, options: dict[str, str]) -> str:
    contract = recall.contract(agent)
    if event not in contract.EVENTS:
        raise ValueError(f"{agent} has no event {event[:40]!r}")
    if options.get("from") == "plugin" and event in ("before-tool", "after-tool"):
        from .no_checks_mark import renew

        renew(folders.store())
    run_by_hand = sys.stdin is None or sys.stdin.isatty()
    payload = {} if run_by_hand or ("cwd" in options and not _input_arrives()) else _read_payload()
    request = _with_options(contract.request(payload), options, run_by_hand=run_by_hand)
    # An agent may have one event for both the start of a session and a prompt.
    if payload and contract.EVENTS[event] == contract.EVENTS["prompt"]:
        event = "prompt"
    text = "" if request.silent or os.environ.get("REM_REFLECT_ONESHOT") else _text(agent, event, request)
    if event == "before-tool" and text:
        return contract.refusal(text)
    return contract.answer(event, text) if payload or contract.ALWAYS_ANSWERS_JSON else text


def _text(agent: str, event: str, request: recall.Request) -> str:
    store = folders.store()
    db = recall_queries.open_read_only(store) if request.cwd else None
    text = ""
    if request.subagent and request.subagent == request.session:
        request = _in_main_session(agent, request)
    if db and event == "before-tool":
        # Guards come first: a call that one of them stops must leave no mark on the checks' state.
        text = _deliver(db, agent, event, request) or _enforce(db, agent, event, request)
    elif db:
        text = _enforce(db, agent, event, request) or _deliver(db, agent, event, request)
    if db and text:
        from .late_masking import safe_to_say

        return safe_to_say(db, text)
    # The end of a turn is about a transcript, so it needs no folder.
    if event == "stop" and not request.subagent and (db := db or recall_queries.open_read_only(store)):
        from .turn_end import stop

        return stop(db, agent, request)
    return ""


def _in_main_session(agent: str, request: recall.Request) -> recall.Request:
    """The request of a subagent that named only itself, with the session and the chat that it works for."""
    from rem_reflect.host import chats

    if not (found := chats.main_session(agent, request.subagent)):
        return request
    session, platform, sender = found
    return request._replace(session=session, chat=recall.contract(agent).chat_on(platform, sender))


def _deliver(db: Connection, agent: str, event: str, request: recall.Request) -> str:
    """What lessons, memories and guards have to say. Their code is loaded only if they may have something."""
    if event in ("after-tool", "stop"):
        return ""
    if event == "before-tool" and (request.other_tool or not recall_queries.has_guards(db)):
        return ""
    from .delivery import deliver

    return deliver(db, agent, event, request)


def _enforce(db: Connection, agent: str, event: str, request: recall.Request) -> str:
    """The checks' answer. If they fail, it is logged, and the hook goes on with its other work."""
    try:
        if not recall_queries.has_rules(db):
            return ""
    except SqliteError:
        # The hook's other work meets the same store, and knows which faults to report.
        return ""
    try:
        from .enforcement import Enforcer

        return Enforcer(db, folders.store(), agent, request).answer(event)
    except OutOfTime:
        raise
    except Exception as error:
        _log_failure(agent, event, error)
        return ""


def _with_options(request: recall.Request, options: dict[str, str], *, run_by_hand: bool) -> recall.Request:
    given = options.get("cwd") or ("." if run_by_hand else "")
    cwd = os.path.abspath(given) if given else request.cwd
    return request._replace(session=options.get("session") or request.session, cwd=cwd)


def _input_arrives() -> bool:
    """Whether there is input to read. A caller that passes --cwd may leave it open and never write."""
    from select import select

    return sys.platform == "win32" or bool(select([sys.stdin], [], [], LOCAL_SECONDS / 5)[0])


def _read_payload() -> dict[str, object]:
    data = sys.stdin.buffer.read(_LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT:
        raise ValueError(f"its input is larger than {_LARGEST_INPUT >> 20} MB")
    text = data.decode(errors="replace").removeprefix("\ufeff")
    payload = json.loads(text) if text.strip() else {}
    if not isinstance(payload, dict):
        raise ValueError("its input is not a JSON object")
    return payload


def _log_failure(agent: str, event: str, error: Exception) -> None:
    from rem_reflect.host import hook_log
    from rem_reflect.redaction import redact

    message = redact(str(error) or type(error).__name__)[:300]
    hook_log.record(folders.store(), hook_log.Failure(time.time(), agent, event[:40], message))
    print(f"rem-reflect-hook: {message}", file=sys.stderr)
