"""Putting an offer into the queue, once."""

from contextlib import suppress

from msgspec.structs import replace

from rem_reflect.lessons import Evidence
from rem_reflect.proposals import Proposal, offers
from rem_reflect.proposals.offers import Offer
from rem_reflect.store import queue
from rem_reflect.store.database import transaction

from ..context import Context
from ..refusal import Refused, granted
from ..scope import kept_project
from ..user_text import storable
from ..verdicts import verdict_log
from .offer_targets import Targets

_EVIDENCE_LIMIT, _NAME_LIMIT = 1000, 200


def drafted(context: Context, targets: Targets | None, title: str, text: str, offer: Offer) -> Proposal:
    """An unsaved proposal for the offer, with its texts redacted and cut to their limits."""
    if targets:
        offer = replace(offer, config=targets.path, target=granted(targets.config.target_named(offer.target)))
    elif offer.target or offer.ref:
        Targets.needed(context)  # Raises: a target or ref needs a config.
    project = kept_project(context, str(targets.root) if targets else ".")
    names = {
        name: storable(getattr(offer, name))[:_NAME_LIMIT]
        for name in ("kind", "agent", "session", "ref", "key")
    }
    offer = replace(offer, evidence=storable(offer.evidence)[:_EVIDENCE_LIMIT], **names)
    return granted(
        offers.offered(storable(title), storable(text), offer, project, queue.ids(context.db), context.now)
    )


def enqueue(
    context: Context,
    targets: Targets | None,
    proposal: Proposal,
    cited: Evidence | None = None,
    *,
    renew: bool = True,
) -> tuple[Proposal, bool]:
    """The proposal in the queue, and whether it is new. With `renew`, a stale one counts as new again."""
    if targets:
        targets.check(proposal)
        # If the fingerprint command is not trusted, the offer is queued without a fingerprint.
        with suppress(Refused):
            seen = targets.fingerprint(proposal)
            proposal = offers.with_offer(proposal, replace(offers.offer_of(proposal), fingerprint=seen))
    with transaction(context.db, durable=True):
        if known := offers.same_as(proposal, queue.reaching(context.db, proposal.project)):
            if renew and (fresh := offers.renewed(known, proposal)):
                queue.save(context.db, fresh)
                return fresh, True
            return known, False
        evidence = [cited] if cited else []
        proposal = replace(proposal, sessions=len(evidence))
        queue.save(context.db, proposal, evidence)
    return proposal, True


def outcome_text(queued: Proposal, offer: Offer, *, is_new: bool) -> str:
    """What an agent is told about its offer, after the proposal's id."""
    if not is_new:
        return f"offered before, and {queued.status}. Nothing was added."
    if not offer.evidence:
        return "waits for the owner's verdict."
    found = "checked" if offer.checked else "not found in the session"
    return f"waits for the owner's verdict, evidence {found}."


def share(context: Context, lesson: Proposal, target: str, ref: str, *, dry_run: bool) -> verdict_log.Outcome:
    """Sends a lesson to a target as an offer of its own, so that each can be undone alone."""
    targets = Targets.needed(context)
    title = lesson.trigger if lesson.source == "offer" else f"When {lesson.trigger}"
    offer = Offer(agent="rem-reflect", evidence=lesson.id, target=target, ref=ref or "")
    proposal = drafted(context, targets, title, lesson.advice, offer)
    if dry_run:
        return verdict_log.previewed(context, replace(proposal, status="accepted"))
    queued, _ = enqueue(context, targets, proposal, renew=False)
    return verdict_log.decide(context, queued.id, "accept")
