"""Shows a plan, asks the owner to confirm it, and makes its changes."""

import typer

from ... import asking, terminal
from ...refusal import Refused
from .change import Plan


def show(plan: Plan, *, in_full: bool) -> None:
    terminal.say(("Changes:" if plan.changes else "Nothing to change.", "bold"))
    for change in plan.changes:
        terminal.say(change.summary, indent=2)
        if in_full and change.detail:
            terminal.say((change.detail.rstrip(), "dim"), indent=4)


def confirm(plan: Plan, *, yes: bool) -> None:
    if plan.changes and not yes:
        asking.confirm("Make these changes?")


def apply(plan: Plan) -> None:
    if made := make_changes(plan):
        terminal.say(f"Made {terminal.count(made, 'change')}.")


def make_changes(plan: Plan) -> int:
    """Returns how many changes it made. One that fails is added to `plan.refusals`, and the rest go on."""
    made = 0
    for change in plan.changes:
        try:
            change.apply()
            made += 1
        except (OSError, Refused) as error:
            plan.refusals.append(f"Failed ({change.summary}): {str(error).rstrip('.')}.")
    return made


def finish(plan: Plan) -> None:
    """Prints the notes and refusals, and exits 1 if there is any refusal."""
    if plan.notes:
        terminal.say(("Left for you:", "bold"))
    for note in plan.notes:
        terminal.say(note, indent=2)
    for refusal in plan.refusals:
        terminal.warn(f"rem-reflect: {refusal}")
    if plan.refusals:
        raise typer.Exit(1)
