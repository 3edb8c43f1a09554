"""Plans a new skill. It is written for every agent that the owner has, or for none."""

import os
from pathlib import Path

from msgspec.structs import replace

from rem_reflect.host import skills
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal, SkillDetail, detail_of

from ..context import Context
from ..refusal import Refused
from . import skill_files, undo_edit
from .skill_files import SkillPlan


def plan(context: Context, proposal: Proposal, content: bytes, wanted: bool) -> SkillPlan:
    detail = detail_of(proposal, SkillDetail)
    if wanted == bool(detail.created):
        return SkillPlan(detail)
    if wanted:
        places = free_places(context, proposal.project, detail.skill, content)
        rewrites = [Rewrite(path, None, content) for path in places if not path.exists()]
        detail = replace(detail, created=tuple(map(str, places)))
    else:
        rewrites = undo_edit.new_skill_removals(detail.created, content)
        detail = replace(detail, created=())
    return skill_files.if_writable(context, proposal, SkillPlan(detail, rewrites))


def free_places(context: Context, project: str, name: str, ours: bytes | None = None) -> list[Path]:
    """The paths for the new skill, one for each agent. Refuses if the name is taken.

    An empty folder, or a file that already holds `ours`, counts as free: an interrupted accept leaves those.
    """
    places = skills.places_for(name, context.home)
    if not places:
        raise Refused("No agent's folder was found to hold a new skill.")
    same_name = [Path(skill.path) for skill in skill_files.installed(context, project) if skill.name == name]
    in_use = [path for path in places if os.path.lexists(path.parent) and not _is_empty_folder(path.parent)]
    for path in (*same_name, *in_use):
        if ours is None or path not in places or skill_files.content(path) != ours:
            raise Refused(f"The name {name} is taken by {path.parent}. Nothing was changed.")
    return places


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())
