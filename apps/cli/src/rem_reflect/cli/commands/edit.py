from functools import partial
from typing import Annotated

import typer

from rem_reflect.proposals import Scope

from .. import options
from ..context import Context
from ..refusal import Refused
from ..verdicts import verdict_log
from ..verdicts.confirming import confirm_guard
from . import lesson_options


def command(
    proposal_id: options.Id,
    words: Annotated[
        str | None,
        typer.Argument(metavar="[TEXT]", help="The new advice; `-` reads stdin.", show_default=False),
    ] = None,
    text: Annotated[str | None, typer.Option(help="The same as TEXT.", show_default=False)] = None,
    when: lesson_options.When = None,
    check: lesson_options.Check = None,
    guard: lesson_options.Guard = None,
    all_projects: lesson_options.AllProjects = False,
    this_project: Annotated[
        bool, typer.Option("--this-project", help="Deliver it only in its own project.")
    ] = False,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Change a lesson's advice, trigger or check, and accept it that way.

    Example: `rem-reflect edit L-3f9a1c --check none`
    """
    if all_projects and this_project:
        raise typer.BadParameter("give --all-projects or --this-project, not both")
    if words is not None and text is not None:
        raise typer.BadParameter("give TEXT or --text, not both")
    scope: Scope | None = "all" if all_projects else "project" if this_project else None
    advice = text if words is None else words
    if all(each is None for each in (advice, when, check, guard, scope)):
        raise typer.BadParameter("say what to change: TEXT, --when, --check, --guard or --all-projects")
    context = Context()
    found = verdict_log.find(context.db, proposal_id)
    if found.kind != "lesson":
        raise Refused(f"{found.id} is not a lesson. To reword it: rem-reflect accept {found.id} --text …")
    edit = partial(
        verdict_log.decide,
        context,
        found.id,
        "accept",
        scope=scope,
        text=advice and options.text_or_stdin(advice),
        trigger=when,
        check=check,
        guard=guard,
    )
    if guard and not (yes or dry_run):
        confirm_guard(edit(dry_run=True).proposal)
    lesson_options.finish(context, edit(dry_run=dry_run), as_json=as_json, dry_run=dry_run, yes=yes)
