"""What is printed after a verdict."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rem_reflect.proposals import IN_FORCE, KINDS, Detail, LessonDetail, Proposal, check_of, detail_of

from ..context import Context
from ..scope import project_name
from ..terminal import print_json, say
from .proposal_json import described
from .proposal_text import lead, print_diff
from .verdict_log import Outcome

_DRY_RUN = "This was a dry run: nothing was changed."


def print_verdict(context: Context, outcome: Outcome, as_json: bool, dry_run: bool = False) -> None:
    print_verdicts(context, [outcome], as_json, dry_run, as_list=False)


def print_verdicts(
    context: Context, outcomes: Sequence[Outcome], as_json: bool, dry_run: bool, *, as_list: bool
) -> None:
    """`as_list` is for a command that was given several ids, even if they name one proposal."""
    if as_json:
        _print_json(context, outcomes, dry_run, as_list)
        return
    tense = "would be " if dry_run else ""
    for outcome in outcomes:
        proposal = outcome.proposal
        say(
            (proposal.id, "bold cyan"),
            f": {tense if outcome.changed else 'already '}{_status(context, proposal)}",
        )
        say(lead(proposal), proposal.advice, indent=2)
        _print_check(proposal)
        if outcome.changed:
            _print_effect(outcome, dry_run)
    if changed := [each.proposal.id for each in outcomes if each.changed]:
        say((_DRY_RUN if dry_run else f"To take it back: rem-reflect undo {' '.join(changed)}", "dim"))


def print_undone(
    context: Context, outcomes: Sequence[Outcome], as_json: bool, dry_run: bool, *, as_list: bool
) -> None:
    if as_json:
        _print_json(context, outcomes, dry_run, as_list)
        return
    tense = "would be" if dry_run else "undone; it is"
    for outcome in outcomes:
        pinned = " and pinned" if detail_of(outcome.proposal, LessonDetail).pinned else ""
        say((outcome.proposal.id, "bold cyan"), f": {tense} {outcome.proposal.status}{pinned} again.")
        _print_check(outcome.proposal)
        _print_effect(outcome, dry_run)
    if dry_run:
        say((_DRY_RUN, "dim"))


def _print_json(context: Context, outcomes: Sequence[Outcome], dry_run: bool, as_list: bool) -> None:
    rows = [verdict_json(context, each, dry_run) for each in outcomes]
    print_json(rows if as_list else rows[0])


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
    if detail_of(proposal, LessonDetail).pinned:
        text += ", pinned"
    return text


def about_rivals(outcome: Outcome, dry_run: bool = False) -> list[str]:
    """What became of each lesson that contradicts the proposal, and of what went with a retired one."""
    tense = "would be" if dry_run else "is"
    withdrawn = [
        " ".join(
            [f"{each.id} came from it, and {tense} {each.status}.", *([] if dry_run else notes_of(each))]
        )
        for each in outcome.withdrawn
    ]
    moved = "taken out of" if outcome.proposal.status == "retired" else "put back in"
    withdrawn += [f"It {tense} {moved} {path}, for you to commit." for path in outcome.shared_files]
    return withdrawn + [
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
    # Agents' commands load this module, and the installers are slow to load.
    from ..setup import installers
    from ..setup.installers import launchers

    if launchers.needs_of(proposal):
        return
    if not {"installed", "outdated"}.intersection(installers.hook_states(context).values()):
        say(("No agent has our hooks yet, so none will be told. Run: rem-reflect setup", "yellow"))
