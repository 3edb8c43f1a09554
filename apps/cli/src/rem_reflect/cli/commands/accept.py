from typing import Annotated

import typer

from rem_reflect.proposals import Scope

from .. import options
from ..context import Context
from ..steps import deciding
from ..views.verdict_text import print_verdict


def command(
    proposal_id: options.Id,
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="Deliver it in every project.")
    ] = False,
    this_project: Annotated[
        bool, typer.Option("--this-project", help="Deliver it only in the project where it was learned.")
    ] = False,
    text: Annotated[str | None, typer.Option(help="Your own wording of the advice.")] = None,
    as_json: options.Json = False,
) -> None:
    """Accept a proposal, so that agents are told it. Also spelt `approve`.

    Example: `rem-reflect accept L-3f9a1c --text "Run pnpm test, never npm test."`
    """
    if all_projects and this_project:
        raise typer.BadParameter("give --all-projects or --this-project, not both")
    scope: Scope | None = "all" if all_projects else "project" if this_project else None
    context = Context()
    print_verdict(context, *deciding.decide(context, proposal_id, "accept", scope=scope, text=text), as_json)
