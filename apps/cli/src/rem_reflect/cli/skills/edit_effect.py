"""What a verdict on a skill edit does: accepting applies the edit, and any other verdict removes it."""

from msgspec.structs import replace

from rem_reflect.proposals import (
    IN_FORCE,
    Proposal,
    SkillDetail,
    detail_of,
)
from rem_reflect.reminders import Reminder

from ..context import Context
from ..refusal import Refused
from ..verdict_options import Options
from . import edit_plan, new_skill_plan, skill_files
from .skill_files import SkillPlan


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    return skill_files.carry_out(context, after, _plan(context, after, options))


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    return _plan(context, proposal, options).preview


def _plan(context: Context, proposal: Proposal, options: Options) -> SkillPlan:
    detail = detail_of(proposal, SkillDetail)
    wanted = proposal.status in IN_FORCE
    edit = detail.edit
    if isinstance(edit, Reminder):
        edit = replace(edit, line=proposal.advice)
    elif options.reworded or options.replace_line is not None:
        raise Refused(f"--text and --replace-line are for reminders, and {proposal.id} is not one.")
    if detail.skill_md is not None:
        return new_skill_plan.plan(context, proposal, detail.skill_md.encode(), wanted)
    return edit_plan.plan(context, proposal, edit if wanted else None, options)
