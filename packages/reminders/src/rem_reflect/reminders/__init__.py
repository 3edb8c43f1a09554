"""Edits a skill's Markdown safely, and takes each edit back."""

from ._appending import lines_in, with_line, without_line
from ._bullets import bullet, bullet_in, with_bullet
from ._edits import apply, diff, reminders_in, revert
from ._fences import fenced_lines as fenced_lines
from ._front_matter import new_skill
from ._front_matter import values as values
from ._model import MOST_REMINDERS, Edit, Op, Patch, Refusal, Reminder

__all__ = [
    "MOST_REMINDERS",
    "Edit",
    "Op",
    "Patch",
    "Refusal",
    "Reminder",
    "apply",
    "bullet",
    "bullet_in",
    "diff",
    "lines_in",
    "new_skill",
    "reminders_in",
    "revert",
    "with_bullet",
    "with_line",
    "without_line",
]
