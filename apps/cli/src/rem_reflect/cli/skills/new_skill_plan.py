"""Planning a new skill: it goes to every agent that the owner has, or to none."""

import os
from pathlib import Path

from msgspec.structs import replace

from rem_reflect.host import skills
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal

from ..context import Context
from ..refusal import Refused
from . import skill_files, skill_record
from .skill_files import Plan


def plan(context: Context, proposal: Proposal, content: bytes, wanted: bool) -> Plan:
    record = skill_record.read(proposal)
    if wanted == bool(record.created):
        return Plan(record)
    if wanted:
        places = free_places(context, proposal.project, record.skill, content)
        rewrites = [Rewrite(path, None, content) for path in places if not path.exists()]
        record = replace(record, created=tuple(map(str, places)))
    else:
        rewrites = [Rewrite(path, content, None) for path in map(Path, record.created) if path.exists()]
        if edited := [str(path) for path, _, _ in rewrites if skill_files.content(path) != content]:
            raise Refused(
                f"{', '.join(edited)} has been edited since it was created, so nothing was removed. "
                "Delete or move it yourself, then try again."
            )
        record = replace(record, created=())
    return skill_files.checked(context, proposal, Plan(record, rewrites))


def free_places(context: Context, project: str, name: str, ours: bytes | None = None) -> list[Path]:
    """A place that already holds `ours`, or an empty folder, is what an interrupted accept leaves."""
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
