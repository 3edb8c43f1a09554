"""What agents pass on: the numbered list for the owner, and the brief for a writer."""

from collections.abc import Sequence

from rem_reflect.proposals import Proposal, check_of, offers

from ..verdicts.proposal_json import instant
from ..verdicts.proposal_text import lead
from .offer_targets import Targets

_WIDTH = 160


def numbered(proposals: Sequence[Proposal], name: str) -> list[str]:
    lines = [f'[rem-reflect] Keep any of these? Answer like "1 y, 2 n, 3 edit: new text". (list {name})']
    for number, proposal in enumerate(proposals, 1):
        offer, text = offers.offer_of(proposal), " ".join(proposal.advice.split())
        place = " → ".join(filter(None, (offer.target, offer.ref))) or proposal.kind.replace("-", " ")
        if proposal.scope == "all":
            place += ", all projects"
        if offer.checked:
            place += ", evidence checked"
        # A yes also accepts the part that is not shown, so the line says how much that is.
        cut = f"… (+{len(text) - _WIDTH} characters; see `show`)" if len(text) > _WIDTH else ""
        lines.append(f"{number}. [{place}] {lead(proposal)}{text[:_WIDTH]}{cut}  `{proposal.id}`")
        if check := check_of(proposal):
            lines.append(f"   A yes also turns on this check, so show it too: {check}")
    return lines


def brief(targets: Targets, proposal: Proposal) -> str:
    offer, target = offers.offer_of(proposal), targets.of(proposal)
    facts = {
        "Folder": str(targets.root),
        "Target": f"{offer.target} ({target.description})" if target.description else offer.target,
        "Place": offer.ref or "choose one",
        "Title": proposal.trigger,
        "Kind": offer.kind,
        "Offered": f"by {offer.agent} on {instant(proposal.created_at).astimezone():%Y-%m-%d}",
        "Evidence": offer.evidence or "none",
    }
    return "\n".join(
        [
            "The owner has accepted the text below. Write it to its target.",
            *(f"{name}: {value}" for name, value in facts.items()),
            f"\nText:\n{proposal.advice}\n",
            f"How: {target.instructions or 'in the way that the target is usually written.'}",
            "If an entry already says nearly this, change that entry and add none.",
            f'When it is written: rem-reflect queue done {proposal.id} --detail "where it went"',
            f'If it cannot be: rem-reflect queue fail {proposal.id} --error "why"',
        ]
    )
