"""An offer: what an agent or an importer asks to have remembered."""

from collections.abc import Collection, Iterable
from hashlib import sha256

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect.lessons import Signature

from .._detail_access import detail_of, with_detail
from .._details import OfferDetail, OfferEvent
from .._ids import new_id
from .._kinds import ADVICE_LIMIT, OFFER_LIMIT
from .._model import Proposal, Refusal
from .offer import Offer, State

_TITLE_LIMIT = 200
_EVENTS_KEPT = 50


def offer_of(proposal: Proposal) -> Offer:
    return detail_of(proposal, OfferDetail).offer or Offer()


def with_offer(proposal: Proposal, offer: Offer) -> Proposal:
    return with_detail(proposal, replace(detail_of(proposal, OfferDetail), offer=offer))


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def offered(
    title: str, text: str, offer: Offer, project: str, taken: Collection[str], now: float
) -> Result[Proposal, Refusal]:
    """A pending proposal for the offer: of kind `offer` if it has a config, else a lesson."""
    title = title.strip()
    text = text.strip() if offer.config else " ".join(text.split())
    limit = OFFER_LIMIT if offer.config else ADVICE_LIMIT
    if len(title.splitlines()) != 1 or not text or len(offer.ref.splitlines()) > 1:
        return Failure(Refusal("The title and the ref are one line each, and the text cannot be blank."))
    if len(title) > _TITLE_LIMIT or len(text) > limit:
        return Failure(
            Refusal(f"A title may have {_TITLE_LIMIT} characters and a text {limit:,}. Shorten it.")
        )
    key = "offer " + fingerprint(f"{offer.target}\n{offer.ref}\n{_normalized(text)}")
    proposal = Proposal(
        id=new_id("O" if offer.config else "L", f"{project}\n{key}", taken),
        kind="offer" if offer.config else "lesson",
        source="offer",
        project=project,
        trigger=title,
        advice=text,
        signature=Signature(key),
        score=1.0 if offer.checked else 0.5,
        created_at=now,
    )
    return Success(with_offer(proposal, offer))


def same_as(proposal: Proposal, known: Iterable[Proposal]) -> Proposal | None:
    """The known proposal with the same text and destination, whatever its title and status."""
    text, place = _normalized(proposal.advice), _destination(proposal)
    for each in known:
        if each.signature.key == proposal.signature.key:
            return each
        if _normalized(each.advice) == text and _destination(each) == place:
            return each
    return None


def _destination(proposal: Proposal) -> tuple[str, str, str]:
    offer = offer_of(proposal)
    return proposal.kind, offer.target, offer.ref


def reported(proposal: Proposal, state: State, detail: str) -> Result[Proposal, Refusal]:
    """The offer after the agent that was to write it reported `state`. A failed one is pending again."""
    offer = offer_of(proposal)
    if offer.state != "approved":
        standing = offer.state or proposal.status
        return Failure(Refusal(f"{proposal.id} is {standing}; only an approved offer waits for a writer."))
    if state == "failed":
        return Success(
            stalled(replace(proposal, status="pending"), state, f"It could not be written: {detail}")
        )
    return Success(with_offer(replace(proposal, note=detail), replace(offer, state=state)))


def moved(proposal: Proposal, target: str, ref: str) -> Result[Proposal, Refusal]:
    """The offer with another target or ref. Its fingerprint described the old place, so it is cleared."""
    offer = offer_of(proposal)
    if (target or offer.target, ref or offer.ref) == (offer.target, offer.ref):
        return Success(proposal)
    if proposal.status == "accepted":
        return Failure(Refusal(f"{proposal.id} has gone to {offer.target!r}. Undo that first."))
    elsewhere = replace(offer, target=target or offer.target, ref=" ".join(ref.split()) or offer.ref)
    return Success(with_offer(proposal, replace(elsewhere, fingerprint=None)))


def stalled(proposal: Proposal, state: State, reason: str) -> Proposal:
    """The offer marked as not written, with the reason in its note."""
    return with_offer(replace(proposal, note=reason), replace(offer_of(proposal), state=state))


def renewed(known: Proposal, again: Proposal) -> Proposal | None:
    """The stale offer `known` as it is offered `again`, against what its target holds by then.

    None if it is not stale, or if `again` has no fingerprint: without one, a change would be overwritten unseen.
    """
    if known.status not in ("pending", "tbd") or offer_of(known).state != "stale":
        return None
    if offer_of(again).fingerprint is None:
        return None
    fresh = replace(known, status="pending", trigger=again.trigger, advice=again.advice, note="")
    return with_event(with_offer(fresh, offer_of(again)), again.created_at, "offered again")


def with_event(proposal: Proposal, at: float, event: str, detail: str = "") -> Proposal:
    """The offer with one more entry in its history."""
    stored = detail_of(proposal, OfferDetail)
    events = (*stored.events, OfferEvent(at, event, detail))
    return with_detail(proposal, replace(stored, events=events[-_EVENTS_KEPT:]))


def retitled(proposal: Proposal, title: str) -> Result[Proposal, Refusal]:
    """The offer under another title."""
    title = title.strip()
    if len(title.splitlines()) != 1 or len(title) > _TITLE_LIMIT:
        return Failure(Refusal(f"A title is one line of 1 to {_TITLE_LIMIT} characters."))
    if proposal.kind == "offer" and proposal.status == "accepted" and title != proposal.trigger:
        return Failure(Refusal(f"{proposal.id} has gone to its target under its title. Undo that first."))
    return Success(replace(proposal, trigger=title))


def _normalized(text: str) -> str:
    return " ".join(text.casefold().split())
