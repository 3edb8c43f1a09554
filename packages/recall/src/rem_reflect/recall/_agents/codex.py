"""Codex's hooks: Claude Code's shapes, with the cap counted in bytes."""

from .claude_code import EVENTS, answer, request

__all__ = ["EVENTS", "answer", "request", "size"]


def size(text: str) -> int:
    return len(text.encode(errors="replace"))
