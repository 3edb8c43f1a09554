from typing import Annotated

import typer

from .. import schedulers, terminal
from ..context import Context
from ..installers import carrying_out, removing, rules_import


def command(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show each change in full, and stop.")] = False,
) -> None:
    """Take out the hooks, the skill and the daily run. The store and its lessons stay.

    Example: `rem-reflect uninstall --dry-run`
    """
    context = Context()
    plan = schedulers.plan(context, False)
    plan.extend(removing.plan(context))
    plan.extend(rules_import.removing(context))
    carrying_out.show(plan, in_full=dry_run)
    if not dry_run:
        carrying_out.confirm(plan, yes=yes)
        carrying_out.apply(plan)
        if context.store.is_dir():
            terminal.say(f"Your lessons and backups stay in {context.store}.")
    carrying_out.finish(plan)
