"""Shows a plan, asks, and makes its changes."""

import typer

from ... import terminal
from ...refusal import Refused
from .change import Plan


def show(plan: Plan, *, in_full: bool) -> None:
    terminal.say(("Changes:" if plan.changes else "Nothing to change.", "bold"))
    for change in plan.changes:
        terminal.say(change.summary, indent=2)
        if in_full and change.detail:
            terminal.say((change.detail.rstrip(), "dim"), indent=4)


def confirm(plan: Plan, *, yes: bool) -> None:
    if yes or not plan.changes:
        return
    if not terminal.can_ask():
        raise Refused("Nothing was changed: there is no terminal to ask on. Add --yes to go ahead.")
    if not typer.confirm("Make these changes?"):
        raise Refused("Nothing was changed.")


def apply(plan: Plan) -> None:
    """A change that fails becomes a refusal, and the rest are still made."""
    made = 0
    for change in plan.changes:
        try:
            change.apply()
            made += 1
        except (OSError, Refused) as error:
            plan.refusals.append(f"Failed ({change.summary}): {str(error).rstrip('.')}.")
    if made:
        terminal.say(f"Made {terminal.count(made, 'change')}.")


def finish(plan: Plan) -> None:
    """Exits 1 if anything was refused."""
    if plan.notes:
        terminal.say(("Left for you:", "bold"))
    for note in plan.notes:
        terminal.say(note, indent=2)
    for refusal in plan.refusals:
        terminal.warn(f"rem-reflect: {refusal}")
    if plan.refusals:
        raise typer.Exit(1)
