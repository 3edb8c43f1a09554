"""Lessons from tool calls: wrong invocations, wrong guesses and blocked calls."""

from rem_reflect.lessons._calls._signals import draft, notice

__all__ = ["draft", "notice"]
