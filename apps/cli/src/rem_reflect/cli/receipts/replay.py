"""Trying a command lesson's trigger on the stored history."""

from collections.abc import Iterable, Iterator
from functools import cache

from rem_reflect import receipts, shell
from rem_reflect.host import command_folders, git, ssh
from rem_reflect.lessons import Call
from rem_reflect.proposals import Proposal
from rem_reflect.receipts import Replay
from rem_reflect.store import observations, recall_queries
from rem_reflect.store.database import Database


def replay(db: Database, proposal: Proposal) -> Replay | None:
    """The past commands that the trigger matches, or None for a proposal that names no command."""
    if not (program := proposal.signature.program):
        return None
    found = observations.commands(db, shell.program_name(program[0]))
    calls = (call for *_, call in found) if proposal.scope == "all" else _made_in_project(db, proposal, found)
    return receipts.replay(proposal.signature, calls)


def _made_in_project(
    db: Database, proposal: Proposal, found: Iterable[tuple[str, str, Call]]
) -> Iterator[Call]:
    """The calls that make the mistake in a folder of the proposal's project, as the hook decides it."""

    @cache
    def project_of(own: str, cwd: str, folder: str | None) -> str | None:
        if folder is None:
            return None
        path = command_folders.elsewhere(cwd, folder)
        return recall_queries.project_at(db, path, git.checkout_at(path), ssh.real_host) if path else own

    for own, cwd, call in found:
        made = receipts.mistakes_in(call, proposal.signature)
        folders = (
            shell.folder_after(call.cwd or "", each.folder) for each in made if each.folder is not None
        )
        if any(project_of(own, cwd, folder) == proposal.project for folder in folders):
            yield call
