"""Codex's hooks: Claude Code's shapes, with no event for a failure and the cap counted in bytes."""

from . import claude_code
from .claude_code import CAP as CAP
from .claude_code import refusal as refusal
from .claude_code import request as request

EVENTS = claude_code.EVENTS | {"tool-failed": "PostToolUse"}
ALWAYS_ANSWERS_JSON = False
NEEDS_FOLDER_NOTED = False


def answer(event: str, text: str) -> str:
    return claude_code.another_turn(text) if event == "stop" else claude_code.context(EVENTS[event], text)


def size(text: str) -> int:
    return len(text.encode(errors="replace"))
