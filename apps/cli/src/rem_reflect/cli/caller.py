"""Who is running this command. Agents set these variables in the shells that they start."""

import os

from rem_reflect.proposals import Via

from .terminal import can_ask

_AGENTS = {
    "CLAUDECODE": "claude-code",
    "CODEX_THREAD_ID": "codex",
    "CODEX_SANDBOX": "codex",
    "CURSOR_AGENT": "cursor",
    "PI_CODING_AGENT": "pi",
    "HERMES_SESSION_ID": "hermes",
    "OPENCLAW_SHELL": "openclaw",
    "AI_AGENT": "agent",
}
_SESSIONS = ("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "HERMES_SESSION_ID")


def agent() -> str | None:
    return next((name for variable, name in _AGENTS.items() if os.environ.get(variable)), None)


def session() -> str:
    return next(filter(None, map(os.environ.get, _SESSIONS)), "")


def via() -> Via:
    return "agent" if agent() else "terminal" if can_ask() else "script"
