"""Keeps an agent's command to the project that it runs in. The owner's commands reach every project."""

import os
from pathlib import Path

from rem_reflect.host import git, offer_config
from rem_reflect.proposals import Proposal, offers
from rem_reflect.store.database import Database

from . import caller
from .refusal import Refused
from .scope import project_at


def is_beyond(db: Database, project: str) -> bool:
    """Whether an agent runs this command, and `project` is not the one that it runs in."""
    return bool(caller.agent()) and project != project_at(db, ".")


def refusal(what: str) -> Refused:
    return Refused(f"An agent reads only its own project, so {what} is for the owner to run in a terminal.")


def readable(db: Database, proposals: list[Proposal]) -> list[Proposal]:
    """Those that the caller may read. For an agent: its project's, its config's, and the global ones."""
    if not caller.agent():
        return proposals
    project, config = project_at(db, "."), offer_config.find(".")
    if config and _is_foreign(db, config):
        config = None
    return [
        each
        for each in proposals
        if each.project == project or each.scope == "all" or offers.offer_of(each).config == config
    ]


def checked(db: Database, proposal: Proposal) -> Proposal:
    """The proposal, if the caller may read it."""
    if not readable(db, [proposal]):
        raise Refused(f"{proposal.id} belongs to another project, and an agent reads only its own.")
    return proposal


def may_read_session(db: Database, session: str, folders: set[str]) -> bool:
    """Whether the caller may read a session that worked in `folders`, which are none if it does not say."""
    if not caller.agent():
        return True
    if not folders:
        return session == caller.session()
    return any(not is_beyond(db, project_at(db, folder)) for folder in folders)


def check_config(db: Database, path: str) -> None:
    if caller.agent() and _is_foreign(db, path):
        raise Refused(
            f"$SEMIMEM_CONFIG names {path}, which is in another repository. An agent cannot use it."
        )


def _is_foreign(db: Database, config: str) -> bool:
    """Whether the config is in another project's repository, and not above this folder."""
    folder = os.path.dirname(config)
    if Path.cwd().resolve().is_relative_to(folder):
        return False
    return bool(git.checkout_at(folder)) and is_beyond(db, project_at(db, folder))
