from typing import Annotated

import typer

from .. import terminal
from ..context import Context
from ..setup import schedulers
from ..setup.installers import rules_import, runner, uninstall_plan


def command(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show each change in full, and stop.")] = False,
) -> None:
    """Take out the hooks, the skill and the daily run. The store and its lessons stay.

    Example: `rem-reflect uninstall --dry-run`
    """
    context = Context()
    plan = schedulers.plan(context, wanted=False)
    plan.extend(uninstall_plan.plan(context))
    plan.extend(rules_import.plan_removing(context))
    runner.show(plan, in_full=dry_run)
    if not dry_run:
        runner.confirm(plan, yes=yes)
        runner.apply(plan)
        if context.store.is_dir():
            terminal.say(f"Your lessons and backups stay in {context.store}.")
    runner.finish(plan)
