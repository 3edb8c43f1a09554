"""The answer to a verdict."""

from rem_reflect.proposals import Proposal

from ..context import Context
from ..terminal import print_json, say
from .proposal_json import described


def print_verdict(context: Context, proposal: Proposal, changed: bool, as_json: bool) -> None:
    if as_json:
        print_json(described(context.db, proposal))
        return
    reach = "all projects" if proposal.scope == "all" else proposal.project
    standing = f"accepted for {reach}" if proposal.status == "accepted" else proposal.status
    standing += ", as a guard" * proposal.guard + ", on trial" * proposal.trial
    say((proposal.id, "bold cyan"), f": {standing}" if changed else f": already {standing}")
    say(f"When {proposal.trigger}: {proposal.advice}", indent=2)
    if changed:
        say((f"To take it back: rem-reflect undo {proposal.id}", "dim"))
