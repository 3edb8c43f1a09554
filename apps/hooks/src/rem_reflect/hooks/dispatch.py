"""From a hook's command line and standard input to its answer."""

import json
import os
import sys
import time

from rem_reflect import recall
from rem_reflect.host import folders

from .arguments import parse
from .deadline import LOCAL_SECONDS, give_up_after
from .delivering import deliver

_USAGE = """\
Usage: rem-reflect-hook EVENT --agent AGENT [--session ID] [--cwd DIR]

EVENT is session-start, prompt, before-tool, tool-failed or stop.
Reads the agent's hook JSON on standard input and answers in that agent's form.
Example: rem-reflect-hook session-start --agent codex --cwd ."""
# Hermes sends the whole conversation with every turn.
_LARGEST_INPUT = 32 << 20


def answer(arguments: list[str]) -> str:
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
        _report(agent or "", event, error)
        return "{}" if agent == "cursor" else ""
    finally:
        give_up_after(0)


def _answer(agent: str, event: str, options: dict[str, str]) -> str:
    contract = recall.contract(agent)
    if event not in contract.EVENTS:
        raise ValueError(f"{agent} has no event {event[:40]!r}")
    by_hand = sys.stdin is None or sys.stdin.isatty()
    payload = {} if by_hand or ("cwd" in options and not _input_arrives()) else _payload()
    request = _with_options(contract.request(payload), options, by_hand=by_hand)
    if payload and contract.EVENTS[event] == contract.EVENTS["prompt"]:
        event = "prompt"
    if request.silent or os.environ.get("REM_REFLECT_ONESHOT"):
        text = ""
    elif event == "stop":
        from .stopping import stop

        text = stop(agent, request)
    else:
        text = deliver(agent, event, request)
    if event == "before-tool" and text:
        return str(contract.refusal(text))
    return str(contract.answer(event, text)) if payload or agent == "cursor" else text


def _with_options(request: recall.Request, options: dict[str, str], *, by_hand: bool) -> recall.Request:
    given = options.get("cwd") or ("." if by_hand else "")
    cwd = os.path.abspath(given) if given else request.cwd
    return request._replace(session=options.get("session") or request.session, cwd=cwd)


def _input_arrives() -> bool:
    """A caller that gives the folder by flag may leave our input open and never write to it."""
    from select import select

    return sys.platform == "win32" or bool(select([sys.stdin], [], [], LOCAL_SECONDS / 5)[0])


def _payload() -> dict[str, object]:
    data = sys.stdin.buffer.read(_LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT:
        raise ValueError(f"its input is larger than {_LARGEST_INPUT >> 20} MB")
    text = data.decode(errors="replace").removeprefix("\ufeff")
    payload = json.loads(text) if text.strip() else {}
    if not isinstance(payload, dict):
        raise ValueError("its input is not a JSON object")
    return payload


def _report(agent: str, event: str, error: Exception) -> None:
    from rem_reflect.host import hook_log
    from rem_reflect.redaction import redact

    message = redact(str(error) or type(error).__name__)[:300]
    hook_log.record(folders.store(), hook_log.Failure(time.time(), agent, event[:40], message))
    print(f"rem-reflect-hook: {message}", file=sys.stderr)
