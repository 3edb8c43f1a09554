"""Trying a command lesson's trigger on the stored history."""

from rem_reflect import receipts
from rem_reflect.proposals import Proposal
from rem_reflect.receipts import Replay
from rem_reflect.store import observations
from rem_reflect.store.database import Database


def replay(db: Database, proposal: Proposal) -> Replay | None:
    """The past commands that the trigger matches, or None for a proposal that names no command."""
    if not (program := proposal.signature.program):
        return None
    project = None if proposal.scope == "all" else proposal.project
    return receipts.replay(proposal.signature, observations.commands(db, project, program[0]))
