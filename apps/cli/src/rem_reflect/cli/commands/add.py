from functools import partial
from typing import Annotated

import typer

from .. import options
from ..context import Context
from ..scope import kept_project
from ..verdicts import verdict_log
from ..verdicts.confirming import confirm_guard
from . import lesson_options


def command(
    text: Annotated[str, typer.Argument(help="The advice, in a sentence or two; `-` reads stdin.")],
    when: lesson_options.When = None,
    check: lesson_options.Check = None,
    guard: lesson_options.Guard = None,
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
        kept_project(context),
        scope="all" if all_projects else None,
        trigger=when,
        check=check,
        guard=guard,
    )
    if guard and not (yes or dry_run):
        confirm_guard(add(dry_run=True).proposal)
    lesson_options.finish(context, add(dry_run=dry_run), as_json=as_json, dry_run=dry_run, yes=yes)
