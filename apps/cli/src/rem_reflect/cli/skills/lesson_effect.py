"""A lesson about a skill is also a reminder in that skill while it is accepted for all projects."""

from msgspec.structs import replace

from rem_reflect.proposals import IN_FORCE, Proposal
from rem_reflect.redaction import redact
from rem_reflect.reminders import Reminder

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options
from . import edit_plan, skill_files
from .skill_files import Plan


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    if not _changes_a_skill(after, options):
        return after
    if options.reworded:
        after = replace(after, detail=after.detail | {"wordings": [*_wordings(after), after.advice]})
    return skill_files.carry_out(context, after, _plan(context, after, options))


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    return _plan(context, proposal, options).preview if _changes_a_skill(proposal, options) else ""


def _changes_a_skill(lesson: Proposal, options: Options) -> bool:
    about_one = bool(lesson.detail.get("skill") and lesson.detail.get("reminder"))
    if options.replace_line is not None and not (about_one and lesson.scope == "all"):
        raise Refused("--replace-line is for a reminder, or a lesson about a skill with --all-projects.")
    return about_one


def _wordings(lesson: Proposal) -> list[str]:
    """Every text that the owner gave it, since `undo` can return to any of them."""
    given = lesson.detail.get("wordings")
    return given if isinstance(given, list) else []


def _plan(context: Context, lesson: Proposal, options: Options) -> Plan:
    is_owners = options.reworded or lesson.advice in _wordings(lesson)
    line = lesson.advice if is_owners else redact(str(lesson.detail["reminder"]))
    wanted = lesson.status in IN_FORCE and lesson.scope == "all"
    return edit_plan.plan(context, lesson, Reminder(line) if wanted else None, options)
