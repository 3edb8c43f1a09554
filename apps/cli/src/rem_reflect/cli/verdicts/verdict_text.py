"""The answer to a verdict."""

from msgspec.structs import asdict

from rem_reflect.proposals import Proposal

from ..context import Context
from ..setup import installers
from ..terminal import print_json, say
from .proposal_json import described
from .proposal_text import lead, print_diff


def print_verdict(
    context: Context, proposal: Proposal, changed: bool, as_json: bool, dry_run: bool = False
) -> None:
    if as_json:
        print_json(verdict_json(context, proposal, changed, dry_run))
        return
    standing: str = proposal.status
    if proposal.status == "accepted" and proposal.kind not in ("skill-edit", "finding", "offer"):
        standing += f" for {'all projects' if proposal.scope == 'all' else proposal.project}"
    standing += ", as a guard" * proposal.guard + ", on trial" * proposal.trial
    tense = "already " if not changed else "would be " if dry_run else ""
    say((proposal.id, "bold cyan"), f": {tense}{standing}")
    say(lead(proposal), proposal.advice, indent=2)
    if changed:
        _print_effect(proposal, dry_run)
    if changed and not dry_run:
        say((f"To take it back: rem-reflect undo {proposal.id}", "dim"))


def print_undone(context: Context, proposal: Proposal, as_json: bool, dry_run: bool) -> None:
    if as_json:
        print_json(verdict_json(context, proposal, True, dry_run))
        return
    outcome = "would be" if dry_run else "undone; it is"
    say((proposal.id, "bold cyan"), f": {outcome} {proposal.status} again.")
    _print_effect(proposal, dry_run)


def _print_effect(proposal: Proposal, dry_run: bool) -> None:
    if not dry_run:
        for note in notes_of(proposal):
            say(note, indent=2)
        return
    if preview := proposal.detail.get("preview"):
        print_diff(str(preview))
    say(("This was a dry run: nothing was changed.", "dim"))


def verdict_json(context: Context, proposal: Proposal, changed: bool, dry_run: bool) -> dict[str, object]:
    effect: dict[str, object] = {"notes": notes_of(proposal) if changed and not dry_run else []}
    if dry_run:
        effect |= {"dry_run": True, "preview": proposal.detail.get("preview", "")}
    return asdict(described(context.db, proposal)) | effect


def notes_of(proposal: Proposal) -> list[str]:
    notes = proposal.detail.get("notes")
    return [str(note) for note in notes] if isinstance(notes, list | tuple) else []


def say_if_undeliverable(context: Context, proposal: Proposal) -> None:
    states = installers.hook_states(context).values()
    if not {"installed", "outdated"}.intersection(states):
        say(("No agent has our hooks yet, so none will be told. Run: rem-reflect setup", "yellow"))
    elif proposal.guard and "outdated" in states:
        say(("A guard needs one more hook. Run: rem-reflect setup", "yellow"))
