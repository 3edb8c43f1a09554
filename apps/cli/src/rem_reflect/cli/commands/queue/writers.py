from typing import Annotated

import typer

from rem_reflect.proposals import offers
from rem_reflect.redaction import redact
from rem_reflect.store import queue
from rem_reflect.store.database import transaction

from ... import options, own_project, terminal
from ...context import Context
from ...offers import offer_text
from ...offers.offer_targets import Targets
from ...refusal import Refused, granted
from ...verdicts.verdict_log import find

_DETAIL = 500


def brief(proposal_id: options.Id) -> None:
    """Print what an agent needs to write an approved offer to its target.

    Example: `rem-reflect queue brief O-3f9a1c`
    """
    context = Context()
    proposal = own_project.checked(context.db, find(context.db, proposal_id))
    offer = offers.offer_of(proposal)
    if offer.state != "approved":
        raise Refused(
            f"{proposal.id} is {offer.state or proposal.status}; only an approved offer has a brief."
        )
    # A store from 0.1.0 can hold approvals that were read from a repository's queue file.
    if proposal.id.startswith("m-") and not queue.decisions(context.db, proposal.id):
        raise Refused(
            f"Only a file says that {proposal.id} is approved. The owner can `tbd` it, then `accept` it."
        )
    terminal.say(offer_text.brief(Targets(context, offer.config), proposal))


def done(proposal_id: options.Id, detail: Annotated[str, typer.Option(help="Where it went.")] = "") -> None:
    """Record that an approved offer has been written.

    Example: `rem-reflect queue done O-3f9a1c --detail "wiki/Deploys"`
    """
    _report(proposal_id, "applied", detail)


def fail(proposal_id: options.Id, error: Annotated[str, typer.Option(help="Why not.")]) -> None:
    """Record that an approved offer could not be written. It can be accepted again.

    Example: `rem-reflect queue fail O-3f9a1c --error "The wiki is read-only."`
    """
    _report(proposal_id, "failed", error)


def _report(given: str, state: offers.State, detail: str) -> None:
    context = Context()
    db, detail = context.db, redact(detail)[:_DETAIL]
    with transaction(db, durable=True):
        proposal = granted(offers.reported(find(db, given), state, detail))
        queue.save(db, offers.with_event(proposal, context.now, state, detail))
    terminal.say((proposal.id, "bold cyan"), f": {state}")
