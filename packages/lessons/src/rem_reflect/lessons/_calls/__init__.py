"""Lessons from tool calls: wrong invocations, wrong guesses and blocked calls."""

from rem_reflect.lessons._calls._commands import main_program
from rem_reflect.lessons._calls._complaints import headline
from rem_reflect.lessons._calls._signals import draft, notice

__all__ = ["draft", "headline", "main_program", "notice"]
