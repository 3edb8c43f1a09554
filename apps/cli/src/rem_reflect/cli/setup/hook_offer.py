"""After a verdict turns a check or guard on: offers the hooks that it needs, and says where it is live."""

from collections.abc import Callable, Sequence

import typer

from rem_reflect.proposals import Proposal

from .. import terminal
from ..context import Context
from . import enforcement
from .installers import install_plan, runner, states


def make_live(
    context: Context, lessons: Sequence[Proposal], *, yes: bool = False, as_json: bool = False
) -> None:
    """Adds or widens hooks for these lessons if the owner agrees, in the agents that already have ours.

    With `as_json` nothing is asked. Then, and without a terminal, what is left to do goes to standard error.
    """
    found = enforcement.standings(context, lessons)
    if not found:
        return
    asks = terminal.can_ask() and not as_json
    report: Callable[[str], None] = terminal.warn if as_json else terminal.say
    notes = []
    if (yes or asks) and (agents := _lacking_hooks(context, found)):
        notes = _widen(context, agents, yes, report)
        found = enforcement.standings(context, lessons)
    said = []
    for ids, lines in enforcement.grouped_sentences(found):
        lead = f"{', '.join(ids)}: " if len(found) > 1 else ""
        for line in lines:
            if isinstance(line, str):
                report(lead + line)
            else:
                said.append(line[0])
                _alert(lead + line[0], asks)
    # Some steps, such as a restart, are known only before the change is made.
    for note in notes:
        if not any(note.partition("): ")[2] in line for line in said):
            _alert(note, asks)


def _lacking_hooks(context: Context, found: dict[str, list[enforcement.Standing]]) -> list[str]:
    """The agents that are set up, with hooks that are too narrow or too old for one of the lessons."""
    lacking = {each.agent for row in found.values() for each in row if each.to_do == enforcement.RUN_SETUP}
    return [
        agent
        for agent, state in states.hook_states(context).items()
        if state == "outdated" and agent in lacking
    ]


def _widen(context: Context, agents: list[str], yes: bool, report: Callable[[str], None]) -> list[str]:
    """Makes the changes unless the owner declines, and returns the steps that they leave to the owner."""
    plan = install_plan.plan(context, agents, hooks_only=True, permit=False)
    if plan.changes:
        report("Enforcing needs these changes to the hooks:")
        for change in plan.changes:
            report(f"  {change.summary}")
        if not (yes or typer.confirm("Make them?", default=True, err=True)):
            return []
        runner.make_changes(plan)
    for refusal in plan.refusals:
        terminal.warn(f"rem-reflect: {refusal}")
    return plan.notes


def _alert(text: str, at_terminal: bool) -> None:
    if at_terminal:
        terminal.say((text, "yellow"))
    else:
        terminal.warn(text)
