"""What is printed after a verdict."""

from msgspec.structs import asdict

from rem_reflect.proposals import IN_FORCE, KINDS, Detail, Proposal, check_of, detail_of

from ..context import Context
from ..scope import project_name
from ..setup import installers
from ..setup.installers import launchers
from ..terminal import print_json, say
from .proposal_json import described
from .proposal_text import lead, print_diff
from .verdict_log import Outcome


def print_verdict(context: Context, outcome: Outcome, as_json: bool, dry_run: bool = False) -> None:
    if as_json:
        print_json(verdict_json(context, outcome, dry_run))
        return
    proposal = outcome.proposal
    tense = "would be " if dry_run else ""
    say(
        (proposal.id, "bold cyan"),
        f": {tense if outcome.changed else 'already '}{_status(context, proposal)}",
    )
    say(lead(proposal), proposal.advice, indent=2)
    _print_check(proposal)
    if outcome.changed:
        _print_effect(outcome, dry_run)
        if not dry_run:
            say((f"To take it back: rem-reflect undo {proposal.id}", "dim"))


def print_undone(context: Context, outcome: Outcome, as_json: bool, dry_run: bool) -> None:
    if as_json:
        print_json(verdict_json(context, outcome, dry_run))
        return
    tense = "would be" if dry_run else "undone; it is"
    say((outcome.proposal.id, "bold cyan"), f": {tense} {outcome.proposal.status} again.")
    _print_check(outcome.proposal)
    _print_effect(outcome, dry_run)


def _print_check(proposal: Proposal) -> None:
    if proposal.status in IN_FORCE and (check := check_of(proposal)):
        say(f"Check: {check}", indent=2)


def _status(context: Context, proposal: Proposal) -> str:
    text: str = proposal.status
    if proposal.status == "accepted" and KINDS[proposal.kind].reaches_projects:
        text += f" for {'all projects' if proposal.scope == 'all' else project_name(context.db, proposal.project)}"
    if proposal.guard:
        text += ", as a guard"
    if proposal.trial:
        text += ", on trial"
    return text


def about_rivals(outcome: Outcome, dry_run: bool = False) -> list[str]:
    """What became of each lesson that contradicts the proposal."""
    tense = "would be" if dry_run else "is"
    return [
        f"{each.id} contradicts it, and {tense} set aside."
        if each.status == "rejected"
        else f"{each.id} {tense} {each.status} again."
        for each in outcome.rivals
    ]


def _print_effect(outcome: Outcome, dry_run: bool) -> None:
    for line in about_rivals(outcome, dry_run):
        say(line, indent=2)
    if not dry_run:
        for note in notes_of(outcome.proposal):
            say(note, indent=2)
        return
    if outcome.preview:
        print_diff(outcome.preview)
    say(("This was a dry run: nothing was changed.", "dim"))


def verdict_json(context: Context, outcome: Outcome, dry_run: bool) -> dict[str, object]:
    notes = notes_of(outcome.proposal) if outcome.changed and not dry_run else []
    effect: dict[str, object] = {"notes": notes + about_rivals(outcome, dry_run)}
    if dry_run:
        effect |= {"dry_run": True, "preview": outcome.preview}
    return asdict(described(context.db, outcome.proposal)) | effect


def notes_of(proposal: Proposal) -> list[str]:
    """What the latest verdict on the proposal did."""
    return list(detail_of(proposal, Detail).notes)


def say_if_undeliverable(context: Context, proposal: Proposal) -> None:
    """Warns if no agent can be told the lesson. For a check or guard, `hook_offer.make_live` says more."""
    if launchers.needs_of(proposal):
        return
    if not {"installed", "outdated"}.intersection(installers.hook_states(context).values()):
        say(("No agent has our hooks yet, so none will be told. Run: rem-reflect setup", "yellow"))
