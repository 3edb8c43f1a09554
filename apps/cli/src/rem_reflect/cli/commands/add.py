import os
from functools import partial
from typing import Annotated

import typer

from rem_reflect.host import git

from .. import options, own_project, terminal
from ..context import Context
from ..scope import kept_project, project_named
from ..verdicts import verdict_log
from ..verdicts.confirming import confirm_guard
from . import lesson_options


def command(
    text: Annotated[str, typer.Argument(help="The advice, in a sentence or two; `-` reads stdin.")],
    when: lesson_options.When = None,
    check: lesson_options.Check = None,
    guard: lesson_options.Guard = None,
    project: Annotated[
        str | None, typer.Option(help="For this project, not this folder's: its name, its id or a folder.")
    ] = None,
    all_projects: lesson_options.AllProjects = False,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Write a lesson of your own for this folder's project. It is accepted at once.

    Example: `rem-reflect add "Leave dist alone." --when "building" --check 'never edit "dist/**"'`
    """
    context = Context()
    add = partial(
        verdict_log.add,
        context,
        options.text_or_stdin(text),
        _project_meant(context, project),
        scope="all" if all_projects else None,
        trigger=when,
        check=check,
        guard=guard,
    )
    if guard and not (yes or dry_run):
        confirm_guard(add(dry_run=True).proposal)
    lesson_options.finish(context, add(dry_run=dry_run), as_json=as_json, dry_run=dry_run, yes=yes)
    if project is None and not (all_projects or as_json or git.checkout_at(os.getcwd())):
        terminal.say(
            f"{os.getcwd()} is in no git repository, so the lesson is for that folder. "
            "To choose another place, add it with --project or --all-projects."
        )


def _project_meant(context: Context, given: str | None) -> str:
    if given is None:
        return kept_project(context)
    folder = os.path.expanduser(given)
    # A checkout can be given a lesson before it has had a session.
    is_checkout = os.path.isdir(folder) and os.path.exists(os.path.join(folder, ".git"))
    project = kept_project(context, folder) if is_checkout else project_named(context.db, given)
    if own_project.is_beyond(context.db, project):
        raise own_project.refusal("`add --project`")
    return project
