from typing import Annotated

import typer

from rem_reflect.proposals import Proposal, Scope

from .. import installers, options, terminal
from ..asking import confirm
from ..context import Context
from ..steps import deciding
from ..steps.telling_sno import after_verdict
from ..views.verdict_text import print_verdict


def command(
    proposal_id: options.Id,
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="Deliver it in every project.")
    ] = False,
    this_project: Annotated[
        bool, typer.Option("--this-project", help="Deliver it only in the project where it was learned.")
    ] = False,
    text: Annotated[str | None, typer.Option(help="Your own wording of the advice or reminder.")] = None,
    guard: Annotated[
        bool | None, typer.Option(help="Also stop the bad command before it runs.", show_default=False)
    ] = None,
    trial: Annotated[
        bool | None,
        typer.Option(
            help="Withhold it from a random half of sessions, to see what it causes.", show_default=False
        ),
    ] = None,
    replace_line: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Put the reminder in place of the skill's Nth.", show_default=False
        ),
    ] = None,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Accept a proposal, so that agents are told it. Also spelt `approve`.

    Example: `rem-reflect accept L-3f9a1c --text "Run pnpm test, never npm test."`
    """
    if all_projects and this_project:
        raise typer.BadParameter("give --all-projects or --this-project, not both")
    scope: Scope | None = "all" if all_projects else "project" if this_project else None
    context = Context()
    if guard and not (yes or dry_run):
        _confirm_guard(deciding.find(context.db, proposal_id))
    proposal, changed = deciding.decide(
        context,
        proposal_id,
        "accept",
        scope=scope,
        text=text,
        guard=guard,
        trial=trial,
        replace_line=replace_line,
        dry_run=dry_run,
    )
    print_verdict(context, proposal, changed, as_json, dry_run)
    if not (as_json or dry_run) and proposal.kind == "lesson":
        _say_if_undeliverable(context, proposal)
    if not dry_run:
        after_verdict(context, proposal.status if changed else None)


def _confirm_guard(proposal: Proposal) -> None:
    signature = proposal.signature
    if signature.can_guard:
        command = " ".join(dict.fromkeys(signature.program + signature.wrong))
        unless = f" without {' or '.join(signature.missing)}" if signature.missing else ""
        confirm(f"Stop agents from running `{command}`{unless}?")


def _say_if_undeliverable(context: Context, proposal: Proposal) -> None:
    states = installers.hook_states(context).values()
    if not {"installed", "outdated"}.intersection(states):
        terminal.say(("No agent has our hooks yet, so none will be told. Run: rem-reflect setup", "yellow"))
    elif proposal.guard and "outdated" in states:
        terminal.say(("A guard needs one more hook. Run: rem-reflect setup", "yellow"))
