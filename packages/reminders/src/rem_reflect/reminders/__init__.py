"""Edits skills and rule files safely, and undoes each edit."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._model import MOST_REMINDERS, Edit, Op, Patch, Reminder
from ._model import EditRefusal as EditRefusal

# Whatever reads the queue needs the data types, and few commands edit a file.
_ON_FIRST_USE = {
    **dict.fromkeys(("bullet", "bullet_in", "with_bullet"), "._bullets"),
    **dict.fromkeys(("apply", "diff", "reminders_in"), "._edits"),
    "fenced_lines": "._fences",
    **dict.fromkeys(("new_skill", "values"), "._front_matter"),
    **dict.fromkeys(("lines_in", "with_line", "without_line"), "._own_line"),
    "why_not_shareable": "._personal",
    **dict.fromkeys(
        ("RulePart", "is_rule_reworded", "rule_line", "rule_memory", "with_rule", "without_rule"), "._rules"
    ),
    **dict.fromkeys(("EntryChange", "entry_changes", "reversed_changes"), "._shared_changes"),
    **dict.fromkeys(("shared_entries", "shared_entry", "with_shared_entries"), "._shared_section"),
    **dict.fromkeys(("already_says", "is_changed_by_others"), "._skill_state"),
    "revert": "._undo",
}

if TYPE_CHECKING:
    from ._bullets import bullet, bullet_in, with_bullet
    from ._edits import apply, diff, reminders_in
    from ._fences import fenced_lines as fenced_lines
    from ._front_matter import new_skill
    from ._front_matter import values as values
    from ._own_line import lines_in, with_line, without_line
    from ._personal import why_not_shareable as why_not_shareable
    from ._rules import RulePart as RulePart
    from ._rules import is_rule_reworded as is_rule_reworded
    from ._rules import rule_line as rule_line
    from ._rules import rule_memory as rule_memory
    from ._rules import with_rule as with_rule
    from ._rules import without_rule as without_rule
    from ._shared_changes import EntryChange as EntryChange
    from ._shared_changes import entry_changes as entry_changes
    from ._shared_changes import reversed_changes as reversed_changes
    from ._shared_section import shared_entries as shared_entries
    from ._shared_section import shared_entry as shared_entry
    from ._shared_section import with_shared_entries as with_shared_entries
    from ._skill_state import already_says as already_says
    from ._skill_state import is_changed_by_others as is_changed_by_others
    from ._undo import revert
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_ON_FIRST_USE[name], __name__), name)
        return globals()[name]


Refusal = EditRefusal  # Its name in 0.1.0.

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
