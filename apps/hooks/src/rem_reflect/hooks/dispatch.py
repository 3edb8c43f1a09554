"""From a hook's command line and standard input to its answer."""

import json
import os
import sys

from rem_reflect import recall

from . import delivering
from .arguments import parse

_USAGE = """\
Usage: rem-reflect-hook session-start|prompt|stop --agent AGENT [--session ID] [--cwd DIR]

Reads the agent's hook JSON on standard input and answers in that agent's form.
Example: rem-reflect-hook session-start --agent codex --cwd ."""


def answer(arguments: list[str]) -> str:
    event, options = parse(arguments)
    if not arguments or "help" in options or "h" in options:
        return _USAGE
    if event == "recall":
        event = "prompt" if "first-message" in options else "session-start"
    agent = recall.agent_named(options.get("agent", ""))
    if agent is None:
        raise ValueError(f"--agent must be one of {', '.join(recall.AGENTS)}")
    contract = recall.contract(agent)
    if event not in contract.EVENTS:
        raise ValueError(f"{agent} has no event {event!r}")
    payload = {} if "session" in options and "cwd" in options else _payload()
    request: recall.Request = contract.request(payload)
    cwd = os.path.abspath(options["cwd"]) if options.get("cwd") else request.cwd or os.getcwd()
    request = request._replace(session=options.get("session") or request.session, cwd=cwd)
    if event == "stop" and not request.silent:
        from .stopping import stop

        stop(agent, request)
        return ""
    text = "" if request.silent else delivering.deliver(agent, event, request)
    return str(contract.answer(event, text)) if payload else text


def _payload() -> dict[str, object]:
    if sys.stdin is None or sys.stdin.isatty():
        return {}
    text = sys.stdin.buffer.read().decode(errors="replace").removeprefix("\ufeff")
    payload = json.loads(text) if text.strip() else {}
    return payload if isinstance(payload, dict) else {}
