"""Edits skills and rule files safely, and undoes each edit."""

from ._bullets import bullet, bullet_in, with_bullet
from ._edits import apply, diff, reminders_in
from ._fences import fenced_lines as fenced_lines
from ._front_matter import new_skill
from ._front_matter import values as values
from ._model import MOST_REMINDERS, Edit, Op, Patch, Reminder
from ._model import EditRefusal as EditRefusal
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
