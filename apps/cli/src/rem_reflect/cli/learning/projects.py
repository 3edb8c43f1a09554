"""Which projects `learn` covers."""

from rem_reflect.store import dossiers

from .. import scope, terminal
from ..asking import confirm
from ..context import Context
from ..refusal import Refused

_MOST_LISTED = 8


def chosen_projects(
    context: Context, name: str | None, *, everything: bool, may_ask: bool
) -> dict[str, bool]:
    """Each project to learn, and whether the owner named it or stands in it."""
    sessions = dossiers.sessions_by_project(context.db)
    if name:
        return {scope.project_named(context.db, name): True}
    here = scope.project_at(context.db, ".")
    if everything:
        return {project: project == here for project in sessions}
    if here in sessions:
        return {here: True}
    if not sessions:
        raise Refused("No sessions were found. `rem-reflect run` says where it looked.")
    busiest = next(iter(sessions))
    listing = f"No session belongs to this folder. These projects have some:\n{_listed(context, sessions)}"
    if not (may_ask and terminal.is_interactive()):
        raise Refused(f"{listing}\nName one with --project, or use --all-projects.")
    terminal.warn(listing)
    confirm(f"Learn from the busiest, {scope.project_name(context.db, busiest)}? For another, use --project.")
    return {busiest: True}


def _listed(context: Context, sessions: dict[str, int]) -> str:
    lines = [
        f"  {scope.project_name(context.db, project)} ({terminal.count(number, 'session')})"
        for project, number in sessions.items()
    ]
    more = [f"  and {len(lines) - _MOST_LISTED} more"] if len(lines) > _MOST_LISTED else []
    return "\n".join(lines[:_MOST_LISTED] + more)
