"""A lesson about a skill is also a reminder in that skill while it is accepted for all projects."""

from msgspec.structs import replace

from rem_reflect.proposals import (
    IN_FORCE,
    LessonDetail,
    Proposal,
    detail_of,
    with_detail,
)
from rem_reflect.redaction import redact
from rem_reflect.reminders import Reminder

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options
from . import edit_plan, skill_files
from .skill_files import SkillPlan


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    if not _changes_a_skill(after, options):
        return after
    if options.reworded:
        detail = detail_of(after, LessonDetail)
        after = with_detail(after, replace(detail, wordings=(*detail.wordings, after.advice)))
    return skill_files.carry_out(context, after, _plan(context, after, options))


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    return _plan(context, proposal, options).preview if _changes_a_skill(proposal, options) else ""


def _changes_a_skill(lesson: Proposal, options: Options) -> bool:
    detail = detail_of(lesson, LessonDetail)
    has_reminder = bool(detail.skill and detail.reminder)
    if options.replace_line is not None and not (has_reminder and lesson.scope == "all"):
        raise Refused("--replace-line is for a reminder, or a lesson about a skill with --all-projects.")
    return has_reminder


def _plan(context: Context, lesson: Proposal, options: Options) -> SkillPlan:
    detail = detail_of(lesson, LessonDetail)
    in_owners_words = options.reworded or lesson.advice in detail.wordings
    line = lesson.advice if in_owners_words else redact(detail.reminder)
    wanted = lesson.status in IN_FORCE and lesson.scope == "all"
    return edit_plan.plan(context, lesson, Reminder(line) if wanted else None, options)
