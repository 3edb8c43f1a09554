"""What `queue` and `lessons` share: choosing a project, and telling what is new."""

from collections.abc import Sequence
from typing import Annotated

import typer

from rem_reflect import proposals
from rem_reflect.proposals import IN_FORCE, Proposal
from rem_reflect.store import queue, runs
from rem_reflect.store.database import Database

from ..scope import project_named

Project = Annotated[
    str | None,
    typer.Option(
        "--project", help="Only what holds in this project: its name, its id or a folder.", show_default=False
    ),
]


def holding_in(db: Database, listed: list[Proposal], project: str | None) -> list[Proposal]:
    """Those of the named project and those for all projects. With no project, all of them."""
    if project is None:
        return listed
    # A lesson that was added or imported may belong to a project that has no session here.
    known = {each.project for each in queue.everything(db)}
    chosen = project_named(db, project, also=known)
    return [each for each in listed if each.project == chosen or each.scope == "all"]


def new_ids(db: Database, listed: Sequence[Proposal]) -> set[str]:
    """The ids of those that were proposed, or came into force, in the last run or after it."""
    last = runs.last(db)
    since = last.started_at if last else 0.0
    accepted = {
        each.proposal
        for each in proposals.standing_verdicts(queue.decisions(db))
        if each.at >= since and each.before.status not in IN_FORCE and each.after.status in IN_FORCE
    }
    return {each.id for each in listed if each.created_at >= since or each.id in accepted}
